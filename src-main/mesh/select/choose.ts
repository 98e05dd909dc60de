// What an edit works on. Unlike a query, it refuses a choice of nothing.
import { WorkbenchError } from '../../platform/errors';
import { sortedUnique } from '../columns';
import { indicesOfIds } from '../edit/members';
import { requireOne } from '../edit/refuse';
import type { EntityKind, MemberKind, Mesh } from '../model';
import { boundsOf } from '../query/bounds';
import { findPart, membersOf } from '../query/parts';
import { selectNodes, type Selector } from './selector';

export const PLURAL = {
  element: 'elements',
  condition: 'conditions',
  geometry: 'geometries',
} as const satisfies Record<string, EntityKind>;

export interface NodeChoice {
  node_ids?: number[] | null;
  selector?: Selector | null;
}

export interface EntityChoice {
  kind: keyof typeof PLURAL;
  ids?: number[] | null;
  sub_model_part?: string | null;
}

export function refuseEmptySelection(what: MemberKind | 'members', hint: string): never {
  const message = `The selection holds no ${what}, so nothing was changed.`;
  throw new WorkbenchError('EmptySelection', message, { hint });
}

export function chooseNodes(mesh: Mesh, { node_ids, selector }: NodeChoice): Uint32Array {
  requireOne({ node_ids, selector });
  const nodes = selectNodes(mesh, selector ?? { ids: node_ids });
  if (nodes.length > 0) return nodes;
  const { min, max } = boundsOf(mesh.nodes.coordinates);
  const span = `The mesh spans (${min.join(', ')}) to (${max.join(', ')}).`;
  return refuseEmptySelection('nodes', `${span} Try the selector with mdpa_select_nodes.`);
}

export function chooseEntities(mesh: Mesh, choice: EntityChoice): Uint32Array {
  const { ids, sub_model_part } = choice;
  const kind = PLURAL[choice.kind];
  requireOne({ ids, sub_model_part });
  const chosen =
    typeof sub_model_part === 'string'
      ? membersOf(findPart(mesh, sub_model_part), kind)
      : sortedUnique(indicesOfIds(mesh, kind, ids ?? []));
  if (chosen.length > 0) return chosen;
  return refuseEmptySelection(kind, 'mdpa_inspect shows what each part holds.');
}
