import {
  Anchor,
  ArrowDownToLine,
  BrickWall,
  Link,
  LogIn,
  LogOut,
  SlidersHorizontal,
  Thermometer,
  Timer,
} from 'lucide-react';
import type { CaseCondition, CaseDescription, ErrorDescription } from '../../client/types';
import { editableKindOf } from '../../setup/condition-draft';
import { formatValue, labelOf, titleOf } from '../../setup/condition-label';
import { removeCondition } from '../../setup/setup-actions';
import type { CaseMesh } from '../../stores/case';
import { conditionRowId, openForm } from '../../stores/setup';
import { attempt } from '../../stores/toasts';
import { unitOf } from '../../viewer/units';
import { findPartKey } from './mesh-nodes';
import { processNodes, statusAt } from './setup-nodes';
import { toProperties, type Property, type TreeNode } from './tree-node';

const ROLE_ICONS = {
  support: Anchor,
  load: ArrowDownToLine,
  tie: Link,
  heat: Thermometer,
  inlet: LogIn,
  outlet: LogOut,
  wall: BrickWall,
  initial: Timer,
};
const VALUE_NAMES: Record<string, string> = {
  value: 'Value',
  modulus: 'Value',
  ambient: 'Ambient',
  x: 'X',
  y: 'Y',
  z: 'Z',
};
const STALE = {
  tone: 'warning',
  label: 'The mesh or thickness has changed since this was worked out. Edit and save it.',
} as const;

function propertiesOf(condition: CaseCondition, description: CaseDescription): Property[] {
  const { model_part, stage, values, fixed, resultant, interval, arguments: given } = condition;
  const isAtRest = fixed.length > 0 && values.every(({ value }) => value === 0);
  const unit = unitOf('FORCE', description);
  const largest = Math.max(...(resultant ?? []).map(Math.abs));
  const forces = resultant?.map((value) =>
    formatValue({ value: Math.abs(value) < 1e-9 * largest ? 0 : value, unit }),
  );
  return [
    ...toProperties({ Type: titleOf(condition), Part: model_part, Stage: stage }),
    ...(isAtRest ? [] : values).map((each): Property => [
      VALUE_NAMES[each.name] ?? each.name,
      formatValue(each),
    ]),
    ...toProperties({
      Direction: given?.direction,
      Holds: fixed.join(', ') || null,
      'Moves with': given?.to,
      Resultant: forces?.join(', '),
      Interval: interval[0] === 0 && interval[1] === 'End' ? null : interval,
    }),
  ];
}

function conditionNode(
  condition: CaseCondition,
  description: CaseDescription,
  meshes: CaseMesh[],
): TreeNode {
  const kind = editableKindOf(condition);
  return {
    id: conditionRowId(condition),
    label: labelOf(condition),
    detail: condition.stage ?? undefined,
    icon: ROLE_ICONS[condition.role],
    place: condition,
    status: condition.stale
      ? STALE
      : condition.pointers
          .map((pointer) => statusAt(description.problems, { ...condition, pointer }))
          .find(Boolean),
    highlights: findPartKey(meshes, condition.model_part),
    properties: propertiesOf(condition, description),
    onEdit: kind && (() => openForm({ name: 'condition', kind, edited: condition })),
    onRemove: () => attempt(removeCondition(condition)),
  };
}

/** Processes that are no known condition are listed as they stand in the file. */
export function conditionGroup(
  description: CaseDescription,
  meshes: CaseMesh[],
  conditions: CaseCondition[] | null,
  error: ErrorDescription | null,
): TreeNode {
  const group = {
    id: 'conditions',
    label: 'Conditions',
    icon: SlidersHorizontal,
    adds: 'condition',
  } as const;
  if (!conditions) return { ...group, detail: 'reading…' };
  const others = processNodes(
    description,
    meshes,
    ({ role, file, pointer }) =>
      role !== 'output' &&
      !conditions.some((each) => each.file === file && each.pointers.includes(pointer)),
  );
  return {
    ...group,
    status: error ? { tone: 'warning', label: error.message } : undefined,
    children: [...conditions.map((each) => conditionNode(each, description, meshes)), ...others],
  };
}
