// Which Kratos type a cell gets: by the physics, or to suit a given element.
import { WorkbenchError } from '../platform/errors';
import { CELLS, describeCell, type CellType } from './cell-types';
import { isGeometryName, shapeOfName, spaceDimension } from './entity-names';
import { SINGULAR } from './model';

export type Physics = 'structural' | 'thermal' | 'fluid' | 'generic';
export type Space = 2 | 3;

const SHAPES = ['Point', 'Line', 'Surface'];
const CUBIC_AND_ABOVE = [CELLS.line4, CELLS.line5, CELLS.triangle10, CELLS.triangle15];
const STRUCTURAL = /Displacement|Lagrangian|Shell|Membrane|Truss|Beam|Cable/;
const THERMAL = /Laplacian|ConvDiff|ConvectionDiffusion/;

export const isLinear = (cell: CellType) => cell.nodeCount === cell.cornerCount;
export const isSimplex = (cell: CellType) => cell.nodeCount === cell.dimension + 1;

function suffixOf(cell: CellType, space: Space): string {
  if (!CUBIC_AND_ABOVE.includes(cell)) return `${space}D${cell.nodeCount}N`;
  throw new WorkbenchError('InvalidMesh', `No type can be chosen for a ${describeCell(cell)}.`, {
    hint: 'Mesh it again with order 1 or 2.',
  });
}

/** Thermal and fluid solvers replace the elements as they read them, so those are generic. */
export function elementNameFor(physics: Physics, cell: CellType, space: Space): string {
  const suffix = suffixOf(cell, space);
  if (physics === 'structural') {
    if (cell.dimension === space) return `SmallDisplacementElement${suffix}`;
    if (cell.dimension === 1) return `LinearTrussElement${suffix}`;
    if (cell.dimension === 2 && isLinear(cell)) return `ShellThinElementCorotational${suffix}`;
  }
  const isPlain = cell.dimension === space || isSimplex(cell);
  return `${isPlain ? '' : SHAPES[cell.dimension]}Element${suffix}`;
}

export function conditionNameFor(physics: Physics, cell: CellType, space: Space): string {
  const suffix = suffixOf(cell, cell.dimension === 2 ? 3 : space);
  const isSide = cell.dimension === space - 1;
  if (physics === 'thermal' && isSide && isLinear(cell)) return `ThermalFace${suffix}`;
  if (physics === 'fluid' && isSide && isSimplex(cell)) return `WallCondition${suffix}`;
  return `${SHAPES[cell.dimension]}${physics === 'structural' ? 'Load' : ''}Condition${suffix}`;
}

export function defaultElementName(cell: CellType): string {
  return elementNameFor('structural', cell, cell.dimension === 3 ? 3 : 2);
}

/** Kratos ignores a load on a condition of the wrong physics, so this follows the element. */
export function defaultConditionName(elementName: string, boundary: CellType): string {
  const space = boundary.dimension === 2 ? 3 : (spaceDimension(elementName) ?? 2);
  const suffix = `${space}D${boundary.nodeCount}N`;
  const shape = SHAPES[boundary.dimension];
  const isAxisymmetric = elementName.startsWith('Axisym');
  if (STRUCTURAL.test(elementName)) {
    return `${isAxisymmetric ? 'Axisym' : ''}${shape}LoadCondition${suffix}`;
  }
  if (THERMAL.test(elementName) && boundary.dimension === space - 1) {
    return `${isAxisymmetric ? 'Axisymmetric' : ''}ThermalFace${suffix}`;
  }
  return `${shape}Condition${suffix}`;
}

export function refuseOtherShape(
  kind: 'elements' | 'conditions',
  name: string,
  cell: CellType,
  example: string,
): void {
  const noun = SINGULAR[kind];
  const refuse = (problem: string, advice = '') =>
    new WorkbenchError('InvalidArguments', `${name} ${problem}.`, {
      hint: `Use a name such as ${example}${advice}.`,
    });
  if (!/^[A-Za-z]\w*$/.test(name) || isGeometryName(name)) {
    throw refuse(`is not the name of any ${noun} type`);
  }
  const named = shapeOfName(kind, name);
  if (named === cell) return;
  if (!named)
    throw refuse('does not tell its shape', ', with the dimension and node count at its end');
  const maySplit = named.dimension === cell.dimension && named.nodeCount === named.cornerCount;
  throw refuse(
    `is a ${describeCell(named)}, but each ${noun} of this mesh is a ${describeCell(cell)}`,
    maySplit ? `, or set triangles to ${named.nodeCount < cell.nodeCount}` : '',
  );
}
