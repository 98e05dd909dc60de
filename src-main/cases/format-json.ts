import { isObject, type JsonPath } from '../platform/json';

// Kratos tells 15 from 15.0, and its thermal solver refuses a material value without the point.
const REAL_KEYS =
  /^(Variables|ambient_temperature|emissivity|convection_coefficient|value|modulus|direction|interval|time_step|(start|end)_time)$/;

// So does CoSimulation's SDoF solver, in these sections.
const SDOF_KEYS = /^((system|time_integration)_parameters|initial_values|boundary_conditions)$/;

const holdsReals = (key: string) => REAL_KEYS.test(key) || SDOF_KEYS.test(key);

function formatNumber(number: number, isReal: boolean): string {
  if (!isReal || !Number.isInteger(number)) return JSON.stringify(number);
  return Math.abs(number) < 1e6 ? number.toFixed(1) : number.toExponential().replace('+', '');
}

function format(value: unknown, indent: string, isReal: boolean): string {
  const inner = `${indent}  `;
  const block = (open: string, lines: string[], close: string) =>
    `${open}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${close}`;
  if (Array.isArray(value)) {
    const entries = value.map((entry) => format(entry, inner, isReal));
    return value.some(isObject) ? block('[', entries, ']') : `[${entries.join(', ')}]`;
  }
  if (isObject(value)) {
    const given = Object.entries(value).filter(([, member]) => member !== undefined);
    const members = given.map(
      ([key, member]) =>
        `${JSON.stringify(key)}: ${format(member, inner, isReal || holdsReals(key))}`,
    );
    return members.length > 0 ? block('{', members, '}') : '{}';
  }
  return typeof value === 'number' ? formatNumber(value, isReal) : JSON.stringify(value);
}

/** The text of a value that is to stand at a path. */
export function formatKratosValue(value: unknown, path: JsonPath, asReal = false): string {
  const isReal = asReal || path.some((key) => holdsReals(String(key)));
  return format(value, '', isReal);
}

/** A new Kratos file's text, laid out as people write these files. */
export function formatKratosJson(document: unknown): string {
  return `${format(document, '', false)}\n`;
}
