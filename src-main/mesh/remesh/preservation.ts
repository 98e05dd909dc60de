import { cellsOfBlocks, nodesOfCell } from '../cells';
import { ENTITY_KINDS, type Mesh } from '../model';
import { boundsOf, distanceBetween, pointAt } from '../query/bounds';
import { membersOf, partsByPath } from '../query/parts';
import { sequence } from '../columns';
import { diagonalOf, measureOf } from './simplices';

/** Of a part's measure, and of the mesh's diagonal for its bounding box. */
const TOLERANCE = 0.01;
const MEASURES = ['length', 'area', 'volume'] as const;

/** By path; the whole mesh has the empty one. */
function partStates(mesh: Mesh) {
  const { coordinates } = mesh.nodes;
  const cells = ENTITY_KINDS.map((kind) => cellsOfBlocks(mesh[kind]));
  const stateOf = (nodes: Uint32Array, members: Uint32Array[]) => {
    const byCorners = [0, 0, 0, 0, 0];
    members.forEach((indices, kind) => {
      for (const index of indices) {
        const corners = nodesOfCell(cells[kind], index);
        byCorners[corners.length] += measureOf(coordinates, corners);
      }
    });
    const points = new Float64Array(3 * nodes.length);
    nodes.forEach((node, i) => points.set(pointAt(coordinates, node), 3 * i));
    const [, elements, conditions] = members.map(({ length }) => length);
    const [length, area, volume] = byCorners.slice(2);
    const bounding_box = boundsOf(points);
    return { nodes: nodes.length, elements, conditions, bounding_box, length, area, volume };
  };
  const all = cells.map(({ ids }) => sequence(ids.length));
  const states = new Map([['', stateOf(sequence(mesh.nodes.ids.length), all)]]);
  for (const [path, part] of partsByPath(mesh.parts)) {
    const members = ENTITY_KINDS.map((kind) => membersOf(part, kind));
    states.set(path, stateOf(membersOf(part, 'nodes'), members));
  }
  return [...states];
}

/** Whether each part still lies where it did and is as large. Both meshes have the same parts. */
export function compareParts(old: Mesh, made: Mesh) {
  const reach = TOLERANCE * diagonalOf(old.nodes.coordinates);
  const afterwards = partStates(made);
  return partStates(old).map(([path, before], i) => {
    const [, after] = afterwards[i];
    const changes = MEASURES.map((key) => Math.abs(after[key] - before[key]) / (before[key] || 1));
    const measure_change = Math.max(...changes);
    const hasStayed = (['min', 'max'] as const).every(
      (end) => distanceBetween(before.bounding_box[end], after.bounding_box[end]) <= reach,
    );
    const ok = hasStayed && measure_change <= TOLERANCE && before.nodes > 0 === after.nodes > 0;
    return { path, ok, measure_change, before, after };
  });
}
