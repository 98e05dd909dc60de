import { CELL_TYPES, type CellType } from '../cell-types';
import type { Cells } from '../cells';
import { IndexColumn } from '../columns';
import { FACE_SLOTS, freeFaces } from './skin';
import { SurfaceEdges } from './surface-edges';

/** Primitives of one kind: their node indices, and the index of the cell that each comes from. */
export interface Primitives {
  nodes: Uint32Array;
  cells: Uint32Array;
}

/** Cells as points, lines and triangles. All indices are those of the mesh. */
export interface Drawing {
  vertices: Primitives;
  lines: Primitives;
  triangles: Primitives;
  /** Each triangle's place among its solid's faces; 0 on a surface cell. */
  triangleSides: Uint32Array;
  edges: Uint32Array;
  outline: Uint32Array;
}

/** By cell type, the places of the nodes of its primitives. Solids are drawn by their faces. */
const PRIMITIVE_PLACES = CELL_TYPES.map((cell) => {
  if (cell.dimension === 0) return [0];
  if (cell.dimension > 1) return cell.triangles;
  const [chain] = cell.edges;
  return chain.slice(1).flatMap((place, i) => [chain[i], place]);
});

/** Breaks points, lines and surface cells into primitives. */
export class PrimitiveCollector {
  private readonly byDimension = [0, 1, 2].map(() => ({
    nodes: new IndexColumn(),
    cells: new IndexColumn(),
  }));

  private readonly sides = new IndexColumn();

  add(cell: CellType, nodes: Uint32Array, start: number, index: number, side = 0): void {
    const target = this.byDimension[cell.dimension];
    const places = PRIMITIVE_PLACES[cell.code];
    for (let i = 0; i < places.length; i++) target.nodes.push(nodes[start + places[i]]);
    for (let i = 0; i < places.length; i += cell.dimension + 1) target.cells.push(index);
    for (let i = 0; i < cell.triangles.length; i += 3) this.sides.push(side);
  }

  finish(): Pick<Drawing, 'vertices' | 'lines' | 'triangles' | 'triangleSides'> {
    const [vertices, lines, triangles] = this.byDimension.map(({ nodes, cells }) => ({
      nodes: nodes.toArray(),
      cells: cells.toArray(),
    }));
    return { vertices, lines, triangles, triangleSides: this.sides.toArray() };
  }
}

/** The skin of the solids, and all other cells whole. */
export function drawCells(coordinates: Float64Array, cells: Cells): Drawing {
  const { types, offsets, connectivity } = cells;
  const primitives = new PrimitiveCollector();
  const edges = new SurfaceEdges(coordinates);
  for (let index = 0; index < types.length; index++) {
    const cell = CELL_TYPES[types[index]];
    if (cell.dimension === 3) continue;
    for (let start = offsets[index]; start < offsets[index + 1]; start += cell.nodeCount) {
      primitives.add(cell, connectivity, start, index);
    }
    if (cell.dimension === 2) edges.addFace(cell, connectivity, offsets[index]);
  }
  const faceNodes = new Uint32Array(Math.max(...CELL_TYPES.map((cell) => cell.nodeCount)));
  for (const code of freeFaces(cells, coordinates.length / 3)) {
    const index = Math.floor(code / FACE_SLOTS);
    const { cell, nodes } = CELL_TYPES[types[index]].faces[code % FACE_SLOTS];
    for (let i = 0; i < nodes.length; i++) faceNodes[i] = connectivity[offsets[index] + nodes[i]];
    primitives.add(cell, faceNodes, 0, index, code % FACE_SLOTS);
    edges.addFace(cell, faceNodes, 0);
  }
  return { ...primitives.finish(), ...edges.finish() };
}
