import { timeStepOf } from '../cases/description';
import { intervalOf, refuseOutOfPlane } from '../cases/load-intervals';
import { WorkbenchError } from '../platform/errors';
import { objectAt, stringAt, type JsonObject } from '../platform/json';
import type { ParameterChange } from './operations';
import type { Load } from './schema';
import type { ChangeEntry } from './timeline';

export interface LoadRequest {
  process_list?: string;
  index?: number;
  model_part?: string;
  variable?: string;
  modulus?: number | string;
  direction?: number[];
  value?: unknown;
}

interface Located {
  load: Load;
  block: JsonObject;
}

const SETTABLE = ['modulus', 'direction', 'value'] as const;

function parameterChanges(changes: ChangeEntry[]): ParameterChange[] {
  return changes.flatMap((entry) => (entry.operation === 'set_parameters' ? [entry.input] : []));
}

export function currentTimeStep(settings: JsonObject, changes: ChangeEntry[]): number | null {
  const changed = parameterChanges(changes).findLast(({ time_step }) => time_step !== undefined);
  return changed?.time_step ?? timeStepOf(settings.solver_settings);
}

function locateLoads(settings: JsonObject, changes: ChangeEntry[]): Located[] {
  const replaced = parameterChanges(changes).flatMap(({ process }) => process ?? []);
  return Object.entries(objectAt(settings, 'processes')).flatMap(([list, blocks]) =>
    (Array.isArray(blocks) ? blocks : []).flatMap((original: JsonObject, index) => {
      const change = replaced.findLast(
        (process) => process.list === list && process.index === index,
      );
      const block = change?.block ?? original;
      const parameters = objectAt(block, 'Parameters');
      const model_part = stringAt(parameters, 'model_part_name');
      const variable = stringAt(parameters, 'variable_name');
      if (!model_part || !variable || !SETTABLE.some((key) => key in parameters)) return [];
      const { modulus, direction, value, interval } = parameters as Partial<Load>;
      const place = { process_list: list, index, model_part, variable };
      const load = { ...place, modulus, direction, value, interval, is_changed: !!change };
      return [{ load, block }];
    }),
  );
}

export function currentLoads(settings: JsonObject, changes: ChangeEntry[]): Load[] {
  return locateLoads(settings, changes).map(({ load }) => load);
}

function describe({ variable, model_part, process_list, index }: Load): string {
  return `${variable} on ${model_part} (${process_list}, index ${index})`;
}

/** The one process that a request means, as it is and as it is to be. */
export function planLoadChange(
  request: LoadRequest,
  settings: JsonObject,
  changes: ChangeEntry[],
  now: number,
) {
  refuseOutOfPlane(settings, request);
  const given = SETTABLE.filter((key) => request[key] !== undefined);
  const all = locateLoads(settings, changes);
  const named = all.filter(
    ({ load }) =>
      (['process_list', 'index', 'variable'] as const).every(
        (key) => (request[key] ?? load[key]) === load[key],
      ) &&
      `.${load.model_part}`.endsWith(`.${request.model_part ?? load.model_part}`) &&
      given.every((key) => load[key] !== undefined),
  );
  const isCurrent = ({ block }: Located) => {
    const [start, end] = intervalOf(objectAt(block, 'Parameters'));
    return start <= now && now < end;
  };
  const matches = named.length > 1 && named.some(isCurrent) ? named.filter(isCurrent) : named;
  if (given.length === 0 || matches.length !== 1) {
    const problem =
      given.length === 0
        ? 'has no modulus, direction or value'
        : `matches ${matches.length} processes`;
    const choices = (matches.length > 1 ? matches : all).map(({ load }) => {
      const keys = SETTABLE.filter((key) => load[key] !== undefined);
      return `${describe(load)} takes ${keys.join(' and ')}`;
    });
    throw new WorkbenchError('UnknownLoad', `The load ${problem}.`, {
      hint: `Name one by model_part and variable, or process_list and index. ${choices.join('; ')}.`,
    });
  }

  const [{ load, block }] = matches;
  const parameters = { ...objectAt(block, 'Parameters') };
  const [start, end] = intervalOf(parameters);
  if (end <= now) {
    throw new WorkbenchError('IgnoredLoad', `The interval of ${describe(load)} ended at ${end}.`, {
      hint: 'Rewind to before then, or change a load that still acts.',
    });
  }
  const warnings = start > now ? [`This load acts only from time ${start}.`] : [];
  for (const key of given) parameters[key] = request[key];
  const shapeOf = (value: unknown) => `${[value].flat().map((part) => part === null)}`;
  if (request.value !== undefined && shapeOf(request.value) !== shapeOf(load.value)) {
    throw new WorkbenchError('ValidationError', `The value does not fit ${describe(load)}.`, {
      hint: `Give it in the form ${JSON.stringify(load.value)}, with null in the same places.`,
    });
  }
  const process = {
    list: load.process_list,
    index: load.index,
    block: { ...block, Parameters: parameters },
  };
  return { previous: load, process, warnings };
}
