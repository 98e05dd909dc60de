// Formulas as trees: their dimension, their value and their text.
import jsep from 'jsep';
import type { Powers } from './dimensions';
import { QuantityFault } from './units';

/** A part of a formula. A time in seconds may count as a plain number, so it has several powers. */
export interface Term {
  value: number | string;
  powers: Powers[];
}

export const PLAIN: Powers = [0, 0, 0, 0];
const CONDITIONAL = /^(.+)\bif\b([^<>=!]+)([<>]=?|[=!]=)(.+)\belse\b(.+)$/s;

const OPERATIONS: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '^': Math.pow,
};

export function splitConditional(formula: string) {
  const found = CONDITIONAL.exec(formula);
  if (!found) return undefined;
  const [yes, left, comparison, right, no] = found.slice(1).map((part) => part.trim());
  return { yes, left, comparison, right, no };
}

/** Drops the noise that a chain of conversions leaves in the last digits. */
export const tidy = (value: number) => Number(value.toPrecision(15)) + 0;

export function textOf(value: number | string): string {
  if (typeof value === 'string') return value;
  if (!Number.isFinite(value)) throw new QuantityFault('it has no finite value');
  return value < 0 ? `(${tidy(value)})` : `${tidy(value)}`;
}

export const samePowers = (a: Powers, b: Powers) =>
  a.every((power, index) => Math.abs(power - b[index]) < 1e-9);

function combined(a: Powers, b: Powers, factor: number): Powers {
  return [a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2], a[3] + factor * b[3]];
}

export function commonPowers(a: Term, b: Term): Powers[] {
  if (a.value === 0) return b.powers;
  if (b.value === 0) return a.powers;
  const common = a.powers.filter((one) => b.powers.some((other) => samePowers(one, other)));
  if (common.length > 0) return common;
  throw new QuantityFault('it adds or compares unlike things. Give each term its unit');
}

function plain(term: Term, where: string): Powers[] {
  if (term.powers.some((powers) => samePowers(powers, PLAIN))) return [PLAIN];
  throw new QuantityFault(`${where} takes a plain number. Divide by a quantity, as in x/(1 m)`);
}

function powersOf(operator: string, a: Term, b: Term): Powers[] {
  if ('+-%'.includes(operator)) return commonPowers(a, b);
  if (operator === '^') {
    plain(b, 'an exponent');
    const { value } = b;
    if (typeof value === 'string') return plain(a, 'a varying power');
    return a.powers.map((powers) => combined(PLAIN, powers, value));
  }
  const sign = operator === '*' ? 1 : -1;
  const all = a.powers.flatMap((one) => b.powers.map((other) => combined(one, other, sign)));
  return [...new Map(all.map((powers) => [powers.join(), powers])).values()];
}

function operate(operator: string, a: Term, b: Term): Term {
  const powers = powersOf(operator, a, b);
  if (typeof a.value === 'number' && typeof b.value === 'number') {
    return { value: OPERATIONS[operator](a.value, b.value), powers };
  }
  return { value: `(${textOf(a.value)}${operator}${textOf(b.value)})`, powers };
}

function call(name: string, terms: Term[]): Term {
  const [first, second] = terms;
  if (name === 'pow') return operate('^', first, second);
  if (name === 'sqrt') return operate('^', first, { value: 0.5, powers: [PLAIN] });
  if (name === 'atan2') commonPowers(first, second);
  const powers = name === 'abs' ? first.powers : name === 'atan2' ? [PLAIN] : plain(first, name);
  const values = terms.map(({ value }) => value);
  if (!values.every((value) => typeof value === 'number')) {
    return { value: `${name}(${values.map(textOf).join(',')})`, powers };
  }
  const compute = Math[(name === 'ln' ? 'log' : name) as 'atan2'];
  return { value: compute(values[0], values[1]), powers };
}

/** Of a formula that `findFormulaFault` has passed. What is constant in it becomes a number. */
export function reduceFormula(formula: string, lookUp: (name: string) => Term): Term {
  const reduce = (node: jsep.Expression): Term => {
    const core = node as jsep.CoreExpression;
    if (core.type === 'Literal') return { value: Number(core.value), powers: [PLAIN] };
    if (core.type === 'Identifier') {
      const constant = { pi: Math.PI, e: Math.E }[core.name];
      return constant ? { value: constant, powers: [PLAIN] } : lookUp(core.name);
    }
    if (core.type === 'UnaryExpression') {
      const sign = { value: core.operator === '-' ? -1 : 1, powers: [PLAIN] };
      return operate('*', sign, reduce(core.argument));
    }
    if (core.type === 'BinaryExpression') {
      return operate(core.operator.replace('**', '^'), reduce(core.left), reduce(core.right));
    }
    if (core.type !== 'CallExpression') throw new QuantityFault('it is no formula');
    return call(String(core.callee.name), core.arguments.map(reduce));
  };
  return reduce(jsep(formula.replaceAll('^', '**')));
}
