import { WorkbenchError } from '../../platform/errors';
import { describeCell, type CellType } from '../cell-types';
import { isGeometryName, shapeOfName, spaceDimension } from '../entity-names';
import { SINGULAR } from '../model';

const STRUCTURAL = /Displacement|Lagrangian|Shell|Membrane|Truss|Beam|Cable/;
const THERMAL = /Laplacian|ConvDiff|ConvectionDiffusion/;

export function defaultElementName(cell: CellType): string {
  if (cell.dimension === 1) return 'LinearTrussElement2D2N';
  return `SmallDisplacementElement${cell.dimension}D${cell.nodeCount}N`;
}

/** Kratos ignores a load on a condition of the wrong physics, so this follows the element. */
export function defaultConditionName(elementName: string, boundary: CellType): string {
  const space = boundary.dimension === 2 ? 3 : (spaceDimension(elementName) ?? 2);
  const suffix = `${space}D${boundary.nodeCount}N`;
  const shape = ['Point', 'Line', 'Surface'][boundary.dimension];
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
