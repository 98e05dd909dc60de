import { CELLS, findCellType, type CellType } from '../../cell-types';
import { sequence } from '../../columns';

/** The number in a type's name is its count of nodes. */
const DIMENSIONS: [RegExp, number][] = [
  [/^(?:D?C3D|AC3D|DCC3D|SC|CSS)(\d+)/, 3],
  [/^(?:CP[SE]G?|CG?AX|DC2D|DCAX|AC2D|M3D|R3D|SFM3D|DS|S)(\d+)/, 2],
  [/^(?:T[23]D|R2D|DC1D)(\d)/, 1],
];

const OTHER_TYPES: [RegExp, CellType][] = [
  [/^STRI3/, CELLS.triangle3],
  [/^STRI65/, CELLS.triangle6],
  [/^(?:B|PIPE)[23][13]/, CELLS.line2],
  [/^(?:B|PIPE)[23]2/, CELLS.line3],
  [/^(?:MASS|ROTARYI)$/, CELLS.point],
];

export function cellOfType(type: string): CellType | undefined {
  for (const [pattern, dimension] of DIMENSIONS) {
    const count = pattern.exec(type)?.[1];
    if (count) return findCellType(dimension, Number(count));
  }
  return OTHER_TYPES.find(([pattern]) => pattern.test(type))?.[1];
}

/** `abaqus[i] = kratos[order[i]]`. Writers differ in the face centres of a 27-node hexahedron. */
export function abaqusOrder(cell: CellType): readonly number[] {
  if (cell === CELLS.line3) return [0, 2, 1];
  const order = cell.vtkOrder ?? [...sequence(cell.nodeCount)];
  return cell === CELLS.hexahedron27 ? [...order.slice(0, 20), 26, 20, 25, 21, 22, 23, 24] : order;
}

/** Our face for each of S1, S2 and so on. */
const FACE_PLACES: Partial<Record<CellType['family'], number[]>> = {
  tetrahedron: [0, 1, 2, 3],
  hexahedron: [0, 5, 1, 2, 3, 4],
  prism: [0, 1, 2, 3, 4],
  pyramid: [0, 1, 2, 3, 4],
};

/** The face of a solid or edge of a surface cell that a label such as S2 or E1 means. */
export function sideOfLabel(cell: CellType, label: string) {
  const place = Number(/^[SE](\d)$/.exec(label)?.[1]) - 1;
  if (cell.dimension === 3) return cell.faces[FACE_PLACES[cell.family]?.[place] ?? NaN];
  const chain = cell.dimension === 2 ? cell.edges[place] : undefined;
  if (!chain) return undefined;
  const [from, middle, to] = chain;
  return to === undefined
    ? { cell: CELLS.line2, nodes: chain }
    : { cell: CELLS.line3, nodes: [from, to, middle] };
}
