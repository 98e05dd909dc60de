// Checks the names and values that callers give for inputs and outputs.

import { z } from 'zod';
import {
  designValueSchema,
  type DesignValue,
  type DesignValues,
} from '../../cases/interface/schema';
import { invalid, WorkbenchError } from '../../platform/errors';
import { mapValues } from '../../platform/json';
import { alternativesHint } from '../../platform/suggest';
import type { DesignLoop } from './loop';

type Side = 'inputs' | 'outputs';

export const givenValueSchema = z.union([designValueSchema, z.string().max(1000)]);

export function numbersOf(values: DesignValues): Record<string, number> {
  const isNumber = (entry: [string, DesignValue]): entry is [string, number] =>
    typeof entry[1] === 'number';
  return Object.fromEntries(Object.entries(values).filter(isNumber));
}

export function termNamed(design: DesignLoop, side: Side, name: string) {
  const terms = design.declarations[side];
  if (Object.hasOwn(terms, name)) return terms[name];
  const names = Object.keys(terms);
  const kind = side.slice(0, -1);
  const leftOut = design.warnings.find((warning) => warning.startsWith(`The ${kind} "${name}" `));
  const others = names.length > 0 ? `${alternativesHint(name, names, side)} ` : '';
  throw new WorkbenchError(
    side === 'inputs' ? 'UnknownInput' : 'UnknownOutput',
    `The session has no ${kind} "${name}".`,
    {
      hint: leftOut ?? `${others}case_declare adds one.`,
    },
  );
}

/** The given names without repeats, or else all that are numbers. */
export function namesOrAll(design: DesignLoop, side: Side, given: string[] | undefined): string[] {
  for (const name of given ?? []) termNamed(design, side, name);
  const all = Object.keys(design.declarations[side]);
  const names = given ?? all.filter((name) => design.shapeOf(side, name).length === 0);
  if (names.length > 0) return [...new Set(names)];
  throw invalid(`The case declares no ${side} that are numbers.`, 'Add some with case_declare.');
}

/** In the case's units. */
export function numberFor(
  design: DesignLoop,
  side: Side,
  name: string,
  given: number | string,
): number {
  const term = termNamed(design, side, name);
  return design.units?.number(term, given) ?? Number(given);
}

export function checkShape(design: DesignLoop, side: Side, name: string, value: DesignValue): void {
  termNamed(design, side, name);
  const [rows, columns] = design.shapeOf(side, name);
  const fits =
    typeof value === 'number'
      ? rows === undefined
      : value.length === rows && value.every((row) => row.length === columns);
  if (fits) return;
  throw invalid(
    `The value of "${name}" has the wrong shape.`,
    rows === undefined
      ? 'Give one number.'
      : `Give ${rows} rows of ${columns} numbers, in the order of session_surface.`,
  );
}

export function inputValues(
  design: DesignLoop,
  given: Record<string, DesignValue | string>,
): DesignValues {
  return mapValues(given, (one, name) => {
    const value = typeof one === 'string' ? numberFor(design, 'inputs', name, one) : one;
    checkShape(design, 'inputs', name, value);
    return value;
  });
}
