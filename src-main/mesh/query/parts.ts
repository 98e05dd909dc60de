import { WorkbenchError } from '../../platform/errors';
import { alternativesHint } from '../../platform/suggest';
import { concatenate, sortedUnique } from '../columns';
import type { MemberKind, Mesh, Part } from '../model';

/** Every part at any depth, parents first, by its dotted path without the root. */
export function partsByPath(parts: readonly Part[], prefix = ''): [path: string, part: Part][] {
  return parts.flatMap((part): [string, Part][] => [
    [prefix + part.name, part],
    ...partsByPath(part.parts, `${prefix}${part.name}.`),
  ]);
}

export function findPart(mesh: Mesh, path: string): Part {
  const parts = new Map(partsByPath(mesh.parts));
  const part = parts.get(path);
  if (part) return part;
  throw new WorkbenchError('UnknownSubModelPart', `The mesh has no sub model part ${path}.`, {
    status: 404,
    hint: alternativesHint(path, [...parts.keys()], 'sub model parts (written without the root)'),
  });
}

/** Ascending indices of what the part holds in Kratos: its own lists and its children's. */
export function membersOf(part: Part, kind: MemberKind): Uint32Array {
  const ofChildren = part.parts.map((child) => membersOf(child, kind));
  return sortedUnique(concatenate([part[kind], ...ofChildren]));
}
