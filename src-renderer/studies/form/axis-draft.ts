import { call } from '../../client/call';
import type { CaseDescription } from '../../client/types';
import { isNumber } from '../../shell/controls/number-input';
import { variableAt } from '../axes';
import type { CaseValue } from './case-values';
import { checkRange, splitNumbers, splitSettings, spread, tidy, type Scale } from './value-lists';

export const MOST_VARIANTS = 10_000;

export interface AxisDraft {
  target: CaseValue;
  /** A range has one of the two scales. */
  spacing: 'list' | Scale;
  list: string;
  from: string;
  to: string;
  count: string;
}

/** Suggests values about the present one. */
export function newAxis(target: CaseValue): AxisDraft {
  const { value } = target;
  if (typeof value !== 'number') {
    const list = typeof value === 'boolean' ? 'true, false' : JSON.stringify(value);
    return { target, spacing: 'list', list, from: '', to: '', count: '' };
  }
  const around = value === 0 ? [0, 0.5, 1] : [0.5, 1, 1.5].map((factor) => tidy(factor * value));
  const [from, middle, to] = around.map(formatTyped);
  return { target, spacing: 'linear', list: `${from}, ${middle}, ${to}`, from, to, count: '5' };
}

function formatTyped(value: number): string {
  return Math.abs(value) < 1e6 ? String(value) : value.toExponential().replace('e+', 'e');
}

/** In the case's units. */
export async function readQuantity(text: string, variable: string | null, caseDir: string) {
  const typed = text.trim();
  if (isNumber(typed)) return Number(typed);
  const reply =
    variable && typed
      ? await call('convert_quantity', { case_dir: caseDir, value: typed, variable })
      : null;
  if (typeof reply?.value === 'number') return tidy(reply.value);
  throw new Error(typed ? `“${typed}” is not a number, such as 1.5.` : 'A value is missing.');
}

function readAll(texts: string[], { target }: AxisDraft, description: CaseDescription) {
  const variable = variableAt(target, description);
  return Promise.all(texts.map((text) => readQuantity(text, variable, description.case_dir)));
}

export function scaleOf({ spacing }: AxisDraft): Scale {
  return spacing === 'log' ? 'log' : 'linear';
}

export async function axisEnds(axis: AxisDraft, description: CaseDescription) {
  if (typeof axis.target.value !== 'number') throw new Error('Only a number can be sampled.');
  const [from, to] = await readAll([axis.from, axis.to], axis, description);
  checkRange(from, to, scaleOf(axis));
  return [from, to];
}

export async function axisValues(axis: AxisDraft, description: CaseDescription) {
  const { target, spacing, list } = axis;
  if (spacing === 'list') {
    const values =
      typeof target.value === 'number'
        ? await readAll(splitNumbers(list), axis, description)
        : splitSettings(list, target.value);
    if (values.length === 0) throw new Error('List at least one value.');
    return values;
  }
  const count = Number(axis.count);
  if (!Number.isInteger(count) || count < 2 || count > MOST_VARIANTS) {
    throw new Error(`A range has from 2 to ${MOST_VARIANTS} values.`);
  }
  const [from, to] = await axisEnds(axis, description);
  return spread(from, to, count, spacing);
}
