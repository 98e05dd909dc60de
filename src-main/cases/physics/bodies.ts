import { concatenate } from '../../mesh/columns';
import { rowsWhere } from '../../mesh/edit/rows';
import type { Mesh } from '../../mesh/model';
import { partsByPath } from '../../mesh/query/parts';
import { DisjointSets } from './disjoint-sets';
import { members, remember, tally } from './mesh-questions';

const NO_BODY = -1;

/** Elements that hang together through shared nodes, constraints and ties. */
export interface Bodies {
  count: number;
  ofNode: Int32Array;
  ofElement: Uint32Array;
  /** For each body, whether a process ties it, in a way that only Kratos works out. */
  isTied: Uint8Array;
}

function findBodies(mesh: Mesh, ties: string[][]): Bodies {
  const nodeCount = mesh.nodes.ids.length;
  const sets = new DisjointSets(nodeCount);
  const joinRows = (connectivity: Uint32Array, width: number) => {
    for (let start = 0; start < connectivity.length; start += width) {
      for (let i = 1; i < width; i++) sets.join(connectivity[start], connectivity[start + i]);
    }
  };
  const tied = ties.map((paths) => concatenate(paths.map((path) => members(mesh, path, 'nodes'))));
  for (const { connectivity, cell } of mesh.elements) joinRows(connectivity, cell.nodeCount);
  for (const { connectivity, masterCount } of mesh.constraints)
    joinRows(connectivity, masterCount + 1);
  for (const nodes of tied) joinRows(nodes, nodes.length);

  const ofRoot = new Int32Array(nodeCount).fill(NO_BODY);
  let count = 0;
  const ofElement = concatenate(
    mesh.elements.map(({ ids, connectivity, cell }) =>
      ids.map((_, row) => {
        const root = sets.find(connectivity[row * cell.nodeCount]);
        if (ofRoot[root] === NO_BODY) ofRoot[root] = count++;
        return ofRoot[root];
      }),
    ),
  );
  const ofNode = ofRoot.map((_, node) => ofRoot[sets.find(node)]);
  const isTied = new Uint8Array(count);
  for (const nodes of tied) if (nodes.length > 0) isTied[ofNode[nodes[0]]] = 1;
  return { count, ofNode, ofElement, isTied };
}

export function bodiesOf(mesh: Mesh, ties: string[][]): Bodies {
  return remember(mesh, ['bodies', ties], () => findBodies(mesh, ties));
}

/** Names some elements by the smallest part that holds them all. */
export function describeElements(mesh: Mesh, root: string, isMeant: (element: number) => boolean) {
  const total = members(mesh, '', 'elements').length;
  const { count, mesh_ids } = tally(mesh, 'elements', rowsWhere(total, isMeant));
  const [smallest] = partsByPath(mesh.parts)
    .map(([path]) => ({ path, elements: members(mesh, path, 'elements') }))
    .filter(({ elements }) => elements.length >= count && elements.filter(isMeant).length === count)
    .sort((a, b) => a.elements.length - b.elements.length);
  const model_part = smallest ? `${root}.${smallest.path}` : root;
  const isWhole = count === (smallest?.elements.length ?? total);
  const name = isWhole ? model_part : `the piece of ${model_part} with element ${mesh_ids?.ids[0]}`;
  return { name, model_part, mesh_ids };
}
