// A side is a face of a solid, an edge of a surface cell or an end of a line.
import { CELL_TYPES, CELLS, findCellType, type CellFace, type CellType } from '../cell-types';
import { cellsOfBlocks, type Cells } from '../cells';
import { IndexColumn } from '../columns';
import { flipCells } from '../edit/flip';
import { isPlaneMesh } from '../edit/transform';
import type { Mesh } from '../model';
import { NodeSets } from '../node-sets';
import { cornerCell } from '../shape-functions';
import { areaVector, signedVolume } from './measure';
import { FACE_SLOTS, freeFaces } from './skin';

export interface CellRows {
  cell: CellType;
  connectivity: Uint32Array;
}

/** Sides of one cell type, facing out of their parents. */
export interface SideBlock extends CellRows {
  /** Element indices. */
  parents: Uint32Array;
}

export interface Side extends CellFace {
  corners: readonly number[];
}

function listSides({ dimension, faces, edges }: CellType): readonly CellFace[] {
  if (dimension === 3) return faces;
  if (dimension === 1) return [0, 1].map((end) => ({ cell: CELLS.point, nodes: [end] }));
  return edges.map((chain) => ({
    cell: findCellType(1, chain.length) ?? CELLS.line2,
    nodes: [chain[0], chain[chain.length - 1], ...chain.slice(1, -1)],
  }));
}

/** By cell type. A side is coded as its cell's index times FACE_SLOTS, plus its place here. */
export const SIDES: readonly (readonly Side[])[] = CELL_TYPES.map((cell) =>
  listSides(cell).map((side) => ({ ...side, corners: side.nodes.slice(0, side.cell.cornerCount) })),
);

/** The places of a cell's corners, by cell type. */
export const CORNER_PLACES = CELL_TYPES.map(({ cornerCount }) =>
  Array.from({ length: cornerCount }, (_, place) => place),
);

function freeRims({ types, offsets, connectivity }: Cells, dimension: number): Uint32Array {
  const sets = new NodeSets();
  const codes = new IndexColumn();
  const uses = new IndexColumn();
  for (let index = 0; index < types.length; index++) {
    if (CELL_TYPES[types[index]].dimension !== dimension) continue;
    const sides = SIDES[types[index]];
    for (let side = 0; side < sides.length; side++) {
      const set = sets.add(connectivity, offsets[index], sides[side].corners);
      if (set === codes.length) {
        codes.push(index * FACE_SLOTS + side);
        uses.push(0);
      }
      uses.values[set]++;
    }
  }
  return codes.toArray().filter((_, set) => uses.values[set] === 1);
}

const area = new Float64Array(3);

function isInsideOut(xyz: Float64Array, cells: Cells, index: number, isPlane: boolean): boolean {
  const cell = cornerCell(CELL_TYPES[cells.types[index]]);
  const start = cells.offsets[index];
  if (cell.dimension === 3) return signedVolume(xyz, cell, cells.connectivity, start) < 0;
  if (cell.dimension < 2 || !isPlane) return false;
  areaVector(area, xyz, cell, cells.connectivity, start);
  return area[2] < 0;
}

/** Coded sides of the elements as cells. They face outward even if their parent is inverted. */
export function sideBlocks(
  mesh: Mesh,
  codes: Iterable<number>,
  cells = cellsOfBlocks(mesh.elements),
): SideBlock[] {
  return outwardSides(mesh.nodes.coordinates, cells, codes, isPlaneMesh(mesh));
}

export function outwardSides(
  xyz: Float64Array,
  cells: Cells,
  codes: Iterable<number>,
  isPlane: boolean,
): SideBlock[] {
  const found = new Map<CellType, Record<'nodes' | 'parents' | 'inward', IndexColumn>>();
  for (const code of codes) {
    const parent = Math.floor(code / FACE_SLOTS);
    const side = SIDES[cells.types[parent]][code % FACE_SLOTS];
    const columns = found.get(side.cell) ?? {
      nodes: new IndexColumn(),
      parents: new IndexColumn(),
      inward: new IndexColumn(),
    };
    found.set(side.cell, columns);
    if (isInsideOut(xyz, cells, parent, isPlane)) {
      columns.inward.push(columns.parents.length);
    }
    columns.parents.push(parent);
    for (const place of side.nodes)
      columns.nodes.push(cells.connectivity[cells.offsets[parent] + place]);
  }
  return [...found].map(([cell, { nodes, parents, inward }]) => ({
    cell,
    connectivity: flipCells(cell, nodes.toArray(), inward.toArray()),
    parents: parents.toArray(),
  }));
}

export function highestDimension(blocks: readonly CellRows[]): number {
  const filled = blocks.filter(({ connectivity }) => connectivity.length > 0);
  return filled.reduce((most, { cell }) => Math.max(most, cell.dimension), 0);
}

/** The sides of the elements of one dimension that no other such element shares. */
export function freeSides(mesh: Mesh, dimension = highestDimension(mesh.elements)): SideBlock[] {
  const cells = cellsOfBlocks(mesh.elements);
  return sideBlocks(mesh, freeSideCodes(cells, mesh.nodes.ids.length, dimension), cells);
}

export function freeSideCodes(cells: Cells, nodeCount: number, dimension: number): Uint32Array {
  return dimension === 3 ? freeFaces(cells, nodeCount) : freeRims(cells, dimension);
}

/** Numbers the cells below three dimensions by their corners. Twins share a number. */
export function indexByCorners(blocks: readonly CellRows[]) {
  const sets = new NodeSets();
  const numbers = blocks.map(({ cell, connectivity }) =>
    new Uint32Array(cell.dimension < 3 ? connectivity.length / cell.nodeCount : 0).map((_, row) =>
      sets.add(connectivity, row * cell.nodeCount, CORNER_PLACES[cell.code]),
    ),
  );
  return { sets, numbers };
}

/** Whether two cells on the same corners face the same way. */
export function facesAlike(cell: CellType, one: Uint32Array, other: Uint32Array): boolean {
  if (cell.dimension < 2) return one[0] === other[0];
  return other[(other.indexOf(one[0]) + 1) % cell.cornerCount] === one[1];
}

/** Turns the conditions on free faces and free edges outward. `flipped` is how many were not. */
export function orientOutward(mesh: Mesh): { mesh: Mesh; flipped: number } {
  const bordered = new Set(mesh.conditions.map(({ cell }) => cell.dimension + 1));
  const sides = [2, 3].flatMap((parent) => (bordered.has(parent) ? freeSides(mesh, parent) : []));
  const { sets, numbers } = indexByCorners(sides);
  const outward = new Uint32Array(4 * sets.size);
  sides.forEach(({ cell, connectivity }, block) =>
    numbers[block].forEach((set, row) => {
      const start = row * cell.nodeCount;
      outward.set(connectivity.subarray(start, start + cell.cornerCount), 4 * set);
    }),
  );
  let flipped = 0;
  const conditions = mesh.conditions.map((block) => {
    const { cell, connectivity } = block;
    if (cell.dimension === 3 || block.name.includes('Periodic')) return block;
    const rows = [];
    for (let start = 0; start < connectivity.length; start += cell.nodeCount) {
      const set = sets.find(connectivity, start, CORNER_PLACES[cell.code]);
      if (set < 0 || facesAlike(cell, connectivity.subarray(start), outward.subarray(4 * set)))
        continue;
      rows.push(start / cell.nodeCount);
    }
    flipped += rows.length;
    return rows.length > 0
      ? { ...block, connectivity: flipCells(cell, connectivity, rows) }
      : block;
  });
  return { mesh: { ...mesh, conditions }, flipped };
}
