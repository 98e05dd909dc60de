import type { CaseCondition } from '../client/types';
import { formatNumber, withUnit } from '../shell/format';
import { prettyUnit } from '../viewer/units';
import { hasForm, KIND_FORMS } from './condition-kinds';

type Value = CaseCondition['values'][number];

const PREFIXES = ['', 'k', 'M', 'G'];
const TAKES_PREFIX = /^(N|Pa|W)(?![a-z])/;

/** 5000 N reads as 5 kN. */
export function formatValue({ value, unit }: Pick<Value, 'value' | 'unit'>, digits = 6): string {
  const number = Number(value);
  if (Number.isNaN(number)) return withUnit(prettyUnit(String(value)), prettyUnit(unit));
  const thousands = TAKES_PREFIX.test(unit) ? Math.floor(Math.log10(Math.abs(number)) / 3) : 0;
  const step = Math.min(Math.max(thousands, 0), PREFIXES.length - 1);
  return withUnit(formatNumber(number / 1000 ** step, digits), PREFIXES[step] + prettyUnit(unit));
}

export function withoutRoot(modelPart: string): string {
  return modelPart.slice(modelPart.indexOf('.') + 1);
}

export function titleOf({ kind, label }: CaseCondition): string {
  return hasForm(kind) ? KIND_FORMS[kind].title : label;
}

/** As an engineer would say it: 5 kN on bore, or Support (x, y) on left. */
export function labelOf(condition: CaseCondition): string {
  const { kind, role, label, values, fixed, model_part } = condition;
  const where = model_part.includes('.') ? withoutRoot(model_part) : 'the whole model';
  const amounts = values.filter(({ value }) => Number(value) !== 0);
  const isNamed = !hasForm(kind) || ['self_weight', 'initial_temperature'].includes(kind);
  if (kind === 'fix_displacement') return `${label} (${fixed.join(', ')}) on ${where}`;
  if (isNamed) return `${label} on ${where}`;
  if (role === 'inlet') return `Inlet on ${where}`;
  if (amounts.length !== 1 || role === 'outlet' || KIND_FORMS[kind].hasAmbient)
    return `${titleOf(condition)} on ${where}`;
  return `${formatValue(amounts[0])} on ${where}`;
}
