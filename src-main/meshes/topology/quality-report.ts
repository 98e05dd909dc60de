import { cellsOfBlocks } from '../../mesh/cells';
import { concatenate } from '../../mesh/columns';
import type { EntityBlock, Mesh } from '../../mesh/model';
import { centreOf } from '../../mesh/query/clip';
import { cellQuality, invalidCells, qualityOfBlocks, spreadOf } from '../../mesh/query/quality';
import type { CellQuality, Histogram, QualityMetric, QualityReport, TypeQuality } from './schema';

const BINS = 20;
const MAX_INVALID_LISTED = 100;
/** Values closer than this, relative to their size, differ only by rounding. */
const ALIKE = 1e-6;

const COLUMNS = {
  scaled_jacobian: 'scaledJacobian',
  aspect_ratio: 'aspectRatio',
  min_angle: 'minAngle',
  size: 'size',
} as const;

/** Indices of the lowest values (sign 1) or the highest (-1), the most extreme first. */
function extremes(values: Float64Array, count: number, sign: 1 | -1): number[] {
  const found: number[] = [];
  let limit = count > 0 ? Infinity : -Infinity;
  for (let i = 0; i < values.length; i++) {
    const value = sign * values[i];
    if (!(value < limit)) continue;
    found.push(i);
    if (found.length < 2 * count) continue;
    found.sort((a, b) => sign * (values[a] - values[b]) || a - b).length = count;
    limit = sign * values[found[count - 1]];
  }
  return found.sort((a, b) => sign * (values[a] - values[b]) || a - b).slice(0, count);
}

function histogramOf(columns: Float64Array[], low: number, high: number): Histogram {
  const bins = high - low > ALIKE * Math.abs(high) ? BINS : 1;
  const counts = Array.from({ length: bins }, () => 0);
  const perUnit = bins > 1 ? bins / (high - low) : 0;
  for (const values of columns) {
    for (let i = 0; i < values.length; i++) {
      if (!Number.isFinite(values[i])) continue;
      counts[Math.min(bins - 1, Math.floor((values[i] - low) * perUnit))]++;
    }
  }
  const edges = counts.map((_, bin) => low + ((high - low) * bin) / bins);
  return { edges: [...edges, high], counts };
}

/** On a fixed scale, so that meshes compare. */
function jacobianHistogram(columns: Float64Array[]): Histogram {
  const hasNegative = columns.some((values) => (spreadOf(values).min ?? 0) < 0);
  return histogramOf(columns, hasNegative ? -1 : 0, 1);
}

function rateType(coordinates: Float64Array, blocks: EntityBlock[], worst: number) {
  const isSurface = blocks[0].cell.dimension === 2;
  const quality = qualityOfBlocks(coordinates, blocks, isSurface);
  const { size, aspectRatio, scaledJacobian, minAngle, maxAngle } = quality;
  const ids = concatenate(blocks.map((block) => block.ids));
  const idsAt = (indices: number[]) => indices.map((index) => ids[index]);
  const aspect = spreadOf(aspectRatio);
  const { min, mean } = spreadOf(scaledJacobian);
  const report: TypeQuality = {
    count: ids.length,
    measure: spreadOf(size),
    aspect_ratio: {
      max: aspect.max,
      mean: aspect.mean,
      worst_ids: idsAt(extremes(aspectRatio, worst, -1)),
    },
    scaled_jacobian: { min, mean, worst_ids: idsAt(extremes(scaledJacobian, worst, 1)) },
  };
  if (isSurface) {
    const worst_ids = idsAt(extremes(minAngle, worst, 1));
    report.angle_degrees = { min: spreadOf(minAngle).min, max: spreadOf(maxAngle).max, worst_ids };
  }
  const invalid = invalidCells(quality);
  if (invalid.length > 0) {
    const listed = idsAt(invalid.slice(0, Math.max(worst, MAX_INVALID_LISTED)));
    report.non_positive_or_invalid = { count: invalid.length, ids: listed };
  }
  return { name: blocks[0].name, report, scaledJacobian };
}

export function qualityReport(mesh: Mesh, worst: number): QualityReport {
  const [elements, conditions] = [mesh.elements, mesh.conditions].map((blocks) =>
    [...new Set(blocks.map(({ name }) => name))].map((type) =>
      rateType(
        mesh.nodes.coordinates,
        blocks.filter(({ name }) => name === type),
        worst,
      ),
    ),
  );
  const byName = (types: typeof elements) =>
    Object.fromEntries(types.map(({ name, report }) => [name, report]));
  return {
    ok: [...elements, ...conditions].every(({ report }) => !report.non_positive_or_invalid),
    elements: byName(elements),
    conditions: byName(conditions),
    histogram: jacobianHistogram(elements.map(({ scaledJacobian }) => scaledJacobian)),
  };
}

export function qualityByCell(mesh: Mesh, metric: QualityMetric, worst: number): CellQuality {
  const quality = cellQuality(mesh, metric === 'min_angle');
  const values = quality[COLUMNS[metric]];
  const cells = cellsOfBlocks(mesh.elements);
  const describe = (index: number) => ({
    id: cells.ids[index],
    index,
    value: Number.isFinite(values[index]) ? values[index] : null,
    centre: centreOf(mesh.nodes.coordinates, cells, index),
  });
  const { min, max, mean } = spreadOf(values);
  const histogram = (): Histogram => {
    if (min === null) return { edges: [], counts: [] };
    return metric === 'scaled_jacobian'
      ? jacobianHistogram([values])
      : histogramOf([values], min, max);
  };
  const isHigherBetter = metric !== 'aspect_ratio';
  const invalid = invalidCells(quality);
  return {
    metric,
    higher_is_better: isHigherBetter,
    element_ids: cells.ids,
    values: new Float32Array(values),
    min,
    max,
    mean,
    histogram: histogram(),
    worst: extremes(values, worst, isHigherBetter ? 1 : -1).map(describe),
    inverted_count: invalid.length,
    inverted: invalid.slice(0, MAX_INVALID_LISTED).map(describe),
  };
}
