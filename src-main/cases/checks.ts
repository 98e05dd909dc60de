import { stringAt } from '../platform/json';
import { findFormulaFault } from './formula';
import type { JsonDocument } from './json-document';
import type { CaseParts } from './parts';
import { processesIn, type ProcessEntry } from './references';
import type { Problem } from './schema';

// The condition that reads each load, and the stock conditions known not to.
const LOAD_CONDITIONS: Record<string, { reads: RegExp; example: string }> = {
  POINT_LOAD: { reads: /PointLoad/, example: 'PointLoadCondition2D1N or 3D1N' },
  LINE_LOAD: { reads: /LineLoad/, example: 'LineLoadCondition2D2N or 3D2N' },
  SURFACE_LOAD: { reads: /SurfaceLoad/, example: 'SurfaceLoadCondition3D3N or 3D4N' },
  POSITIVE_FACE_PRESSURE: {
    reads: /(Line|Surface)Load/,
    example: 'a line or surface load condition',
  },
};
const STOCK_CONDITION = /^(Point|Line|Surface)(Load)?Condition\d/;

/** Why a load would do nothing, which Kratos does not report. */
export function ignoredLoad(
  process: Pick<ProcessEntry, 'module' | 'parameters'>,
  parts: CaseParts,
) {
  const variable = stringAt(process.parameters, 'variable_name') ?? '';
  const part = stringAt(process.parameters, 'model_part_name') ?? '';
  const conditions = parts.conditionsOf(part);
  // A load on nodes is read by the conditions of any part that share them.
  const isOnConditions = /_conditions?_process$/.test(process.module);
  const candidates = isOnConditions ? conditions : parts.conditionsOf(part.split('.')[0]);
  if (!Object.hasOwn(LOAD_CONDITIONS, variable) || !conditions || !candidates) return undefined;
  const { reads, example } = LOAD_CONDITIONS[variable];
  if (candidates.some((name) => reads.test(name) || !STOCK_CONDITION.test(name))) return undefined;
  const has = conditions.length > 0 ? `only ${conditions.join(', ')}` : 'no conditions';
  return {
    type: 'IgnoredLoad',
    message: `${variable} on ${part} would be ignored: the part has ${has}.`,
    hint: `Give the part conditions of the type ${example}.`,
  };
}

function* misreadFormulas({ parameters }: ProcessEntry) {
  for (const formula of [parameters.value, parameters.modulus, parameters.direction].flat()) {
    const fault = typeof formula === 'string' ? findFormulaFault(formula) : undefined;
    if (!fault?.isMisread) continue;
    const message = `The formula "${formula}" may not compute what it seems to.`;
    yield { type: 'MisreadFormula', message, hint: `${fault.problem}.` };
  }
}

export function* checkProcesses(document: JsonDocument, parts: CaseParts): Generator<Problem> {
  for (const process of processesIn(document)) {
    const ignored = ignoredLoad(process, parts);
    if (ignored) yield { severity: 'error', ...ignored, ...document.place(process.at) };
    for (const formula of misreadFormulas(process)) {
      yield { severity: 'warning', ...formula, ...document.place(process.at) };
    }
  }
}

export function checkRepeatedKeys(document: JsonDocument): Problem[] {
  return document.repeatedKeys().map(({ key, line }) => ({
    severity: 'warning',
    type: 'RepeatedKey',
    message: `"${key}" is given twice, and Kratos keeps only the last.`,
    hint: 'Merge the two, or remove one.',
    file: document.file,
    line,
  }));
}
