import { CELLS } from '../../mesh/cell-types';
import { countOf } from '../../mesh/edit/members';
import { hasPart } from '../../mesh/edit/parts';
import { maskOf } from '../../mesh/edit/rows';
import type { EntityBlock, Mesh } from '../../mesh/model';
import { findPart } from '../../mesh/query/parts';
import { highestDimension, type CellRows } from '../../mesh/query/sides';
import { shapeDerivatives, shapeValues } from '../../mesh/shape-functions';
import { centreOf, integrate, normalAt, unit, weighted } from './integration';
import { blocksOf, cellsOfPart, countCells, held, nodesOfPart, turnedOutward } from './part-cells';

export interface PartQuery {
  /** Without the root, as are all paths here. */
  path: string;
  space: number;
  /** Of each material, in their order. */
  thicknesses: [path: string, thickness: number][];
  /** The part that holds the load's conditions or the tie's constraints, if it is another. */
  carrier?: string;
}

/** The elements that have at least `least` of the nodes. */
function visitElementsAt(
  mesh: Mesh,
  nodes: Uint32Array,
  least: number,
  visit: (block: EntityBlock, row: number, index: number) => void,
) {
  const mask = maskOf(mesh.nodes.ids.length, nodes);
  let index = 0;
  for (const block of mesh.elements) {
    const width = block.cell.nodeCount;
    for (let row = 0; row < block.ids.length; row++, index++) {
      let count = 0;
      for (let i = 0; i < width; i++) count += mask[block.connectivity[row * width + i]];
      if (count >= least) visit(block, row, index);
    }
  }
}

function thicknessesAt(mesh: Mesh, nodes: Uint32Array, given: PartQuery['thicknesses']): number[] {
  const byElement = new Float64Array(countOf(mesh, 'elements'));
  for (const [path, thickness] of given.filter(([one]) => !one || hasPart(mesh, one))) {
    for (const index of held(mesh, path, 'elements')) byElement[index] = thickness;
  }
  const inMesh = (id: number) =>
    mesh.properties
      .find((properties) => properties.id === id)
      ?.entries.find(({ variable }) => variable === 'THICKNESS')?.value;
  const found = new Set<number>();
  visitElementsAt(mesh, nodes, 2, (block, row, index) => {
    const isPlane = block.cell.dimension === 2;
    found.add(isPlane ? byElement[index] || Number(inMesh(block.propertyIds[row]) ?? 1) : 1);
  });
  return [...found];
}

export function loadConditionsOf(mesh: Mesh, path: string, dimension: number, word = 'Load') {
  const all = !path || hasPart(mesh, path) ? blocksOf(mesh, path, 'conditions') : [];
  return all.filter(({ name, cell }) => cell.dimension === dimension && name.includes(word));
}

export function partFacts(mesh: Mesh, { path, space, thicknesses, carrier = path }: PartQuery) {
  const xyz = mesh.nodes.coordinates;
  const cells = cellsOfPart(mesh, path, space);
  const nodes = nodesOfPart(mesh, path);
  const dimension = cells.length > 0 ? highestDimension(cells) : space;
  const elements = new Set<string>();
  visitElementsAt(mesh, nodes, 1, ({ name }) => elements.add(name));
  const loaded = loadConditionsOf(mesh, carrier, dimension);
  return {
    dimension,
    ...integrate(xyz, cells),
    nodeCount: nodes.length,
    elements: [...elements],
    thicknesses: space === 2 ? thicknessesAt(mesh, nodes, thicknesses) : [1],
    loaded: { ...integrate(xyz, loaded), inward: turnedOutward(mesh, loaded).flipped },
    moments: countCells(loadConditionsOf(mesh, carrier, 0, 'Moment')),
    constraints: hasPart(mesh, carrier) ? findPart(mesh, carrier).constraints.length : 0,
  };
}

export type PartFacts = ReturnType<typeof partFacts>;

const MAX_CANDIDATES = 2000;

/** Each next one is the farthest from those taken, which covers a graded mesh evenly. */
function spread(points: number[][], limit: number): number[] {
  const gaps = points.map(() => Infinity);
  const taken = [];
  for (let next = 0; taken.length < Math.min(limit, points.length);) {
    taken.push(next);
    const [x, y, z] = points[next];
    points.forEach((point, index) => {
      gaps[index] = Math.min(gaps[index], Math.hypot(point[0] - x, point[1] - y, point[2] - z));
    });
    next = gaps.indexOf(Math.max(...gaps));
  }
  return taken;
}

export function samplePart(mesh: Mesh, { path, space }: PartQuery, limit: number) {
  const xyz = mesh.nodes.coordinates;
  const own = cellsOfPart(mesh, path, space);
  const cells: CellRows[] =
    own.length > 0 ? own : [{ cell: CELLS.point, connectivity: nodesOfPart(mesh, path) }];
  const step = Math.ceil(countCells(cells) / MAX_CANDIDATES);
  const points: number[][] = [];
  const normals: number[][] = [];
  for (const { cell, connectivity } of cells) {
    const values = cell.dimension ? shapeValues(cell, centreOf(cell)) : Float64Array.of(1);
    const slopes = cell.dimension === space - 1 && shapeDerivatives(cell, centreOf(cell));
    for (let start = 0; start < connectivity.length; start += step * cell.nodeCount) {
      const nodes = connectivity.subarray(start);
      points.push(weighted(xyz, nodes, values));
      normals.push(slopes ? unit(normalAt(xyz, nodes, slopes).normal) : [0, 0, 0]);
    }
  }
  const taken = spread(points, limit);
  return { points: taken.map((at) => points[at]), normals: taken.map((at) => normals[at]) };
}
