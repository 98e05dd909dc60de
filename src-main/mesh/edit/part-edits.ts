import { concatenate } from '../columns';
import { MEMBER_KINDS, type MemberKind, type Mesh, type Part } from '../model';
import { findPart, membersOf, partsByPath } from '../query/parts';
import { chooseNodes, PLURAL, refuseEmptySelection, type NodeChoice } from '../select/choose';
import { counted, describeLosses } from './losses';
import { allExcept, CONNECTED_KINDS, countOf, indicesOfIds } from './members';
import { membersWithin, nodesOfMembers, type Members } from './members';
import { checkPartName } from './names';
import { addToPart, hasPart, replacePart } from './parts';
import { refuseEdit, refuseUnused } from './refuse';
import { maskOf } from './rows';

const NONE = new Uint32Array();

interface MemberChoice extends NodeChoice {
  element_ids?: number[] | null;
  condition_ids?: number[] | null;
  geometry_ids?: number[] | null;
}

export type IncludedKinds = (keyof typeof PLURAL)[] | null;

function chooseMembers(mesh: Mesh, choice: MemberChoice): Members {
  return {
    nodes: choice.node_ids?.length || choice.selector ? chooseNodes(mesh, choice) : NONE,
    elements: indicesOfIds(mesh, 'elements', choice.element_ids ?? []),
    conditions: indicesOfIds(mesh, 'conditions', choice.condition_ids ?? []),
    geometries: indicesOfIds(mesh, 'geometries', choice.geometry_ids ?? []),
  };
}

function requireMembers(members: Members): Members {
  if (Object.values(members).some((indices) => indices.length > 0)) return members;
  const hint = 'Give node_ids, selector, element_ids, condition_ids or geometry_ids.';
  return refuseEmptySelection('members', hint);
}

export function allMembersOf(part: Part): Members {
  return Object.fromEntries(MEMBER_KINDS.map((kind) => [kind, membersOf(part, kind)]));
}

/** The members with their nodes, and all of the included kinds that stand on those nodes alone. */
export function withIncluded(mesh: Mesh, members: Members, include?: IncludedKinds): Members {
  const nodes = nodesOfMembers(mesh, members);
  const included = (include ?? []).map((kind) => PLURAL[kind]);
  const within = included.map((kind) => [kind, membersWithin(mesh, kind, nodes)]);
  return { ...members, nodes, ...Object.fromEntries(within) };
}

function countMembers(count: (kind: MemberKind) => number) {
  const [nodes, elements, conditions, geometries, constraints] = MEMBER_KINDS.map(count);
  return { nodes, elements, conditions, geometries, constraints };
}

const parentOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf('.')));

function refuseExisting(mesh: Mesh, path: string, hint: string): void {
  if (hasPart(mesh, path)) refuseEdit(`The sub model part ${path} already exists.`, hint);
}

interface NewPart extends MemberChoice {
  name: string;
  include?: IncludedKinds;
  exist_ok: boolean;
}

export function createPart(mesh: Mesh, { name, include, exist_ok, ...choice }: NewPart) {
  if (!exist_ok) refuseExisting(mesh, name, 'Pass exist_ok: true to add to it.');
  if (parentOf(name)) findPart(mesh, parentOf(name));
  const chosen = chooseMembers(mesh, choice);
  const { node_ids, selector, element_ids, condition_ids, geometry_ids } = choice;
  if (node_ids || selector || element_ids || condition_ids || geometry_ids) requireMembers(chosen);
  const seeded = addToPart(mesh, name, chosen);
  const members = withIncluded(seeded, allMembersOf(findPart(seeded, name)), include);
  const grown = addToPart(seeded, name, members);
  const counts = countMembers((kind) => membersOf(findPart(grown, name), kind).length);
  const notes = (include ?? [])
    .filter((kind) => counts[PLURAL[kind]] === 0)
    .map((kind) => `No ${kind} has all its nodes in ${name}.`);
  return { mesh: grown, result: { part: name, ...counts }, notes };
}

/** A file may list members in a child alone. Its ancestors are to keep them when it loses them. */
function listInAncestors(mesh: Mesh, path: string): Mesh {
  const members = allMembersOf(findPart(mesh, path));
  return parentOf(path) ? addToPart(mesh, parentOf(path), members) : mesh;
}

function removeMembers(mesh: Mesh, path: string, members: Members) {
  const otherNodes = allExcept(mesh, 'nodes', members.nodes ?? NONE);
  const leaving: Members = { nodes: members.nodes };
  for (const kind of CONNECTED_KINDS) {
    const uprooted = allExcept(mesh, kind, membersWithin(mesh, kind, otherNodes));
    leaving[kind] = concatenate([members[kind] ?? NONE, uprooted]);
  }
  const without = (part: Part): Part => {
    const left = { ...part, parts: part.parts.map(without) };
    for (const kind of MEMBER_KINDS) {
      const leaves = maskOf(countOf(mesh, kind), leaving[kind] ?? NONE);
      left[kind] = part[kind].filter((index) => !leaves[index]);
    }
    return left;
  };
  const part = findPart(mesh, path);
  const left = without(part);
  const counts = countMembers(
    (kind) => membersOf(part, kind).length - membersOf(left, kind).length,
  );
  const removed = MEMBER_KINDS.filter((kind) => counts[kind] > 0);
  if (removed.length === 0) refuseEmptySelection('members', `None of it is in ${path}.`);
  const edited = replacePart(mesh, part, left);
  const unasked = removed
    .filter((kind) => counts[kind] > (members[kind]?.length ?? 0))
    .map(
      (kind) => `${counted(counts[kind], kind)} left ${path}, with the nodes that they stand on.`,
    );
  const notes = [...unasked, ...describeLosses(mesh, edited)];
  return { mesh: edited, result: { removed_from: path, ...counts }, notes };
}

export function renameReminder(from: string, to: string): string {
  return `Parameters and materials that name ${from} must now name ${to}.`;
}

function renamePart(mesh: Mesh, path: string, wanted: string) {
  const part = findPart(mesh, path);
  const prefix = path.slice(0, -part.name.length);
  const name = wanted.startsWith(prefix) ? wanted.slice(prefix.length) : wanted;
  checkPartName(name);
  refuseExisting(mesh, prefix + name, 'Choose another name.');
  const notes = [renameReminder(path, prefix + name)];
  return { mesh: replacePart(mesh, part, { ...part, name }), result: { renamed_to: name }, notes };
}

function deletePart(mesh: Mesh, path: string) {
  const part = findPart(mesh, path);
  const children = partsByPath(part.parts, `${path}.`).map(([child]) => child);
  const notes = children.length > 0 ? [`Also removed: ${children.join(', ')}.`] : [];
  return { mesh: replacePart(mesh, part), result: { deleted: path }, notes };
}

interface PartEdit extends MemberChoice {
  name: string;
  action: 'add' | 'remove' | 'rename' | 'delete';
  new_name?: string | null;
}

/** What was added or removed, or what became of the part. */
type PartOutcome = Partial<
  Record<MemberKind, number> & Record<'removed_from' | 'renamed_to' | 'deleted', string>
>;

export function editPart(
  mesh: Mesh,
  { name, action, new_name, ...choice }: PartEdit,
): { mesh: Mesh; result: PartOutcome; notes: string[] } {
  const part = findPart(mesh, name);
  if (action !== 'rename') refuseUnused(action, { new_name });
  if (action === 'rename' || action === 'delete') {
    refuseUnused(action, choice);
    if (action === 'delete') return deletePart(listInAncestors(mesh, name), name);
    return renamePart(mesh, name, new_name ?? refuseEdit('rename needs new_name.', 'Give it.'));
  }
  const members = requireMembers(chooseMembers(mesh, choice));
  if (action === 'remove') return removeMembers(listInAncestors(mesh, name), name, members);
  const grown = addToPart(mesh, name, members);
  const result = countMembers(
    (kind) => membersOf(findPart(grown, name), kind).length - membersOf(part, kind).length,
  );
  return { mesh: grown, result, notes: [] };
}
