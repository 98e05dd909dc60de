// A tie is a constraint in the mesh for each node and unknown, which Kratos applies by itself.
import { IndexColumn, NumberColumn, sequence } from '../../mesh/columns';
import { countOf, highestId, refuseHighId } from '../../mesh/edit/members';
import { addToPart, hasPart } from '../../mesh/edit/parts';
import { maskOf } from '../../mesh/edit/rows';
import type { ConstraintBlock, Mesh } from '../../mesh/model';
import { WorkbenchError } from '../../platform/errors';
import { cellsOfPart, countCells, nodesOfPart } from './part-cells';
import type { PartQuery } from './part-facts';
import { projector } from './projection';

export interface Tie {
  to?: string;
  variables: string[];
  /** The parts that are held, whose nodes a tie would take over. */
  supports: string[];
}

const MAX_PAIRS = 1e9;
const NO_WEIGHT = 1e-10;

function refuse(message: string, hint: string): never {
  throw new WorkbenchError('InvalidTie', message, { hint });
}

function leadersOf(mesh: Mesh, followers: Uint32Array, to: string, space: number) {
  const cells = cellsOfPart(mesh, to, space);
  if (cells.length === 0) refuse(`${to} is a body.`, 'Tie to a part of faces, edges or points.');
  if (countCells(cells) * followers.length > MAX_PAIRS) {
    refuse('The two parts are too large to tie at once.', 'Split them into smaller pairs.');
  }
  const xyz = mesh.nodes.coordinates;
  const size = xyz.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return projector(xyz, cells, 1e-7 * size);
}

/** Kratos resolves no chain of constraints, and says nothing. */
function refuseChains(mesh: Mesh, added: ConstraintBlock[]): void {
  for (const variable of new Set(added.map(({ variables }) => variables[0]))) {
    const follows = new Uint8Array(mesh.nodes.ids.length);
    const leads = new Uint8Array(mesh.nodes.ids.length);
    for (const { variables, connectivity, masterCount } of [...mesh.constraints, ...added]) {
      if (variables[0] !== variable) continue;
      connectivity.forEach((node, place) => {
        if (place % (masterCount + 1) === 0) follows[node]++;
        else leads[node] = 1;
      });
    }
    const node = follows.findIndex((count, index) => count + leads[index] > 1);
    if (node < 0) continue;
    refuse(
      `Node ${mesh.nodes.ids[node]} would follow one tie and take part in another.`,
      'Swap model_part and to, or join the parts and tie them once.',
    );
  }
}

export function addTie(mesh: Mesh, { path, space }: PartQuery, tie: Tie, carrier: string) {
  const nodes = nodesOfPart(mesh, path);
  const leaders = tie.to === undefined ? nodes.subarray(0, 1) : nodesOfPart(mesh, tie.to);
  const isLeader = maskOf(mesh.nodes.ids.length, leaders);
  const followers = nodes.filter((node) => !isLeader[node]);
  const first = { nodes: leaders, weights: Float64Array.of(1) };
  const find = tie.to === undefined ? () => first : leadersOf(mesh, followers, tie.to, space);
  const byCount = new Map<number, { links: IndexColumn; weights: NumberColumn }>();
  const tied = followers.filter((node) => {
    const found = find(node);
    if (!found) return false;
    const places = [...found.weights.keys()].filter(
      (at) => Math.abs(found.weights[at]) > NO_WEIGHT,
    );
    const sum = places.reduce((total, at) => total + found.weights[at], 0);
    const rows = byCount.get(places.length) ?? {
      links: new IndexColumn(),
      weights: new NumberColumn(),
    };
    byCount.set(places.length, rows);
    rows.links.push(node);
    for (const at of places) {
      rows.links.push(found.nodes[at]);
      rows.weights.push(found.weights[at] / sum);
    }
    return true;
  });
  if (tied.length === 0) {
    refuse(`${path} has no node of its own to tie.`, 'Tie parts that touch, and share no nodes.');
  }

  let nextId = highestId(mesh, 'constraints') + 1;
  const added = tie.variables.flatMap((variable) =>
    [...byCount].map(([masterCount, { links, weights }]): ConstraintBlock => {
      const ids = sequence(links.length / (masterCount + 1), nextId);
      nextId += ids.length;
      return {
        name: 'LinearMasterSlaveConstraint',
        variables: [variable],
        masterCount,
        ids,
        constants: new Float64Array(ids.length),
        weights: weights.toArray(),
        connectivity: links.toArray(),
      };
    }),
  );
  refuseHighId('constraints', nextId - 1);
  refuseChains(mesh, added);
  const constraints = sequence(tied.length * tie.variables.length, countOf(mesh, 'constraints'));
  const isTied = maskOf(mesh.nodes.ids.length, tied);
  const overridden = tie.supports.filter(
    (part) => hasPart(mesh, part) && nodesOfPart(mesh, part).some((node) => isTied[node]),
  );
  const loose = followers.length - tied.length;
  return {
    mesh: addToPart({ ...mesh, constraints: [...mesh.constraints, ...added] }, carrier, {
      constraints,
    }),
    carrier,
    notes: [`The mesh's part ${carrier} got ${constraints.length} constraints.`],
    warnings: [
      ...(loose > 0 ? [`${loose} nodes of ${path} do not touch ${tie.to}, and stay free.`] : []),
      ...overridden.map((part) => `Tied nodes follow the tie, not their support on ${part}.`),
    ],
  };
}
