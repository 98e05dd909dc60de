// Between what a condition's form holds and the arguments of add_boundary_condition.
import type { CaseCondition, Condition, Vector3 } from '../client/types';
import { formError } from '../shell/controls/form-dialog';
import {
  hasForm,
  KIND_FORMS,
  type FormKind,
  type KindForm,
  type QuantityPrompt,
} from './condition-kinds';
import { AXES, type Axis } from './direction-field';

export interface Draft {
  amount: string;
  direction: Vector3 | null;
  vector: string[];
  components: Axis[];
  ambient: string;
  /** The part to tie to, or empty. */
  to: string;
  isTimed: boolean;
  start: number;
  /** NaN is the end of the analysis. */
  end: number;
}

type Given = Partial<Condition>;

/** A vector load that has one component is that much along an axis. */
function loadOf({ value, modulus, direction }: Given) {
  if (!Array.isArray(value)) return { amount: modulus ?? value, direction };
  const axis = value.findIndex(Boolean);
  if (value.filter(Boolean).length === 1)
    return { amount: value[axis], direction: [0, 0, 0].with(axis, 1) };
  const numbers = value.map(Number);
  return numbers.some(Number.isNaN) ? {} : { amount: Math.hypot(...numbers), direction: numbers };
}

/** Undefined where a form could not show all that the condition holds. */
export function editableKindOf({ kind, arguments: given }: CaseCondition): FormKind | undefined {
  if (!given || !hasForm(kind)) return undefined;
  const form = KIND_FORMS[kind];
  if (form.vector) return Array.isArray(given.value) ? kind : undefined;
  if (form.components) return [given.value].flat().some(Boolean) ? undefined : kind;
  return form.amount && loadOf(given).amount === undefined ? undefined : kind;
}

export function draftOf(kind: FormKind, given: Given, axes: readonly Axis[]): Draft {
  const { amount, direction } = loadOf(given);
  const { value, interval: [start, end] = [0, 'End'] } = given;
  const vector = Array.isArray(value) ? value : null;
  const held = vector ? axes.filter((_, axis) => (vector[axis] ?? null) !== null) : null;
  return {
    amount: String(amount ?? KIND_FORMS[kind].amount?.initial ?? ''),
    direction: direction ? ([...direction, 0].slice(0, 3) as Vector3) : null,
    vector: AXES.map((_, axis) => String(vector?.[axis] ?? '')),
    components: given.components ?? held ?? (kind === 'tie' ? [...axes] : []),
    ambient: String(given.ambient_temperature ?? ''),
    to: given.to ?? '',
    isTimed: start !== 0 || end !== 'End',
    start,
    end: end === 'End' ? NaN : end,
  };
}

function required(label: string, text: string): string {
  if (text.trim() === '') throw formError(`${label} must be filled in.`);
  return text.trim();
}

function amountArguments({ direction }: KindForm, draft: Draft, amount?: QuantityPrompt): Given {
  if (!amount) return {};
  const value = required(amount.label, draft.amount);
  if (!direction) return { value };
  if (!draft.direction?.some(Boolean)) throw formError(`Choose the ${direction.toLowerCase()}.`);
  return { modulus: value, direction: draft.direction };
}

export function argumentsOf(kind: FormKind, draft: Draft, amount?: QuantityPrompt): Given {
  const form = KIND_FORMS[kind];
  const vector = draft.vector.map((text) => text.trim() || null);
  if (form.vector && vector.every((each) => each === null))
    throw formError('Fill in a direction at least.');
  if (form.components && draft.components.length === 0)
    throw formError('Tick a direction at least.');
  return {
    ...amountArguments(form, draft, amount),
    ...(form.vector && { value: vector }),
    ...(form.components && { components: draft.components }),
    ...(form.hasAmbient && { ambient_temperature: required('Ambient', draft.ambient) }),
    ...(kind === 'tie' && draft.to !== '' && { to: draft.to }),
    ...(draft.isTimed && { interval: [draft.start, Number.isNaN(draft.end) ? 'End' : draft.end] }),
  };
}
