import { CELL_TYPES } from '../../mesh/cell-types';
import type { Cells } from '../../mesh/cells';
import type { Field } from '../../mesh/grid';
import { WorkbenchError } from '../../platform/errors';
import type { PartFacts } from '../model-facts';
import { componentNames, fieldsNamed } from '../variables';
import type { IntegralQuery } from './arguments';
import { union, type Findings, type Model } from './model';
import type { Sums } from './schema';

interface Domain {
  /** Absent for plain nodes. */
  cells?: Cells;
  indices: Uint32Array;
  dimension: number;
}

/** Lengths, areas and volumes do not add up, so only the cells of the highest dimension count. */
function highestOf(cells: Cells, all: Uint32Array): Domain {
  const dimensionOf = (index: number) => CELL_TYPES[cells.types[index]].dimension;
  const dimension = all.reduce((most, index) => Math.max(most, dimensionOf(index)), 0);
  return { cells, indices: all.filter((index) => dimensionOf(index) === dimension), dimension };
}

function domainOf(model: Model, part: PartFacts): Domain {
  if (part.cells.length > 0) return highestOf(model.grid.cells, part.cells);
  const faces = model.faces.ofPart(part);
  return faces.length > 0
    ? highestOf(model.faces.cells, faces)
    : { indices: part.nodes, dimension: 0 };
}

function integrateOver(model: Model, field: Field, { cells, indices, dimension }: Domain) {
  const { values, components, association } = field;
  const isOnFaces = cells !== undefined && cells !== model.grid.cells;
  const parents = isOnFaces ? model.faces.parents : undefined;
  if (
    association === 'cell' &&
    (!cells || (parents && indices.some((face) => face >= parents.length)))
  ) {
    throw new WorkbenchError(
      'InvalidArguments',
      `${field.name} is in the elements, and a part has none beside it.`,
      {
        hint: 'Name a nodal variable, or parts that have elements or lie on the boundary.',
      },
    );
  }
  const integral = Array.from({ length: components }, () => 0);
  const here = new Float64Array(components);
  let size = 0;
  let sizeLeftOut = 0;
  const add = (weight: number) => {
    if (!here.every(Number.isFinite)) return void (sizeLeftOut += weight);
    size += weight;
    for (let k = 0; k < components; k++) integral[k] += weight * here[k];
  };
  const load = (index: number) => {
    for (let k = 0; k < components; k++) here[k] = values[index * components + k];
  };
  if (cells) {
    model.integrate({ cells, indices }, (point, around) => {
      if (association === 'cell') load(parents ? parents[point.index] : point.index);
      else for (let k = 0; k < components; k++) here[k] = point.interpolate(values, components, k);
      add(point.size * around);
    });
  } else {
    for (const node of indices) {
      load(node);
      add(1);
    }
  }
  const shaped = (list: number[]) => (components === 1 ? list[0] : list);
  const found = size > 0 && {
    integral: shaped(integral),
    mean: shaped(integral.map((value) => value / size)),
  };
  const sums: Sums = { ...found, size, dimension };
  return { sums, hasGaps: sizeLeftOut > 0 };
}

export function integrateField(model: Model, { variable, parts: names }: IntegralQuery): Findings {
  if (variable === undefined) {
    throw new WorkbenchError('InvalidArguments', 'Quantity integral needs a variable.', {
      hint: `Give variable: ${model.grid.fields.map(({ name }) => name).join(', ')}.`,
    });
  }
  const [field] = fieldsNamed(model.grid, variable);
  const warnings: string[] = [];
  const rows = (model.partsNamed(names) ?? [model.whole]).map((part) => {
    const domain = domainOf(model, part);
    const { sums, hasGaps } = integrateOver(model, field, domain);
    if (hasGaps)
      warnings.push(
        `${variable} is not finite in some of ${part.name}. That is left out, from size too.`,
      );
    if (part.cells.length > domain.indices.length)
      warnings.push(`The cells of ${part.name} below ${domain.dimension} dimensions are left out.`);
    return { part: part.name, domain, sums };
  });
  const [{ domain: first }] = rows;
  let total = rows[0].sums;
  if (
    rows.some(({ domain }) => domain.cells !== first.cells || domain.dimension !== first.dimension)
  ) {
    total = {};
    warnings.push('These parts are of different kinds, so they have no total.');
  } else if (rows.length > 1) {
    const indices = union(rows.map(({ domain }) => domain.indices));
    total = integrateOver(model, field, { ...first, indices }).sums;
  }
  return {
    convention: `Over the length, area or volume of the cells, without thickness or cross-section.${model.depthNote}`,
    variable,
    ...(field.components > 1 && { component_names: componentNames(model.grid, field) }),
    parts: rows.map(({ part, sums }) => ({ part, ...sums })),
    total,
    warnings,
  };
}
