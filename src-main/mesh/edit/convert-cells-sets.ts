// What the nodes that a conversion adds belong to, and the values that they get.
import { concatenate, IndexColumn, NumberColumn, sequence } from '../columns';
import type { DataBlock, Mesh, Part } from '../model';
import { membersOf } from '../query/parts';
import type { Stencils } from './convert-cells-nodes';
import { takeDataRows, valueStarts } from './data-rows';
import { isLumped } from './lineage';
import { nodesOfMembers, type Members } from './members';
import { joinRows, maskOf, rowsWhere } from './rows';

/** Variables that hold whole numbers or truth values, which Kratos cannot read as fractions. */
const DISCRETE = /^IS_|(?:INDEX|_ID|COLOR)$/;

export class NewNodes {
  readonly count: number;
  private boundary?: Uint8Array;

  /** `findBoundary` lists the nodes, old and new, on the free sides of the elements. */
  constructor(
    private readonly oldCount: number,
    private readonly stencils: Stencils,
    private readonly findBoundary: () => Uint32Array,
  ) {
    this.count = stencils.starts.length - 1;
  }

  /** Adds to `target` a new node's value, from those at the old nodes. */
  interpolate(target: NumberColumn, node: number, valueAt: (source: number) => number): void {
    const { starts, sources, weights } = this.stencils;
    const first = starts[node - this.oldCount];
    // Summing differences keeps a constant exactly.
    const base = valueAt(sources[first]);
    let change = 0;
    for (let i = first + 1; i < starts[node - this.oldCount + 1]; i++) {
      change += weights[i] * (valueAt(sources[i]) - base);
    }
    target.push(base + change);
  }

  coordinates(old: Float64Array): Float64Array {
    const added = new NumberColumn(3 * this.count);
    const axes = [0, 1, 2].map((axis) => (source: number) => old[3 * source + axis]);
    for (let node = this.oldCount; node < this.oldCount + this.count; node++) {
      for (const valueAt of axes) this.interpolate(added, node, valueAt);
    }
    return joinRows(old, added.toArray());
  }

  sourcesOf(node: number): Uint32Array {
    const { starts, sources } = this.stencils;
    return sources.subarray(starts[node - this.oldCount], starts[node - this.oldCount + 1]);
  }

  /** The new nodes that come from members alone. */
  among(members: Uint32Array): Uint32Array {
    const { starts, sources } = this.stencils;
    const isMember = maskOf(this.oldCount, members);
    const rows = rowsWhere(members.length > 0 ? this.count : 0, (row) => {
      for (let i = starts[row]; i < starts[row + 1]; i++) if (!isMember[sources[i]]) return false;
      return true;
    });
    return rows.map((row) => this.oldCount + row);
  }

  /** Those of `among` that a bare list of nodes means: a list on the boundary stays on it. */
  between(members: Uint32Array): Uint32Array {
    const candidates = this.among(members);
    if (candidates.length === 0 || !maskOf(this.oldCount, members).includes(0)) return candidates;
    const boundary = (this.boundary ??= maskOf(this.oldCount + this.count, this.findBoundary()));
    const isOnBoundary = (node: number) => boundary[node] === 1;
    return members.every(isOnBoundary) ? candidates.filter(isOnBoundary) : candidates;
  }
}

/** A list's cells say which new nodes it gains; only its nodes that are in none are guessed from. */
function gained(mesh: Mesh, added: NewNodes, nodes: Uint32Array, cells: Members) {
  const isInCell = maskOf(mesh.nodes.ids.length, nodesOfMembers(mesh, cells));
  const certain = added.among(nodes).filter((node) => isInCell[node]);
  const isLoose = (node: number) => !isInCell[node];
  const guessed = nodes.some(isLoose)
    ? added.between(nodes).filter((node) => isLoose(node) && added.sourcesOf(node).some(isLoose))
    : new Uint32Array();
  return { nodes: concatenate([nodes, concatenate([certain, guessed]).toSorted()]), guessed };
}

function grownData(block: DataBlock, added: NewNodes, nodeCount: number): DataBlock {
  const { indices, sizes, values, isFlag } = block;
  const nodes = added.between(indices);
  if (isFlag) return { ...block, indices: joinRows(indices, nodes) };
  const rowOf = new Uint32Array(nodeCount);
  indices.forEach((node, row) => (rowOf[node] = row));
  const isFixed = maskOf(nodeCount, added.between(indices.filter((_, row) => block.fixed[row])));
  const starts = valueStarts(block);
  const isDiscrete = DISCRETE.test(block.variable);
  const grown = { nodes: new IndexColumn(), models: new IndexColumn(), values: new NumberColumn() };
  for (const node of nodes) {
    const rows = added.sourcesOf(node).map((source) => rowOf[source]);
    const [model] = rows;
    const isAlike = (row: number) =>
      sizes[2 * row] === sizes[2 * model] && sizes[2 * row + 1] === sizes[2 * model + 1];
    if (!rows.every(isAlike)) continue;
    grown.nodes.push(node);
    grown.models.push(model);
    for (let k = 0; k < starts[model + 1] - starts[model]; k++) {
      const valueAt = (source: number) => values[starts[isDiscrete ? model : rowOf[source]] + k];
      added.interpolate(grown.values, node, valueAt);
    }
  }
  return {
    ...takeDataRows(block, joinRows(sequence(indices.length), grown.models.toArray())),
    indices: joinRows(indices, grown.nodes.toArray()),
    fixed: joinRows(
      block.fixed,
      grown.nodes.toArray().map((node) => isFixed[node]),
    ),
    values: joinRows(values, grown.values.toArray()),
  };
}

/** Gives the new nodes to the parts and nodal data of a mesh whose cells use them already. */
export function shareNewNodes(mesh: Mesh, added: NewNodes, notes: Set<string>): Mesh {
  if (added.count === 0) return mesh;
  const guesses: string[] = [];
  const grow = (part: Part, path: string): Part => {
    const { nodes, guessed } = gained(mesh, added, part.nodes, {
      elements: membersOf(part, 'elements'),
      conditions: membersOf(part, 'conditions'),
      geometries: membersOf(part, 'geometries'),
    });
    if (guessed.length > 0) guesses.push(`${path} (${guessed.length})`);
    return { ...part, nodes, parts: part.parts.map((one) => grow(one, `${path}.${one.name}`)) };
  };
  const parts = mesh.parts.map((part) => grow(part, part.name));
  if (guesses.length > 0) {
    notes.add(
      `These parts list bare nodes, and gained the new nodes between them: ${guesses.join(', ')}. Check any that is meant as separate points.`,
    );
  }
  const nodalData = mesh.nodalData.map((block) => {
    if (!isLumped(block.variable)) return grownData(block, added, mesh.nodes.ids.length);
    notes.add(`${block.variable} stays on the old nodes, so that its total is unchanged.`);
    return block;
  });
  const legacyMeshes = mesh.legacyMeshes.map((legacy) => {
    const { elements, conditions } = legacy;
    return { ...legacy, nodes: gained(mesh, added, legacy.nodes, { elements, conditions }).nodes };
  });
  return { ...mesh, parts, nodalData, legacyMeshes };
}
