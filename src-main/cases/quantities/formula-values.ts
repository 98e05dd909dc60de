import { findFormulaFault } from '../formula';
import { PLAIN, reduceFormula, splitConditional } from './expression';

export type Value = number | string;

/** A number or formula times a factor. Kratos takes a conditional only as the whole formula. */
export function scaled(value: Value, factor: number): Value {
  if (typeof value === 'number') return value * factor + 0;
  if (factor === 0 || factor === 1) return factor && value;
  const parts = splitConditional(value);
  if (!parts) return `(${factor})*(${value})`;
  const { yes, left, comparison, right, no } = parts;
  return `${scaled(yes, factor)} if ${left}${comparison}${right} else ${scaled(no, factor)}`;
}

export function variesInSpace(value: Value): boolean {
  return typeof value === 'string' && /\b[xyz]\b/i.test(value);
}

/** At a point and a time; NaN for a formula that Kratos would not read as it is written. */
export function evaluate(value: Value, point: readonly number[], time: number): number {
  if (typeof value === 'number') return value;
  if (findFormulaFault(value)) return NaN;
  const lookUp = (name: string) => {
    const known = name === 't' ? time : point['xyz'.indexOf(name.toLowerCase())];
    return { value: known, powers: [PLAIN] };
  };
  const of = (formula: string) => Number(reduceFormula(formula, lookUp).value);
  const parts = splitConditional(value);
  if (!parts) return of(value);
  const [a, b] = [of(parts.left), of(parts.right)];
  const holds = {
    '<': a < b,
    '<=': a <= b,
    '>': a > b,
    '>=': a >= b,
    '==': a === b,
    '!=': a !== b,
  };
  return of(holds[parts.comparison as keyof typeof holds] ? parts.yes : parts.no);
}
