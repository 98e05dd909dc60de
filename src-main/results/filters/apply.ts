import { arrows, fittingScale } from '../../mesh/filters/arrows';
import { copiesOf, interpolate } from '../../mesh/filters/blend';
import { clip, contour, depthsBehind } from '../../mesh/filters/cut';
import type { Figure } from '../../mesh/filters/figure';
import { reachOf } from '../../mesh/filters/reach';
import { movingNodes, spreadNodes } from '../../mesh/filters/spread';
import { streamlines } from '../../mesh/filters/streamlines';
import { bodiesOfCells, cellsWithin, skinOfCells } from '../../mesh/filters/threshold';
import type { Grid } from '../../mesh/grid';
import { boundsOf, pointAt } from '../../mesh/query/bounds';
import type { Vector3 } from '../../platform/arrays';
import { WorkbenchError } from '../../platform/errors';
import {
  brief,
  describeRange,
  nodalScalarNamed,
  nodalVectorNamed,
  nonFiniteWarnings,
  rangeOf,
  scalarNamed,
} from './operands';
import type { Filter, Filtered, FilterOf } from './schema';

const DEFAULT_ARROWS = 300;
const DEFAULT_SEEDS = 30;

export interface Outcome {
  drawn: Figure;
  /** What the numbers are taken on, if that is not what is drawn. */
  measured?: Iterable<Figure>;
  /** Asked only if nothing is drawn. */
  whyEmpty(): string;
  details?: Partial<Pick<Filtered, 'count' | 'length_per_unit' | 'value' | 'range' | 'warnings'>>;
}

const toVector = ([x, y, z = 0]: number[]): Vector3 => [x, y, z];

function refuse(message: string, hint: string): WorkbenchError {
  return new WorkbenchError('InvalidArguments', message, { hint });
}

function whyMissed(depths: Float64Array): string {
  const nearest = depths.reduce((least, depth) => Math.min(least, Math.abs(depth)), Infinity);
  if (depths.every((depth) => depth === 0)) {
    return 'The model lies in the plane. Choose a normal that lies along the model.';
  }
  return `The plane cuts no element. The nearest node is ${brief(nearest)} away from it.`;
}

function cutByPlane(grid: Grid, filter: FilterOf<'slice' | 'clip'>): Outcome {
  const length = Math.hypot(...filter.normal);
  if (length === 0) throw refuse('The normal is zero.', 'Give a direction, such as [1, 0, 0].');
  const xyz = grid.nodes.coordinates;
  const centre = () => {
    const { min, max } = boundsOf(xyz);
    return min.map((low, axis) => low / 2 + max[axis] / 2);
  };
  const plane = {
    point: toVector(filter.point ?? centre()),
    normal: toVector(filter.normal.map((value) => value / length)),
  };
  const depths = depthsBehind(xyz, plane);
  const cut = contour(grid, depths, reachOf(grid, plane));
  if (filter.kind === 'slice') return { drawn: cut, whyEmpty: () => whyMissed(depths) };
  return {
    drawn: clip(grid, depths),
    measured: [cut],
    whyEmpty: () => 'The clip removes the whole model. Move the plane, or flip it.',
  };
}

function isosurface(grid: Grid, filter: FilterOf<'isosurface'>): Outcome {
  const scalar = nodalScalarNamed(grid, filter.variable);
  const range = rangeOf(scalar);
  const value = filter.value ?? (range ? range[0] / 2 + range[1] / 2 : 0);
  const levels = scalar.values.map((each) => each - value);
  return {
    drawn: contour(grid, levels),
    whyEmpty: () => `No element crosses ${brief(value)}: ${describeRange(scalar)}.`,
    details: { value, range, warnings: nonFiniteWarnings(scalar) },
  };
}

function threshold(grid: Grid, filter: FilterOf<'threshold'>): Outcome {
  const { min = -Infinity, max = Infinity } = filter;
  if (min > max) throw refuse(`The minimum ${min} is above the maximum ${max}.`, 'Swap them.');
  const scalar = scalarNamed(grid, filter.variable, filter.association);
  const kept = cellsWithin(grid.cells, scalar, min, max);
  return {
    drawn: skinOfCells(grid, kept),
    measured: bodiesOfCells(grid, kept),
    whyEmpty: () => `No element is within the range: ${describeRange(scalar)}.`,
    details: { count: kept.length, range: rangeOf(scalar), warnings: nonFiniteWarnings(scalar) },
  };
}

function arrowsAtNodes(grid: Grid, filter: FilterOf<'arrows'>): Outcome {
  const vector = nodalVectorNamed(grid, filter.variable);
  const xyz = grid.nodes.coordinates;
  const nodes = spreadNodes(xyz, movingNodes(vector), filter.count ?? DEFAULT_ARROWS);
  const scale = filter.length_per_unit ?? (filter.scale ?? 1) * fittingScale(xyz, vector, nodes);
  const drawn = arrows(grid, vector, nodes, scale);
  const blend = copiesOf(nodes);
  const feet = { nodes: nodes.map((_, point) => point), cells: drawn.simplices[1].cells };
  return {
    drawn,
    measured: [{ ...drawn, blend, coordinates: interpolate(blend, xyz, 3), simplices: [feet] }],
    whyEmpty: () => `${vector.name} is zero or not finite at every node.`,
    details: {
      count: nodes.length,
      length_per_unit: nodes.length > 0 ? scale : undefined,
      warnings: nonFiniteWarnings(vector),
    },
  };
}

function linesOfFlow(grid: Grid, filter: FilterOf<'streamlines'>): Outcome {
  const vector = nodalVectorNamed(grid, filter.variable);
  const xyz = grid.nodes.coordinates;
  const moving = movingNodes(vector);
  const seeds =
    filter.seeds?.map(toVector) ??
    [...spreadNodes(xyz, moving, filter.count ?? DEFAULT_SEEDS)].map((node) => pointAt(xyz, node));
  const { figure, count } = streamlines(grid, vector, seeds);
  const warnings = nonFiniteWarnings(vector);
  const cause = `outside the mesh, or where ${vector.name} is zero or leads out of it`;
  if (filter.seeds && count > 0 && count < seeds.length) {
    warnings.push(`No line starts at ${seeds.length - count} of the seeds: they are ${cause}.`);
  }
  return {
    drawn: figure,
    whyEmpty: () =>
      moving.length === 0
        ? `${vector.name} is zero or not finite at every node.`
        : `Every seed is ${cause}.`,
    details: { count, warnings },
  };
}

export function applyFilter(grid: Grid, filter: Filter): Outcome {
  if (filter.kind === 'isosurface') return isosurface(grid, filter);
  if (filter.kind === 'threshold') return threshold(grid, filter);
  if (filter.kind === 'arrows') return arrowsAtNodes(grid, filter);
  if (filter.kind === 'streamlines') return linesOfFlow(grid, filter);
  return cutByPlane(grid, filter);
}
