import { MEMBER_KINDS, type Mesh, type Part } from '../model';
import { findPart, partsByPath } from '../query/parts';
import { refuseEmptySelection } from '../select/choose';
import { keepOnly } from './keep';
import { describeLosses } from './losses';
import { allMembersOf, withIncluded, type IncludedKinds } from './part-edits';
import { hasPart } from './parts';

function withoutEmpty(parts: Part[]): Part[] {
  return parts
    .map((part) => ({ ...part, parts: withoutEmpty(part.parts) }))
    .filter((part) => part.parts.length > 0 || MEMBER_KINDS.some((kind) => part[kind].length > 0));
}

interface Extraction {
  sub_model_part: string;
  include?: IncludedKinds;
}

/** The part's members, the constraints between its nodes, and what other parts hold of those. */
export function extractPart(mesh: Mesh, { sub_model_part: path, include }: Extraction) {
  const members = withIncluded(mesh, allMembersOf(findPart(mesh, path)), include);
  if (!members.nodes?.length) refuseEmptySelection('nodes', `${path} is empty. Name another part.`);
  const kept = keepOnly(mesh, { ...members, constraints: undefined });
  const extracted = { ...kept, parts: withoutEmpty(kept.parts) };
  const notes = describeLosses(mesh, extracted, { lead: 'Left out' });
  const gone = partsByPath(mesh.parts)
    .map(([other]) => other)
    .filter((other) => !hasPart(extracted, other));
  if (gone.length > 0)
    notes.push(`Parts with nothing in ${path} are left out: ${gone.join(', ')}.`);
  return { mesh: extracted, result: { extracted: path }, notes };
}
