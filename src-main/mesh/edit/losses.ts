import { SINGULAR, type MemberKind, type Mesh } from '../model';
import { membersOf, partsByPath } from '../query/parts';
import { CONNECTED_KINDS, countOf } from './members';

export const counted = (count: number, kind: MemberKind) =>
  `${count} ${count === 1 ? SINGULAR[kind] : kind}`;

function inventory(mesh: Mesh): Map<string, number> {
  const counts = new Map<string, number>();
  const add = (label: string, count: number) => counts.set(label, (counts.get(label) ?? 0) + count);
  for (const kind of CONNECTED_KINDS) add(kind, countOf(mesh, kind));
  for (const data of [mesh.nodalData, mesh.elementalData, mesh.conditionalData]) {
    for (const { variable, indices } of data) add(`rows of ${variable}`, indices.length);
  }
  for (const { cell, connectivity } of mesh.cad?.cells ?? []) {
    add('cells tied to the CAD model', connectivity.length / cell.nodeCount);
  }
  return counts;
}

/** A part that keeps its nodes still looks usable, though a load on it now does nothing. */
function hollowedParts(before: Mesh, after: Mesh): string[] {
  const earlier = new Map(partsByPath(before.parts));
  return partsByPath(after.parts).flatMap(([path, part]) => {
    const lost = CONNECTED_KINDS.filter(
      (kind) =>
        membersOf(part, kind).length === 0 && membersOf(earlier.get(path) ?? part, kind).length > 0,
    );
    return lost.length > 0 ? `${path} (no ${lost.join(' or ')})` : [];
  });
}

/** Notes on what an edit removed beyond the kind that it was asked to. */
export function describeLosses(
  before: Mesh,
  after: Mesh,
  { asked, lead = 'Also removed' }: { asked?: MemberKind; lead?: string } = {},
): string[] {
  const left = inventory(after);
  const losses = [...inventory(before)].flatMap(([label, count]) => {
    const lost = count - (left.get(label) ?? 0);
    return lost > 0 && label !== asked ? `${lost} of ${count} ${label}` : [];
  });
  const hollowed = hollowedParts(before, after);
  return [
    ...(losses.length > 0 ? [`${lead}: ${losses.join(', ')}.`] : []),
    ...(hollowed.length > 0 ? [`Parts that lost a whole kind: ${hollowed.join(', ')}.`] : []),
  ];
}
