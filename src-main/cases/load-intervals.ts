// Kratos' processes assign a load rather than add it, and leave it in place when their interval ends.

import { WorkbenchError } from '../platform/errors';
import { numberAt, stringAt, type JsonObject } from '../platform/json';
import type { JsonDocument } from './json-document';
import { processesIn, type ProcessEntry } from './references';
import type { Problem } from './schema';

export const LOAD_VARIABLE = /LOAD|MOMENT|FACE_PRESSURE|FLUX|VOLUME_ACCELERATION|FORCE/;

// Kratos reads "End" as this.
const NEVER = 1e30;
// Time is summed in floating point, so a step meant to end an interval may fall just beyond it.
const JUST_AFTER = 1 + 2 ** -30;

export function intervalOf(parameters: JsonObject): [start: number, end: number] {
  return [numberAt(parameters, 'interval', 0) ?? 0, numberAt(parameters, 'interval', 1) ?? NEVER];
}

function isZero({ modulus, value }: JsonObject): boolean {
  return [modulus ?? value].flat().every((part) => part === 0 || part === null);
}

/** The process that takes a load off when its interval ends. It must come before all others. */
export function unloadingOf(block: { Parameters: JsonObject }) {
  const { Parameters } = block;
  const [, end] = intervalOf(Parameters);
  if (end >= NEVER || !LOAD_VARIABLE.test(String(Parameters.variable_name))) return undefined;
  const { value } = Parameters;
  const none = Array.isArray(value) ? value.map((part) => (part === null ? null : 0)) : 0;
  const zero = 'modulus' in Parameters ? { modulus: 0 } : { value: none };
  const help = 'Takes a load off again. Kratos leaves it on when its interval ends.';
  return {
    ...block,
    help,
    Parameters: { ...Parameters, interval: [end * JUST_AFTER, 'End'], ...zero },
  };
}

/** Kratos' tolerance at both ends is a share of the start, and so is nothing if that is zero. */
export function warnOfOpenEnd(parameters: JsonObject): string[] {
  const [start, end] = intervalOf(parameters);
  if (start !== 0 || end === 0 || end >= NEVER) return [];
  return [
    `Kratos leaves t = ${end} itself out of an interval that starts at 0. If a step falls there, ` +
      'end the interval a little later.',
  ];
}

function describe({ parameters }: ProcessEntry): string {
  return `${parameters.variable_name} on ${parameters.model_part_name}`;
}

function setSameThing(first: ProcessEntry, second: ProcessEntry): boolean {
  const [a, b] = [first, second].map(({ parameters }) => `${parameters.model_part_name}.`);
  const [onA, onB] = [first, second].map(({ module }) => module.includes('condition'));
  const stageOf = ({ at }: ProcessEntry) => `${at.slice(0, at.indexOf('processes'))}`;
  const components = ({ parameters: { value } }: ProcessEntry) =>
    [0, 1, 2].filter((axis) => !Array.isArray(value) || value[axis] !== null);
  return (
    first.parameters.variable_name === second.parameters.variable_name &&
    (a.startsWith(b) || b.startsWith(a)) &&
    onA === onB &&
    stageOf(first) === stageOf(second) &&
    components(first).some((axis) => components(second).includes(axis))
  );
}

export function checkLoadIntervals(document: JsonDocument): Problem[] {
  const endTime = numberAt(document.value, 'problem_data', 'end_time') ?? NEVER;
  const loads = processesIn(document).filter(
    ({ module, parameters }) =>
      module.startsWith('assign_') &&
      LOAD_VARIABLE.test(stringAt(parameters, 'variable_name') ?? ''),
  );
  return loads.flatMap((load, index): Problem[] => {
    if (isZero(load.parameters)) return [];
    const [start, end] = intervalOf(load.parameters);
    const place = { severity: 'warning' as const, ...document.place(load.at) };
    const overlaps = (other: ProcessEntry) => {
      const [from, to] = intervalOf(other.parameters);
      return setSameThing(load, other) && from < end && to > start;
    };
    const later = loads.slice(index + 1).find(overlaps);
    if (later) {
      const { line } = document.place(later.at);
      const message = `${describe(load)} is replaced, not added to, by the one on line ${line}.`;
      return [{ ...place, type: 'ReplacedLoad', message, hint: 'Combine the two into one load.' }];
    }
    const followsOn = (other: ProcessEntry) =>
      setSameThing(load, other) && intervalOf(other.parameters)[1] > end;
    if (end >= endTime || loads.some(followsOn)) return [];
    const message = `${describe(load)} stays on after its interval ends at ${end}.`;
    const hint = `To take it off, put the same load with zero for [${end}, "End"] before it.`;
    return [{ ...place, type: 'LingeringLoad', message, hint }];
  });
}

/** A plane model has no third direction, and Kratos drops that part of a load without a word. */
export function refuseOutOfPlane(
  settings: JsonObject,
  load: { direction?: unknown; value?: unknown },
) {
  const vector = load.direction ?? load.value;
  const isPlane = numberAt(settings, 'solver_settings', 'domain_size') === 2;
  if (!isPlane || !Array.isArray(vector) || !vector[2]) return;
  throw new WorkbenchError(
    'ValidationError',
    'The case is 2D, so a z component would be ignored.',
    {
      hint: 'Make it zero, or use a 3D case.',
    },
  );
}
