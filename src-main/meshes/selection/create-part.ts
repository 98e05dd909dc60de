import { concatenate } from '../../mesh/columns';
import { addToPart } from '../../mesh/edit/parts';
import type { Mesh } from '../../mesh/model';
import { findPart, membersOf, partsByPath } from '../../mesh/query/parts';
import { WorkbenchError } from '../../platform/errors';
import { placeConditions } from './conditions';
import { measureOf } from './describe';
import { nodesOfSelection, resolveSelection } from './resolve';
import type { SelectionQuery } from './schema';

export interface PartOptions extends SelectionQuery {
  name: string;
  extend: boolean;
  conditions: boolean;
  conditionName?: string | null;
}

const NONE = new Uint32Array();

function notesOnReuse(mesh: Mesh, name: string, reused: Uint32Array, inward: number): string[] {
  const isReused = new Set(reused);
  const sharers = partsByPath(mesh.parts)
    .filter(([path]) => !`${name}.`.startsWith(`${path}.`))
    .filter(([, part]) => part.conditions.some((condition) => isReused.has(condition)))
    .map(([path]) => path);
  const notes = [
    sharers.length > 0 &&
      `${name} shares conditions with ${sharers.join(', ')}. If two processes set the same variable on those, the later value replaces the earlier.`,
    inward > 0 &&
      `${inward} of the conditions that were there face inward, so a pressure on them acts the other way.`,
  ];
  return notes.filter((note) => note !== false);
}

export function createPartFromSelection(mesh: Mesh, options: PartOptions) {
  const { name, kind } = options;
  const existing = new Map(partsByPath(mesh.parts)).get(name);
  if (existing && !options.extend) {
    throw new WorkbenchError('PartExists', `The mesh already has a part ${name}.`, {
      status: 409,
      hint: 'Choose another name, or set extend to add to it.',
    });
  }
  const selected = resolveSelection(mesh, options);
  if (selected.members.length === 0) {
    throw new WorkbenchError('EmptySelection', `The selection holds no ${kind}.`, {
      hint: 'mdpa_select shows what a selection holds.',
    });
  }
  const held = new Set(existing ? membersOf(existing, 'conditions') : []);
  const placed =
    options.conditions && kind !== 'elements'
      ? placeConditions(mesh, selected, held, options.conditionName)
      : { mesh, created: NONE, reused: NONE, types: [], inward: 0 };
  const edited = addToPart(placed.mesh, name, {
    nodes: nodesOfSelection(selected),
    elements: kind === 'elements' ? selected.members : NONE,
    conditions: concatenate([placed.reused, placed.created]),
  });
  const part = findPart(edited, name);
  const result = {
    part: name,
    kind,
    selected: selected.members.length,
    measure: measureOf(mesh, selected),
    nodes: membersOf(part, 'nodes').length,
    elements: membersOf(part, 'elements').length,
    conditions: membersOf(part, 'conditions').length,
    conditions_created: placed.created.length,
    conditions_reused: placed.reused.length,
    condition_types: placed.types,
  };
  return { mesh: edited, result, notes: notesOnReuse(mesh, name, placed.reused, placed.inward) };
}
