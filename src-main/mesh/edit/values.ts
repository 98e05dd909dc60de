import { WorkbenchError } from '../../platform/errors';
import { readValue } from '../formats/mdpa/read-values';
import { Scanner } from '../formats/mdpa/scanner';
import { formatValue } from '../formats/mdpa/write';
import { quote } from '../formats/quote';
import type { Entry, Value } from '../model';
import { checkTextValue, checkVariableName } from './names';

export type GivenValue = Value | boolean;

export function refuseValue(variable: string, text: string, hint: string): never {
  throw new WorkbenchError('InvalidValue', `${quote(text)} is no value for ${variable}.`, { hint });
}

/** The value as the file's reader takes it, so that what is written reads back the same. */
export function parseValue(variable: string, given: GivenValue): Value {
  checkVariableName(variable);
  const text = typeof given === 'boolean' ? String(given) : formatGiven(variable, given);
  const refuse = () =>
    refuseValue(
      variable,
      text,
      'Give a number, one word, a vector such as [3](1,0,0) or a matrix such as [2,2]((1,0),(0,1)).',
    );
  if (!text.startsWith('[')) checkTextValue(text);
  const scanner = new Scanner(Buffer.from(`${text}\nEnd`), variable);
  let value: Value;
  try {
    value = readValue(scanner, variable);
  } catch (error) {
    if (error instanceof WorkbenchError) refuse();
    throw error;
  }
  return scanner.word() === 'End' && scanner.peek() < 0 ? value : refuse();
}

function formatGiven(variable: string, value: Value): string {
  if (typeof value === 'string') return value.trim();
  const lengths = Array.isArray(value) ? value.map((row) => [row].flat().length) : [];
  if (new Set(lengths).size > 1) {
    refuseValue(variable, JSON.stringify(value), 'Give every row of a matrix the same length.');
  }
  return formatValue(value);
}

/** Sets the values, and keeps the other entries. */
export function withEntries(entries: Entry[], values: Record<string, GivenValue>): Entry[] {
  const byVariable = new Map(entries.map((entry) => [entry.variable, entry]));
  for (const [variable, given] of Object.entries(values)) {
    byVariable.set(variable, { variable, value: parseValue(variable, given) });
  }
  return [...byVariable.values()];
}

/** Each value as the file has it. */
export function describeEntries(entries: Entry[]): Record<string, string> {
  return Object.fromEntries(entries.map(({ variable, value }) => [variable, formatValue(value)]));
}
