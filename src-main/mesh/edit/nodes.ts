import { sequence, sortedUnique } from '../columns';
import type { Mesh } from '../model';
import { chooseNodes, type NodeChoice } from '../select/choose';
import { translation } from './affine';
import { keepOnly } from './keep';
import { counted, describeLosses } from './losses';
import { allExcept, CONNECTED_KINDS, countOf, indicesOfIds } from './members';
import { applyAffine, leaveCad } from './move';
import { newIds } from './new-ids';
import { addToOptionalPart } from './parts';
import { refuseEdit, requireOne } from './refuse';
import { joinRows } from './rows';

function refuseUnequal(points: number, nodes: number): void {
  if (points === nodes) return;
  refuseEdit(`There are ${points} points for ${counted(nodes, 'nodes')}.`, 'Give one for each.');
}

interface NewNodes {
  coordinates: number[][];
  ids?: number[] | null;
  sub_model_part?: string | null;
}

export function addNodes(mesh: Mesh, { coordinates, ids, sub_model_part }: NewNodes) {
  if (ids) refuseUnequal(coordinates.length, ids.length);
  const added = newIds(mesh, 'nodes', ids ?? coordinates.map(() => null));
  const points = coordinates.flatMap(([x, y, z = 0]) => [x, y, z]);
  const nodes = {
    ids: joinRows(mesh.nodes.ids, added),
    coordinates: joinRows(mesh.nodes.coordinates, points),
  };
  const members = { nodes: sequence(added.length, mesh.nodes.ids.length) };
  return {
    ...addToOptionalPart({ ...mesh, nodes }, sub_model_part, members),
    result: { node_ids: [...added] },
  };
}

interface NodeMove extends NodeChoice {
  coordinates?: number[][] | null;
  offset?: number[] | null;
}

export function moveNodes(mesh: Mesh, { coordinates, offset, ...choice }: NodeMove) {
  requireOne({ coordinates, offset });
  const chosen = chooseNodes(mesh, choice);
  const result = { moved: chosen.length };
  if (!coordinates) return { ...applyAffine(mesh, translation(offset ?? []), chosen), result };

  const { ids } = mesh.nodes;
  const inOrder = choice.node_ids
    ? indicesOfIds(mesh, 'nodes', choice.node_ids)
    : chosen.toSorted((a, b) => ids[a] - ids[b]);
  if (sortedUnique(inOrder).length < inOrder.length) {
    refuseEdit('node_ids lists a node twice.', 'Give each node one place.');
  }
  refuseUnequal(coordinates.length, inOrder.length);
  const moved = mesh.nodes.coordinates.slice();
  inOrder.forEach((node, i) => moved.set(coordinates[i], 3 * node));
  return { ...leaveCad({ ...mesh, nodes: { ids, coordinates: moved } }, chosen), result };
}

export function deleteNodes(mesh: Mesh, options: NodeChoice & { cascade: boolean }) {
  const nodes = chooseNodes(mesh, options);
  const kept = keepOnly(mesh, { nodes: allExcept(mesh, 'nodes', nodes) });
  const lost = CONNECTED_KINDS.map((kind) => countOf(mesh, kind) - countOf(kept, kind));
  const users = CONNECTED_KINDS.flatMap((kind, i) => (lost[i] > 0 ? counted(lost[i], kind) : []));
  if (users.length > 0 && !options.cascade) {
    refuseEdit(
      `The nodes are in use by ${users.join(', ')}.`,
      'Pass cascade: true to delete those too.',
    );
  }
  const [element, condition, geometry, constraint] = lost;
  const result = { nodes: nodes.length, element, condition, geometry, constraint };
  return { mesh: kept, result, notes: describeLosses(mesh, kept) };
}
