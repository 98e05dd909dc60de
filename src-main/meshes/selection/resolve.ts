// Turns picks into the items that they select.
import { IndexColumn, sortedUnique } from '../../mesh/columns';
import { NOT_FOUND, type IdIndex } from '../../mesh/id-index';
import type { Mesh } from '../../mesh/model';
import { selectNodes } from '../../mesh/select/selector';
import { WorkbenchError } from '../../platform/errors';
import { alternativesHint } from '../../platform/suggest';
import { growEdges, growFaces, rimOf } from './grow';
import type { Items } from './items';
import { nearestItem } from './nearest-item';
import type { MeshPick, SelectionKind, SelectionQuery } from './schema';
import { Selectables } from './selectables';

const DEFAULT_ANGLE = 30;
const WAYS = ['near', 'ids', 'node_lists', 'selector', 'cad_faces'] as const;

interface Found {
  kind: SelectionKind;
  items: number[];
}

export interface Selected {
  kind: SelectionKind;
  items: Items;
  /** Ascending places among `items`. */
  members: Uint32Array;
}

function refusal(message: string, hint: string) {
  return new WorkbenchError('InvalidSelection', message, { hint });
}

function indicesOf(index: IdIndex, ids: number[], noun: string): number[] {
  return ids.map((id) => {
    const found = index.indexOf(id);
    if (found !== NOT_FOUND) return found;
    throw refusal(`The mesh has no ${noun} ${id}.`, 'Check the id, or select by near or selector.');
  });
}

function byIds(all: Selectables, kind: SelectionKind, ids: number[]): Found {
  if (kind === 'nodes') return { kind, items: indicesOf(all.nodeIndex(), ids, 'node') };
  if (kind === 'elements') return { kind, items: indicesOf(all.elementIndex(), ids, 'element') };
  throw refusal(`The ${kind} of a mesh have no ids.`, 'Name them by their nodes, in node_lists.');
}

function byNodeLists(all: Selectables, lists: number[][], skipsMissing: boolean): Found {
  const kind = lists[0].length === 2 ? 'edges' : 'faces';
  const items = lists.flatMap((ids) => {
    const nodes = [...new Set(indicesOf(all.nodeIndex(), ids, 'node'))];
    const found = nodes.length >= (kind === 'edges' ? 2 : 3) ? all[kind]().holding(nodes) : [];
    if (found.length > 0 || skipsMissing) return found.slice(0, 1);
    throw refusal(
      `None of the ${kind} on the outside of the mesh has the nodes ${ids.join(', ')}.`,
      'What lies inside a solid can be selected as nodes or elements.',
    );
  });
  return { kind, items };
}

function cadFacesOf(all: Selectables): Map<number, number[]> {
  if (all.cadFaces().size > 0) return all.cadFaces();
  throw refusal('This mesh has no CAD faces.', 'Grow the selection by angle instead.');
}

function byCadFaces(all: Selectables, tags: number[]): Found {
  const known = cadFacesOf(all);
  const items = tags.flatMap((tag) => {
    const faces = known.get(tag);
    if (faces) return faces;
    const hint = alternativesHint(String(tag), [...known.keys()].map(String), 'CAD faces');
    throw refusal(`The mesh has no CAD face ${tag}.`, hint);
  });
  return { kind: 'faces', items };
}

function seedKind(all: Selectables, kind: SelectionKind, { grow }: MeshPick): SelectionKind {
  if (!grow) return kind;
  if (grow === 'cad_face') return 'faces';
  const followsEdges = kind === 'edges' || (kind === 'nodes' && all.isPlane);
  return followsEdges || all.faces().count === 0 ? 'edges' : 'faces';
}

function byPlace(all: Selectables, kind: SelectionKind, { near, selector }: MeshPick): Found {
  const candidates = all[kind]();
  const { coordinates } = all.mesh.nodes;
  const isAllowed = (item: number) => kind !== 'edges' || all.isFeatureEdge(item);
  if (near) {
    const [x, y, z = 0] = near;
    return { kind, items: nearestItem(candidates, coordinates, [x, y, z], isAllowed) };
  }
  const isChosen = new Uint8Array(all.nodeCount);
  for (const node of selector ? selectNodes(all.mesh, selector) : []) isChosen[node] = 1;
  const { offsets, connectivity } = candidates.cells;
  const items: number[] = [];
  for (let item = 0; item < candidates.count; item++) {
    let place = offsets[item];
    while (place < offsets[item + 1] && isChosen[connectivity[place]]) place++;
    if (place === offsets[item + 1] && isAllowed(item)) items.push(item);
  }
  return { kind, items };
}

function findSeeds(all: Selectables, kind: SelectionKind, pick: MeshPick): Found {
  const given = WAYS.filter((way) => pick[way]);
  if (given.length !== 1) {
    throw refusal(
      given.length === 0 ? 'Nothing says what to select.' : `${given.join(' and ')} are given.`,
      `Give one of ${WAYS.join(', ')}. Several entries in picks combine them.`,
    );
  }
  if (pick.ids) return byIds(all, kind, pick.ids);
  if (pick.cad_faces) return byCadFaces(all, pick.cad_faces);
  if (pick.node_lists?.length) return byNodeLists(all, pick.node_lists, !!pick.skip_missing);
  return byPlace(all, seedKind(all, kind, pick), pick);
}

function spread(all: Selectables, { kind, items }: Found, pick: MeshPick): number[] {
  const angle = pick.angle ?? DEFAULT_ANGLE;
  const { grow } = pick;
  if (!grow) return items;
  if (grow === 'angle' && kind === 'faces') return growFaces(all, items, angle);
  if (grow === 'angle' && kind === 'edges') return growEdges(all, items, angle);
  if (kind !== 'faces') {
    throw refusal(
      `A selection cannot grow from these ${kind}.`,
      'Give grow, and near as the seed.',
    );
  }
  const seeds = new Set(items);
  return [...cadFacesOf(all).values()].filter((faces) => faces.some((f) => seeds.has(f))).flat();
}

function convert(all: Selectables, found: Found, kind: SelectionKind): number[] {
  if (found.kind === kind) return found.items;
  const source = all[found.kind]();
  if (kind === 'nodes') return found.items.flatMap((item) => [...source.nodesOf(item)]);
  if (kind === 'elements') return found.items.map((item) => source.parents[item]);
  if (kind === 'edges') return rimOf(all, found.items);
  throw refusal('Two nodes name an edge, not a face.', 'Give three or more nodes for each face.');
}

export function resolveSelection(mesh: Mesh, { kind, picks }: SelectionQuery): Selected {
  const all = Selectables.of(mesh);
  if (kind !== 'nodes' && all.elements().count === 0) {
    throw refusal(`A mesh without elements has no ${kind} to select.`, 'Select nodes.');
  }
  if (kind === 'faces' && all.isPlane) {
    throw refusal(
      'A 2D mesh has no faces.',
      'Select edges for a boundary, or elements for an area.',
    );
  }
  const items = all[kind]();
  const isSelected = new Uint8Array(items.count);
  for (const given of picks) {
    const pick =
      typeof given.angle === 'number' ? { ...given, grow: given.grow ?? 'angle' } : given;
    const seeds = findSeeds(all, kind, pick);
    const grown = { kind: seeds.kind, items: spread(all, seeds, pick) };
    for (const item of convert(all, grown, kind)) isSelected[item] = pick.remove ? 0 : 1;
  }
  const members = new IndexColumn();
  for (let at = isSelected.indexOf(1); at >= 0; at = isSelected.indexOf(1, at + 1))
    members.push(at);
  return { kind, items, members: members.toArray() };
}

/** Ascending indices. */
export function nodesOfSelection({ items, members }: Selected): Uint32Array {
  const { offsets, connectivity } = items.cells;
  const nodes = new IndexColumn();
  for (const item of members) {
    for (let i = offsets[item]; i < offsets[item + 1]; i++) nodes.push(connectivity[i]);
  }
  return sortedUnique(nodes.toArray());
}
