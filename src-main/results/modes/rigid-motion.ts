import type { Cells } from '../../mesh/cells';
import { sequence } from '../../mesh/columns';

/** The nodes of each connected body. */
export function bodiesOf({ offsets, connectivity }: Cells, nodeCount: number): Uint32Array[] {
  const roots = sequence(nodeCount);
  const rootOf = (start: number) => {
    let node = start;
    while (roots[node] !== node) node = roots[node] = roots[roots[node]];
    return node;
  };
  for (let cell = 0; cell + 1 < offsets.length; cell++) {
    const root = rootOf(connectivity[offsets[cell]]);
    for (let i = offsets[cell] + 1; i < offsets[cell + 1]; i++)
      roots[rootOf(connectivity[i])] = root;
  }
  const bodies = new Map<number, number[]>();
  for (let node = 0; node < nodeCount; node++) {
    const body = bodies.get(rootOf(node)) ?? [];
    bodies.set(rootOf(node), body);
    body.push(node);
  }
  return [...bodies.values()].map((nodes) => Uint32Array.from(nodes));
}

function centred(values: Float64Array, nodes: Uint32Array): Float64Array {
  const own = new Float64Array(3 * nodes.length);
  for (let axis = 0; axis < 3; axis++) {
    const mean = nodes.reduce((sum, node) => sum + values[3 * node + axis], 0) / nodes.length;
    nodes.forEach((node, i) => (own[3 * i + axis] = values[3 * node + axis] - mean));
  }
  return own;
}

export function inner(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

function removeShareOf(motion: Float64Array, from: Float64Array): void {
  const share = inner(motion, from) / inner(motion, motion);
  for (let i = 0; i < from.length; i++) from[i] -= share * motion[i];
}

/** The sum of squares of what is left of a body's displacement without its rigid motion. */
export function deformationOf(
  xyz: Float64Array,
  displacement: Float64Array,
  nodes: Uint32Array,
): number {
  const arms = centred(xyz, nodes);
  const rest = centred(displacement, nodes);
  const turns: Float64Array[] = [];
  for (let axis = 0; axis < 3; axis++) {
    const [next, last] = [(axis + 1) % 3, (axis + 2) % 3];
    const turn = new Float64Array(arms.length);
    for (let at = 0; at < arms.length; at += 3) {
      turn[at + next] = -arms[at + last];
      turn[at + last] = arms[at + next];
    }
    for (const earlier of turns) removeShareOf(earlier, turn);
    // A straight bar does not move when it turns about itself.
    if (inner(turn, turn) <= 1e-20 * inner(arms, arms)) continue;
    turns.push(turn);
    removeShareOf(turn, rest);
  }
  return inner(rest, rest);
}

/** The same for the rotations of nodes that stay in place. */
export function twistOf(rotation: Float64Array, nodes: Uint32Array): number {
  const rest = centred(rotation, nodes);
  return inner(rest, rest);
}
