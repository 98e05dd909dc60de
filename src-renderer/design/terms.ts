// A session's inputs and outputs, as the panel shows them.
import type { SessionStatus } from '../client/types';
import { formatNumber, withUnit } from '../shell/format';
import { isOptimizing, isSound } from '../stores/session-facts';
import { prettyUnit } from '../viewer/units';

type Terms = SessionStatus['interface']['inputs'];

export interface Term {
  name: string;
  kind: string;
  /** Null until it is solved for, and for an array. */
  value: number | null;
  unit: string;
  isUnitKnown: boolean;
  /** Of an array: one row for each node. */
  nodes: number | null;
  min?: number;
  max?: number;
}

export function termsOf(terms: Terms): Term[] {
  return Object.entries(terms).map(([name, { kind, shape, value, unit, min, max }]) => ({
    name,
    kind,
    value: typeof value === 'number' ? value : null,
    unit: prettyUnit(unit ?? ''),
    isUnitKnown: unit !== null,
    nodes: shape.at(0) ?? null,
    min,
    max,
  }));
}

export function scalarsOf(terms: Terms): Term[] {
  return termsOf(terms).filter(({ nodes }) => nodes === null);
}

export function namedOptions(terms: { name: string }[]) {
  return terms.map(({ name }) => ({ id: name, label: name }));
}

export function formatQuantity(value: number, unit: string, digits = 6): string {
  return withUnit(formatNumber(value, digits), unit);
}

export function formatPercent(share: number): string {
  return `${formatNumber(100 * share, 2)} %`;
}

/** Empty if the input's unit is unknown, which null stands for. */
export function derivativeUnit(output: string, input: string | null): string {
  if (input === null) return '';
  if (!input) return output;
  return output && `${output} per ${input}`;
}

/** Nothing else is driving the solver. */
export function canEvaluate(session: SessionStatus): boolean {
  return isSound(session) && !session.advancing && !isOptimizing(session);
}
