// Reads a stage's processes as conditions, whoever wrote them.
import { isDeepStrictEqual } from 'node:util';
import { numberAt, stringAt, toPointer } from '../../platform/json';
import type { Stage } from '../editing/parameters-file';
import { processesOf } from '../editing/processes';
import { intervalOf, LOAD_VARIABLE, unloadingOf } from '../load-intervals';
import type { ProcessEntry } from '../references';
import type { UnitSystem } from '../schema';
import { AMBIENT_KEYS, AMBIENT_MODULE, emissivityFactor } from './ambient';
import { conditionProcess } from './plain-kinds';
import type { ConditionRecord } from './records';
import { conditionSchema, type Condition, type ConditionKind } from './schema';

export interface Found {
  id: string;
  request: Condition;
  /** Whether add_boundary_condition would make the same of `request`. */
  isExact: boolean;
  /** The main one first, then its helpers. */
  processes: ProcessEntry[];
  record?: ConditionRecord;
}

const FIXED: Record<string, ConditionKind> = {
  DISPLACEMENT: 'fix_displacement',
  ROTATION: 'fix_rotation',
  VELOCITY: 'inlet_velocity',
  TEMPERATURE: 'fix_temperature',
  PRESSURE: 'outlet_pressure',
};
const LOADS: Record<string, ConditionKind> = {
  POINT_LOAD: 'point_load',
  LINE_LOAD: 'line_load',
  SURFACE_LOAD: 'surface_load',
  POINT_MOMENT: 'moment',
  POSITIVE_FACE_PRESSURE: 'pressure_load',
  NEGATIVE_FACE_PRESSURE: 'pressure_load',
  VOLUME_ACCELERATION: 'self_weight',
  BODY_FORCE: 'self_weight',
  FACE_HEAT_FLUX: 'surface_heat_flux',
  HEAT_FLUX: 'volume_heat_source',
};
const BY_MODULE: Record<string, ConditionKind> = {
  apply_noslip_process: 'no_slip',
  apply_slip_process: 'slip',
  apply_wall_law_process: 'slip',
  apply_outlet_process: 'outlet_pressure',
  distribute_load_on_surface_process: 'total_force',
  impose_rigid_movement_process: 'tie',
  assign_master_slave_constraints_to_neighbours_process: 'tie',
  mesh_tying_process: 'tie',
};

const isNothing = (value: unknown) => [value].flat().every((one) => !one);

type Reading = Partial<Record<keyof Condition, unknown>>;

function readAssignment({ module, parameters }: ProcessEntry): Reading | undefined {
  const [, variable, axis] =
    /^(.*?)(?:_([XYZ]))?$/s.exec(String(parameters.variable_name ?? 'VELOCITY')) ?? [];
  const { modulus, direction, constrained } = parameters;
  const isOnNodes = !/condition|element|entit|constraint/.test(module);
  const fixes = isOnNodes && [constrained ?? true].flat().some(Boolean);
  let { value } = parameters;
  if (axis) value = [...'XYZ'].map((one) => (one === axis ? (value ?? 0) : null));
  if (fixes && Array.isArray(value) && Array.isArray(constrained) && !LOADS[variable]) {
    value = value.map((one: unknown, index) => (constrained[index] ? one : null));
  }
  if (typeof direction === 'string') {
    return variable === 'VELOCITY'
      ? { kind: 'inlet_speed', value: modulus }
      : { kind: LOADS[variable], modulus };
  }
  const values = modulus === undefined ? { value } : { modulus, direction };
  if (Object.hasOwn(LOADS, variable)) return { kind: LOADS[variable], ...values };
  if (
    !fixes &&
    variable === 'TEMPERATURE' &&
    intervalOf(parameters)[0] === intervalOf(parameters)[1]
  ) {
    return { kind: 'initial_temperature', value };
  }
  if (!fixes || !Object.hasOwn(FIXED, variable)) {
    const shape = Array.isArray(value) || modulus !== undefined ? 'vector' : 'scalar';
    return { kind: `${fixes ? 'fix' : 'assign'}_${shape}`, variable, ...values };
  }
  const isAtRest = isNothing(modulus ?? value);
  if (variable === 'DISPLACEMENT' && !isAtRest)
    return { kind: 'prescribed_displacement', ...values };
  if (variable !== 'VELOCITY' || !isAtRest) return { kind: FIXED[variable], ...values };
  return [value].flat().includes(null) ? { kind: 'fix_velocity', value } : { kind: 'no_slip' };
}

function readings(process: ProcessEntry, system: UnitSystem | null): Reading[] {
  const { module, parameters } = process;
  if (module === AMBIENT_MODULE) {
    const present = Object.entries(AMBIENT_KEYS).filter(
      ([, { flag }]) => parameters[flag] === true,
    );
    return present.map(([kind, keys]) => ({
      kind,
      value:
        (numberAt(parameters, keys.value) ?? 0) /
        (kind === 'radiation' ? emissivityFactor(system) : 1),
      ambient_temperature: numberAt(parameters, 'ambient_temperature') ?? 0,
    }));
  }
  if (Object.hasOwn(BY_MODULE, module)) {
    const to = stringAt(parameters, 'master_model_part_name') ?? undefined;
    const model_part = stringAt(parameters, 'slave_model_part_name') ?? parameters.model_part_name;
    return [
      { kind: BY_MODULE[module], model_part, to, value: parameters.value ?? parameters.load },
    ];
  }
  const assigns =
    /^(assign|fix)_(scalar|vector)_(variable|by_direction)|^apply_inlet_process$/.test(module);
  return assigns ? [readAssignment(process) ?? {}] : [];
}

function isRemadeBy(request: Condition, { module, parameters }: ProcessEntry): boolean {
  if (module === AMBIENT_MODULE || ['no_slip', 'initial_temperature'].includes(request.kind))
    return true;
  if (request.kind === 'slip') return module === 'apply_slip_process';
  try {
    const { block } = conditionProcess(request);
    const isAlike = block.Parameters.variable_name === parameters.variable_name;
    return (
      isAlike &&
      block.python_module === module &&
      isNothing(Object.keys(parameters.local_axes ?? {}))
    );
  } catch {
    return false;
  }
}

export function findConditions(
  stage: Stage,
  records: ConditionRecord[],
  system: UnitSystem | null,
): Found[] {
  const all: ProcessEntry[] = processesOf(stage).filter(
    ({ listed }) => listed.section === 'processes',
  );
  const free = new Set(all);
  const claim = (Parameters: unknown) => {
    const match = [...free].find(({ parameters }) =>
      isDeepStrictEqual(asStored(parameters), asStored(Parameters)),
    );
    if (match) free.delete(match);
    return match ? [match] : [];
  };
  const helpersOf = ({ parameters }: ProcessEntry) => {
    const unloading = unloadingOf({ Parameters: parameters });
    return unloading ? claim(unloading.Parameters) : [];
  };
  const found = records.flatMap((record): Found[] => {
    const own = record.processes.flatMap(claim);
    if (own.length < record.processes.length) {
      for (const process of own) free.add(process);
      return [];
    }
    const id = own.length > 0 ? toPointer(own[0].at) : `tie:${record.carrier}`;
    const processes = [...own, ...own.flatMap(helpersOf)];
    return [{ id, request: record.request, isExact: true, processes, record }];
  });
  const loads = [...free].filter(({ parameters }) =>
    LOAD_VARIABLE.test(String(parameters.variable_name)),
  );
  const helpers = new Map(loads.map((load) => [load, helpersOf(load)]));
  for (const process of free) {
    const [start, end] = intervalOf(process.parameters);
    const common = {
      model_part: process.parameters.model_part_name,
      interval: [start, end < 1e30 ? end : 'End'],
    };
    for (const reading of readings(process, system)) {
      const request = conditionSchema.safeParse({ ...common, ...reading }).data;
      // A direction may hold formulas, which no kind takes.
      const shown =
        request ?? conditionSchema.safeParse({ ...common, ...reading, direction: undefined }).data;
      if (!shown) continue;
      const id = toPointer(process.at) + (shown.kind === 'radiation' ? '#radiation' : '');
      const processes = [process, ...(helpers.get(process) ?? [])];
      found.push({
        id,
        request: shown,
        isExact: !!request && isRemadeBy(request, process),
        processes,
      });
    }
  }
  const order = ({ processes }: Found) => (processes[0] ? all.indexOf(processes[0]) : all.length);
  return found.sort((a, b) => order(a) - order(b));
}

/** Parsed documents have no prototypes. */
const asStored = (value: unknown): unknown => JSON.parse(JSON.stringify(value));
