import { concatenate, sequence, sortedUnique } from '../columns';
import { quote } from '../formats/quote';
import { emptyPart, type Part } from '../model';
import type { RawBlock } from '../raw-mesh';
import { cellCount } from './labelled-cells';

const WHOLE = 'domain';
const MAX_NAME_LENGTH = 100;

/** A block, and the index of its first cell among the elements or conditions. */
export interface PlacedBlock extends RawBlock {
  kind: 'elements' | 'conditions';
  first: number;
}

function nodesOf(blocks: RawBlock[], nodeCount: number): Uint32Array {
  const lists = blocks.map(({ connectivity }) => connectivity);
  if (lists.reduce((sum, { length }) => sum + length, 0) < nodeCount / 8) {
    return sortedUnique(concatenate(lists));
  }
  const isUsed = new Uint8Array(nodeCount);
  for (const list of lists) for (let i = 0; i < list.length; i++) isUsed[list[i]] = 1;
  return sequence(nodeCount).filter((node) => isUsed[node]);
}

function partOf(name: string, blocks: PlacedBlock[], nodeCount: number): Part {
  const members = (kind: PlacedBlock['kind']) =>
    concatenate(
      blocks
        .filter((block) => block.kind === kind)
        .map((block) => sequence(cellCount(block), block.first)),
    );
  const nodes = nodesOf(blocks, nodeCount);
  return {
    ...emptyPart(name),
    nodes,
    elements: members('elements'),
    conditions: members('conditions'),
  };
}

const contains = (all: Uint32Array, some: Uint32Array) =>
  sortedUnique(concatenate([all, some])).length === all.length;

function safeName(name: string): string {
  const word = name
    .normalize()
    .trim()
    .replace(/[^\p{L}\p{N}_+-]+/gu, '_')
    .slice(0, MAX_NAME_LENGTH);
  return /^(?:Begin|End|)$/.test(word) ? `${word}_part` : word;
}

/** Names that need no change come first, so that a changed one never takes their place. */
function renameSafely(parts: Part[], notes: string[]): void {
  const taken = new Set<string>();
  const others = parts.filter(({ name }) => {
    const isKept = safeName(name) === name && !taken.has(name);
    if (isKept) taken.add(name);
    return !isKept;
  });
  for (const part of others) {
    let name = safeName(part.name);
    for (let copy = 2; taken.has(name); copy++) name = `${safeName(part.name)}_${copy}`;
    notes.push(`The group ${quote(part.name)} is the part ${name}, a name that Kratos can take.`);
    taken.add((part.name = name));
  }
  for (const part of parts) renameSafely(part.parts, notes);
}

/** A group `a.b` goes inside `a`, unless that would add members to `a`. */
function nest(parts: Part[]): Part[] {
  const byPath = new Map(parts.map((part) => [part.name, part]));
  return parts.filter((part) => {
    const dot = part.name.lastIndexOf('.');
    const parent = dot > 0 ? byPath.get(part.name.slice(0, dot)) : undefined;
    const kinds = ['nodes', 'elements', 'conditions'] as const;
    if (!parent || !kinds.every((kind) => contains(parent[kind], part[kind]))) return true;
    part.name = part.name.slice(dot + 1);
    parent.parts.push(part);
    return false;
  });
}

function blocksByGroup(blocks: PlacedBlock[]): Map<string, PlacedBlock[]> {
  const groups = new Map<string, PlacedBlock[]>();
  for (const block of blocks) {
    for (const name of new Set(block.groups)) {
      const members = groups.get(name) ?? [];
      members.push(block);
      groups.set(name, members);
    }
  }
  return groups;
}

/** A part for each group of cells or nodes, and one for all the elements. */
export function partsOfGroups(
  blocks: PlacedBlock[],
  nodeSets: Map<string, Uint32Array>,
  nodeCount: number,
) {
  const notes: string[] = [];
  const ofCells = new Map<string, Part>();
  for (const [name, members] of blocksByGroup(blocks)) {
    ofCells.set(name, partOf(name, members, nodeCount));
    const dimensions = [...new Set(members.map(({ cell }) => cell.dimension))];
    if (dimensions.length === 1) continue;
    notes.push(
      `The groups named ${quote(name)} in dimensions ${dimensions.join(' and ')} form one part, so a support on it holds the nodes of them all.`,
    );
  }
  const parts = [...ofCells.values()];
  for (const [name, listed] of nodeSets) {
    const nodes = sortedUnique(listed);
    const twin = ofCells.get(name)?.nodes;
    if (twin?.length === nodes.length && contains(twin, nodes)) continue;
    if (nodes.length === 0) notes.push(`The set ${quote(name)} is empty, so it gives no part.`);
    else parts.push({ ...emptyPart(twin ? `${name}_nodes` : name), nodes });
    if (twin && nodes.length > 0) {
      notes.push(`The node set ${quote(name)} is ${name}_nodes, since other cells have its name.`);
    }
  }
  const roots = nest(parts);
  renameSafely(roots, notes);
  const elements = blocks.filter(({ kind }) => kind === 'elements');
  const whole = roots.find(({ name }) => name === WHOLE);
  if (!whole) roots.unshift(partOf(WHOLE, elements, nodeCount));
  else if (whole.elements.length < elements.reduce((sum, block) => sum + cellCount(block), 0)) {
    notes.push(`The file's own group ${WHOLE} does not hold every element.`);
  }
  return { parts: roots, notes };
}
