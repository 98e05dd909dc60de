// A face has one set of properties, so its convection and its radiation share one process.
import { WorkbenchError } from '../../platform/errors';
import { numberAt, objectAt, type JsonObject } from '../../platform/json';
import { stageOf, type Stage } from '../editing/parameters-file';
import { processesOf } from '../editing/processes';
import type { JsonDocument } from '../json-document';
import type { UnitSystem } from '../schema';
import { rootOf, solverOf } from './context';
import { needFaces, stockProcess, type Placed, type Setting } from './derived-kinds';
import { conditionProcess, invalid } from './plain-kinds';

export const AMBIENT_MODULE = 'apply_thermal_face_process';
export const AMBIENT_KEYS = {
  convection: { flag: 'add_ambient_convection', value: 'convection_coefficient' },
  radiation: { flag: 'add_ambient_radiation', value: 'emissivity' },
};
const ROOM_TEMPERATURE = 293.15;

/** Kratos has the Stefan-Boltzmann constant in SI only, so the emissivity makes up for it. */
export const emissivityFactor = (system: UnitSystem | null) => (system === 'mm-N-t-s' ? 1e-3 : 1);

function ambientValues({ condition, units }: Setting) {
  const { kind, value, ambient_temperature } = condition;
  if (value === undefined || Array.isArray(value) || ambient_temperature === undefined) {
    const example = kind === 'radiation' ? '0.8' : '"25 W/(m^2*K)"';
    const hint = `For example, value: ${example}, ambient_temperature: "20 degC".`;
    throw invalid(condition, 'takes a value and an ambient_temperature', hint);
  }
  const ambient = units.number(ambient_temperature, 'temperature');
  const amount = units.number(value, kind === 'radiation' ? 'number' : 'film_coefficient');
  if (amount < 0) throw invalid(condition, 'takes no negative value', 'Give a positive one.');
  if (kind !== 'radiation') return { ambient, amount };
  if (amount > 1) throw invalid(condition, 'takes an emissivity of at most 1', 'For example, 0.8.');
  if (ambient < 0 || units.scale !== 'K' || !units.system) {
    throw new WorkbenchError('UnknownUnits', 'Radiation needs a known unit system, and kelvin.', {
      hint: 'Give every temperature of the case in kelvin, and say so with case_set_units (temperature: "K").',
    });
  }
  units.relyOnScale();
  return { ambient, amount: amount * emissivityFactor(units.system) };
}

/** The process, and the document without the one that it takes in. */
export function ambientProcess(
  stage: Stage,
  setting: Setting,
  sharers: string[],
): [JsonDocument, Placed] {
  const { condition } = setting;
  needFaces(setting);
  const { ambient, amount } = ambientValues(setting);
  const keys = AMBIENT_KEYS[condition.kind === 'radiation' ? 'radiation' : 'convection'];
  const same = processesOf(stage).findLast(
    ({ module, parameters }) =>
      module === AMBIENT_MODULE && parameters.model_part_name === condition.model_part,
  );
  const other = sharers.find((part) => part !== condition.model_part);
  if (other || same?.parameters[keys.flag] === true) {
    const problem = `would replace the exchange of heat on ${other ?? condition.model_part}`;
    throw invalid(
      condition,
      problem,
      'Name that one as replace, or use parts that share no faces.',
    );
  }
  if (same && Math.abs((numberAt(same.parameters, 'ambient_temperature') ?? 0) - ambient) > 1e-9) {
    const hint = `Kratos has one for each face. Use ${same.parameters.ambient_temperature} for both.`;
    throw invalid(condition, 'has another ambient temperature than the part has already', hint);
  }
  const Parameters = {
    ...same?.parameters,
    model_part_name: condition.model_part,
    ambient_temperature: ambient,
    [keys.flag]: true,
    [keys.value]: amount,
  };
  const block = stockProcess(AMBIENT_MODULE, Parameters, 'ConvectionDiffusionApplication');
  return [
    same ? stage.document.without(same.at) : stage.document,
    { list: 'fluxes_process_list', block },
  ];
}

/** Radiation needs iterations, and a start above 0 K, where its tangent is zero. */
export function readyForRadiation(
  stage: Stage,
  name: string | undefined,
  part: string,
): [JsonDocument, string[]] {
  const { solver, path } = solverOf(stage, part);
  const notes = [];
  let { document } = stage;
  if (solver.analysis_type !== 'non_linear') {
    const wanted: JsonObject = { max_iteration: 60, residual_relative_tolerance: 1e-8 };
    const missing = Object.entries(wanted).filter(([key]) => !(key in solver));
    document = document.merged(path, {
      analysis_type: 'non_linear',
      ...Object.fromEntries(missing),
    });
    notes.push('The analysis is now non_linear, as radiation needs.');
  }
  const starts = processesOf(stageOf(document, name)).some(
    ({ parameters }) =>
      parameters.variable_name === 'TEMPERATURE' && parameters.constrained === false,
  );
  if (starts || !/stationary/i.test(String(solver.solver_type))) return [document, notes];
  const start = numberAt(objectAt(stage.settings, 'problem_data'), 'start_time') ?? 0;
  const { block } = conditionProcess({
    kind: 'assign_scalar',
    variable: 'TEMPERATURE',
    model_part: rootOf(part),
    value: ROOM_TEMPERATURE,
    interval: [start, start],
  });
  const list = [...stage.at, 'processes', 'initial_conditions_process_list', -1];
  return [
    document.with(list, block),
    [...notes, `The iterations start from ${ROOM_TEMPERATURE} K.`],
  ];
}
