import fc from 'fast-check';
import { CELL_TYPES, CELLS, type CellType } from '../cell-types';
import { cellsOfBlocks } from '../cells';
import { gather, sequence } from '../columns';
import { convertCells } from '../edit/convert-cells';
import { extrudeMesh } from '../edit/extrude';
import { reindex } from '../edit/reindex';
import { joinRows, takeRows } from '../edit/rows';
import { structuredMesh } from '../generate/structured';
import { emptyMesh, type Mesh } from '../model';
import { pointAt } from '../query/bounds';
import { centreOf } from '../query/clip';
import { qualityOfBlocks, spreadOf } from '../query/quality';
import type { CellRows } from '../query/sides';
import { orderOf } from '../shape-functions';

export const BODY_CELLS = CELL_TYPES.filter((cell) => cell.dimension > 1 && orderOf(cell) <= 2);

function grid(dimension: number, triangles: boolean): Mesh {
  const kind = dimension === 2 ? 'rectangle' : 'box';
  const each = (value: number) => Array.from({ length: dimension }, () => value);
  return structuredMesh({ kind, size: each(1), divisions: each(2), triangles });
}

/** Six pyramids in each hexahedron. */
function pyramids(): Mesh {
  const { nodes, elements, conditions, properties } = grid(3, false);
  const cells = cellsOfBlocks(elements);
  const hexahedra = [...sequence(8)];
  const rows = hexahedra.flatMap((i) =>
    CELLS.hexahedron8.faces.flatMap((face) => [
      ...face.nodes.toReversed().map((place) => cells.connectivity[8 * i + place]),
      27 + i,
    ]),
  );
  const centres = hexahedra.flatMap((i) => centreOf(nodes.coordinates, cells, i));
  const block = {
    name: 'SmallDisplacementElement3D5N',
    cell: CELLS.pyramid5,
    ids: sequence(48, 1),
    propertyIds: new Uint32Array(48).fill(1),
    connectivity: Uint32Array.from(rows),
  };
  const all = { ids: sequence(35, 1), coordinates: joinRows(nodes.coordinates, centres) };
  return { ...emptyMesh(), properties, conditions, nodes: all, elements: [block] };
}

function linearMesh({ family, dimension }: CellType): Mesh {
  if (family === 'pyramid') return pyramids();
  if (family !== 'prism') return grid(dimension, family === 'triangle' || family === 'tetrahedron');
  const cap_condition_names = { 3: 'SurfaceLoadCondition3D3N' };
  return extrudeMesh(grid(2, true), { heights: [0.5, 0.5], z0: 0, cap_condition_names }).mesh;
}

/** The unit square or cube with conditions all round, its middle node moved and its nodes shuffled. */
export function filledCube(cell: CellType, seed = 1): Mesh {
  const linear = linearMesh(cell);
  const xyz = linear.nodes.coordinates.slice();
  const all = [...sequence(xyz.length / 3)];
  const isMiddle = (node: number) =>
    pointAt(xyz, node)
      .slice(0, cell.dimension)
      .every((x) => x === 0.5);
  xyz.set([0.55, 0.46, 0.53].slice(0, cell.dimension), 3 * all.findIndex(isMiddle));
  const [shuffled] = fc.sample(fc.shuffledSubarray(all, { minLength: all.length }), {
    seed,
    numRuns: 1,
  });
  const order = Uint32Array.from(shuffled);
  const nodes = { ids: gather(linear.nodes.ids, order), coordinates: takeRows(xyz, order, 3) };
  const mesh = reindex(
    { ...linear, nodes },
    { nodes: order.map((_, node) => order.indexOf(node)) },
  );
  if (orderOf(cell) === 1) return mesh;
  const element_name = `SmallDisplacementElement${cell.dimension}D${cell.nodeCount}N`;
  return convertCells(mesh, { mode: 'linear_to_quadratic', element_name }).mesh;
}

export function totalSize(mesh: Mesh, blocks: CellRows[]): number {
  const entities = blocks.map((block) => {
    const ids = sequence(block.connectivity.length / block.cell.nodeCount);
    return { name: '', ids, propertyIds: ids, ...block };
  });
  return spreadOf(qualityOfBlocks(mesh.nodes.coordinates, entities).size).total;
}
