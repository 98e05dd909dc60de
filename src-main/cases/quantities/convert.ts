import { WorkbenchError } from '../../platform/errors';
import type { TemperatureScale, UnitSystem } from '../../platform/unit-systems';
import { findFormulaFault, FORMULA_WORDS } from '../formula';
import { DIMENSIONS, type Dimension, type Powers } from './dimensions';
import { commonPowers, PLAIN, reduceFormula, samePowers } from './expression';
import { splitConditional, textOf, tidy, type Term } from './expression';
import type { Value } from './formula-values';
import { QuantityFault, readUnit } from './units';

const MAX_LENGTH = 1000;
const ZERO_CELSIUS = 273.15;
const NUMBER = String.raw`(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?`;
const WORD = String.raw`(?:log10|atan2|[\p{L}°]+)`;
const POWER = String.raw`(?:\s*\^\s*(?:-?\d+(?![\d.])|\(-?\d+\)))?`;
const TOKEN = new RegExp(`(${NUMBER})|(${WORD})(${POWER})|\\S`, 'gu');
const ON_A_SCALE = new RegExp(`^([+-]?\\s*${NUMBER})\\s*(?:deg|°)([CF])\\s*(?=$|[+-])`);
/** As in kg/m3 and m/s2. */
const BARE_POWER = /(?<=(?<!\p{L})(?:[kdcmuµμn]?m|in|ft|s))[234](?![\d.])/gu;
const DEGREES = /(?:deg|°)[CF]|celsius|fahrenheit|centigrade/i;

const normalized = (text: string) =>
  text
    .replaceAll('**', '^')
    .replaceAll('²', '^2')
    .replaceAll('³', '^3')
    .replaceAll('⁴', '^4')
    .replace(BARE_POWER, '^$&')
    .replaceAll('−', '-')
    .replace(/[·⋅×]/g, '*')
    .trim();

/** After a number, `t` is the tonne; anywhere else it is the time. */
function tokensOf(text: string) {
  const found = [...normalized(text).matchAll(TOKEN)];
  return found.map(([whole, number, word, power], index) => {
    const isTonne = word === 't' && found[index - 1]?.[1] !== undefined;
    const isUnit = word !== undefined && (isTonne || !FORMULA_WORDS.includes(word));
    const exponent = power ? Number(power.replace(/[\s^()]/g, '')) : 1;
    return { whole, number, unit: isUnit ? word : undefined, exponent };
  });
}

export function hasUnits(value: unknown): boolean {
  return typeof value === 'string' && tokensOf(value).some(({ unit }) => unit);
}

function variable(name: string): Term {
  return { value: name, powers: name === 't' ? [PLAIN, [0, 0, 1, 0]] : [[0, 1, 0, 0]] };
}

/** A number and the units right after it bind first, so x / 100 mm divides by a length. */
function reduce(text: string, system: UnitSystem): Term {
  const quantities: { value: number; powers: Powers }[] = [];
  const words: string[] = [];
  const tokens = tokensOf(text);
  tokens.forEach(({ whole, number, unit, exponent }, index) => {
    if (!unit && !(number && tokens[index + 1]?.unit)) return void words.push(whole);
    const before = tokens[index - 1];
    if (!unit || !(before?.unit || before?.number)) {
      if (before?.whole === '^') throw new QuantityFault('an exponent has a unit. Write 1e3 N');
      words.push(`_${quantities.push({ value: Number(number ?? 1), powers: PLAIN }) - 1}`);
    }
    if (!unit) return;
    const quantity = quantities[quantities.length - 1];
    const { size, powers } = readUnit(unit, system);
    const power = (axis: number) => quantity.powers[axis] + exponent * powers[axis];
    quantity.value *= size ** exponent;
    quantity.powers = [power(0), power(1), power(2), power(3)];
  });
  const formula = words.join(' ');
  const fault = findFormulaFault(formula.replace(/_\d+/g, '1'));
  if (fault) throw new QuantityFault(fault.problem.replace('"1" is', 'a number or unit is'));
  return reduceFormula(formula, (name) => {
    const quantity = name.startsWith('_') && quantities[Number(name.slice(1))];
    return quantity ? { value: quantity.value, powers: [quantity.powers] } : variable(name);
  });
}

/** Degrees have an offset, which is exact only in the first term of a sum. */
function inKelvin(text: string): string {
  const exact = normalized(text).replace(ON_A_SCALE, (_, number: string, scale: string) => {
    const degrees = Number(number.replace(/\s/g, ''));
    return `${(scale === 'C' ? degrees : (degrees - 32) / 1.8) + ZERO_CELSIUS} K `;
  });
  if (!DEGREES.test(exact)) return exact;
  throw new QuantityFault('degC or degF may only start a sum. Write 20 degC + 5 K * t');
}

function convertBranch(text: string, dimension: Dimension, system: UnitSystem, offset: number) {
  const isTemperature = dimension === 'temperature';
  if (isTemperature && !hasUnits(text)) throw new QuantityFault('each temperature needs a unit');
  const { value, powers } = reduce(isTemperature ? inKelvin(text) : text, system);
  const wanted = DIMENSIONS[dimension];
  const isBareZero = value === 0 && !hasUnits(text);
  if (!isBareZero && !powers.some((found) => samePowers(found, wanted.powers))) {
    const name = dimension.replaceAll('_', ' ');
    const lengths = /\b[xyz]\b/i.test(text) ? '. x, y and z are lengths: write x/(1 m)' : '';
    throw new QuantityFault(`it is no ${name}${wanted.SI && `, such as 1 ${wanted.SI}`}${lengths}`);
  }
  if (typeof value === 'string') return offset ? `${value}-${offset}` : value;
  if (isTemperature && value < 0) throw new QuantityFault('it is below absolute zero');
  if (!Number.isFinite(value)) throw new QuantityFault('it has no finite value');
  return offset ? tidy(Number((value - offset).toFixed(10))) : tidy(value);
}

function convert(text: string, dimension: Dimension, system: UnitSystem, offset: number): Value {
  const parts = splitConditional(text);
  if (!parts) return convertBranch(text, dimension, system, offset);
  const [yes, no] = [parts.yes, parts.no].map((branch) =>
    textOf(convertBranch(branch, dimension, system, offset)),
  );
  const [left, right] = [reduce(parts.left, system), reduce(parts.right, system)];
  commonPowers(left, right);
  return `${yes} if ${textOf(left.value)}${parts.comparison}${textOf(right.value)} else ${no}`;
}

function unchanged(text: string): Value {
  const fault = findFormulaFault(text);
  if (fault) throw new QuantityFault(fault.problem);
  // Some of Kratos' processes take a formula without any variable for a name.
  return Number.isFinite(Number(text)) ? Number(text) : text;
}

function unknownUnits(text: string, what: string, argument: string): WorkbenchError {
  return new WorkbenchError('UnknownUnits', `"${text}" has a unit, but ${what} is not known.`, {
    hint: `Say what the case's numbers are in with case_set_units (${argument}), or give a plain number.`,
  });
}

/** A number or formula in the case's units. One that has no unit is in those already. */
export function toCaseUnits(
  value: Value,
  dimension: Dimension | undefined,
  system: UnitSystem | null,
  scale: TemperatureScale | null = 'K',
): Value {
  if (typeof value === 'number') return value;
  try {
    if (value.length > MAX_LENGTH) throw new QuantityFault(`it is over ${MAX_LENGTH} characters`);
    if (!hasUnits(value)) return unchanged(value);
    for (const { unit } of tokensOf(value)) if (unit) readUnit(unit, 'SI');
    if (!dimension) throw new QuantityFault("the variable's unit is not known. Give a number");
    const isTemperature = dimension === 'temperature';
    const offset = isTemperature && scale === 'degC' ? ZERO_CELSIUS : 0;
    const converted = convert(value, dimension, system ?? 'SI', offset);
    if (!system) throw unknownUnits(value, "the case's unit system", 'units: "SI" or "mm-N-t-s"');
    if (isTemperature && !scale) {
      throw unknownUnits(
        value,
        "the scale of the case's temperatures",
        'temperature: "K" or "degC"',
      );
    }
    return typeof converted === 'string' ? unchanged(converted) : converted;
  } catch (error) {
    if (!(error instanceof QuantityFault)) throw error;
    throw new WorkbenchError('ValidationError', `In "${value.slice(0, 100)}", ${error.message}.`, {
      hint: 'Give a number in the case\'s units, a quantity such as "5 kN", or a formula such as "10 kPa * x / (100 mm)".',
    });
  }
}

/** For what cannot vary. */
export function toCaseNumber(...given: Parameters<typeof toCaseUnits>): number {
  const value = toCaseUnits(...given);
  if (typeof value === 'number') return value;
  throw new WorkbenchError('ValidationError', `"${given[0]}" is a formula, where none can be.`, {
    hint: 'Give a number, with or without a unit.',
  });
}

/** What to write after a number of the case; empty where that is not known. */
export function unitOf(
  dimension: Dimension | undefined,
  system: UnitSystem | null,
  scale: TemperatureScale | null,
): string {
  if (dimension === 'temperature') return scale ?? '';
  return dimension && system ? DIMENSIONS[dimension][system] : '';
}
