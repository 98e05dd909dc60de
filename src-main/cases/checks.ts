import { stringAt } from '../platform/json';
import { findFormulaFault } from './formula';
import type { JsonDocument } from './json-document';
import type { CaseParts } from './parts';
import { mayRead, needsConditions, readerFor } from './physics/load-readers';
import { processesIn, type ProcessEntry } from './references';
import type { Problem } from './schema';

/** Why a load would do nothing, judged by the names of the conditions alone. */
export function ignoredLoad(
  process: Pick<ProcessEntry, 'module' | 'parameters'>,
  parts: CaseParts,
  space = 2,
) {
  const variable = stringAt(process.parameters, 'variable_name') ?? '';
  const part = stringAt(process.parameters, 'model_part_name') ?? '';
  const conditions = parts.conditionsOf(part);
  // A load on nodes is read by the conditions of any part that share them.
  const isOnConditions = /_conditions?_process$/.test(process.module);
  const candidates = isOnConditions ? conditions : parts.conditionsOf(part.split('.')[0]);
  if (!needsConditions(variable) || !conditions || !candidates) return undefined;
  if (candidates.some((name) => mayRead(name, variable))) return undefined;
  const has = conditions.length > 0 ? `only ${conditions.join(', ')}` : 'no conditions';
  return {
    type: 'IgnoredLoad',
    message: `${variable} on ${part} would be ignored: the part has ${has}.`,
    hint: `Give the part conditions of the type ${readerFor(variable, space, [])} or the like.`,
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

export function* checkProcesses(document: JsonDocument): Generator<Problem> {
  for (const process of processesIn(document)) {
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
