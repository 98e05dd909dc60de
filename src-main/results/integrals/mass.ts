import { CELL_TYPES } from '../../mesh/cell-types';
import type { Vector3 } from '../../platform/arrays';
import { WorkbenchError } from '../../platform/errors';
import type { GroupFacts } from '../model-facts';
import type { IntegralQuery } from './arguments';
import type { CellPoint } from './cell-points';
import { union, type Findings, type Model } from './model';
import type { Sums } from './schema';
import { scaled } from './vectors';

/** What turns a cell's own size into a volume. */
function sectionOf(model: Model, { first_cell, material }: GroupFacts): number | undefined {
  const { dimension } = CELL_TYPES[model.grid.cells.types[first_cell]];
  if (dimension === 3 || (dimension === 2 && model.facts?.is_axisymmetric)) return 1;
  if (dimension === 2) return material.THICKNESS ?? (model.isPlane ? 1 : undefined);
  return dimension === 1 ? material.CROSS_AREA : undefined;
}

/** Gives the groups among the cells that it had to leave out, wholly or from the mass. */
export function forEachMass(
  model: Model,
  cells: Uint32Array,
  visit: (point: CellPoint, mass: number, volume: number) => void,
): GroupFacts[] {
  return model.needFacts('its materials').groups.filter((group) => {
    const end = group.first_cell + group.cell_count;
    const indices = cells.filter((cell) => cell >= group.first_cell && cell < end);
    if (indices.length === 0) return false;
    const section = sectionOf(model, group);
    if (section === undefined) return true;
    const density = group.material.DENSITY;
    model.integrate({ cells: model.grid.cells, indices }, (point, around) => {
      const volume = point.size * around * section;
      visit(point, volume * (density ?? 0), volume);
    });
    return density === undefined;
  });
}

export function weigh(model: Model, cells: Uint32Array): { sums: Sums; warnings: string[] } {
  let mass = 0;
  let volume = 0;
  const moment: Vector3 = [0, 0, 0];
  const leftOut = forEachMass(model, cells, (point, pointMass, pointVolume) => {
    mass += pointMass;
    volume += pointVolume;
    for (let axis = 0; axis < 3; axis++) moment[axis] += pointMass * point.coordinate(axis);
  });
  if (model.facts?.is_axisymmetric) moment[0] = 0;
  return {
    sums: { ...(mass !== 0 && { mass, centre_of_mass: scaled(moment, 1 / mass) }), volume },
    warnings: leftOut.map(
      (group) =>
        `The ${group.cell_count} ${group.element_name} of properties ${group.properties_id} are left out of the mass: they lack DENSITY, THICKNESS or CROSS_AREA, or are points.`,
    ),
  };
}

export function sumMasses(model: Model, query: IntegralQuery): Findings {
  const withCells = model
    .needFacts('its materials')
    .parts.slice(1)
    .filter(({ cells }) => cells.length > 0);
  const named = model.partsNamed(query.parts);
  const hollow = named?.find(({ cells }) => cells.length === 0);
  if (hollow) {
    throw new WorkbenchError(
      'InvalidArguments',
      `${hollow.name} has no elements, and so no mass.`,
      {
        hint: `Name one of ${[model.whole, ...withCells].map(({ name }) => name).join(', ')}. Quantity integral gives a boundary's size.`,
      },
    );
  }
  const total = weigh(model, union((named ?? [model.whole]).map(({ cells }) => cells)));
  const depth =
    model.depthNote && !model.facts?.is_axisymmetric
      ? ' THICKNESS is 1 unless it is set.'
      : model.depthNote;
  return {
    convention: `Of the undeformed elements.${depth}`,
    parts: (named ?? withCells).map(({ name, cells }) => ({
      part: name,
      ...weigh(model, cells).sums,
    })),
    total: total.sums,
    warnings: total.warnings,
  };
}
