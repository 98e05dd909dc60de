import { WorkbenchError } from '../../platform/errors';
import { concatenate, sortedUnique } from '../columns';
import { MAX_PART_DEPTH } from '../formats/mdpa/read-parts';
import { emptyPart, MEMBER_KINDS, type Mesh, type Part } from '../model';
import { partsByPath } from '../query/parts';
import { nodesOfMembers, type Members } from './members';
import { checkPartName } from './names';

export function withMembers(part: Part, members: Members): Part {
  const grown = { ...part };
  for (const kind of MEMBER_KINDS) {
    const added = members[kind];
    if (added?.length) grown[kind] = sortedUnique(concatenate([part[kind], added]));
  }
  return grown;
}

function addAlong(parts: Part[], [name, ...below]: string[], members: Members): Part[] {
  const existing = parts.find((part) => part.name === name);
  if (!existing) checkPartName(name);
  const grown = withMembers(existing ?? emptyPart(name), members);
  if (below.length > 0) grown.parts = addAlong(grown.parts, below, members);
  return existing ? parts.map((part) => (part === existing ? grown : part)) : [...parts, grown];
}

/**
 * Adds members, and the nodes that they stand on, to the part at a dotted path and to its
 * ancestors. Creates those that are missing.
 */
export function addToPart(mesh: Mesh, path: string, members: Members): Mesh {
  const names = path.split('.');
  if (names.length >= MAX_PART_DEPTH) {
    throw new WorkbenchError('InvalidName', `The part path has ${names.length} levels.`, {
      hint: `Use fewer than ${MAX_PART_DEPTH}.`,
    });
  }
  const nodes = nodesOfMembers(mesh, members);
  return { ...mesh, parts: addAlong(mesh.parts, names, { ...members, nodes }) };
}

export function hasPart(mesh: Mesh, path: string): boolean {
  return partsByPath(mesh.parts).some(([known]) => known === path);
}

export function addToOptionalPart(mesh: Mesh, path: string | null | undefined, members: Members) {
  if (typeof path !== 'string') return { mesh, notes: [] };
  const notes = hasPart(mesh, path) ? [] : [`The sub model part ${path} is new.`];
  return { mesh: addToPart(mesh, path, members), notes };
}

/** Without a replacement, the part is deleted. */
export function replacePart(mesh: Mesh, target: Part, replacement?: Part): Mesh {
  const within = (parts: Part[]): Part[] =>
    parts.flatMap((part) =>
      part === target ? (replacement ?? []) : { ...part, parts: within(part.parts) },
    );
  return { ...mesh, parts: within(mesh.parts) };
}
