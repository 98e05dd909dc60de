import { WorkbenchError } from '../../platform/errors';
import type { JsonObject } from '../../platform/json';
import { classNameOf } from '../python-names';
import type { CaseUnits } from '../quantities/case-units';
import { dimensionOf } from '../quantities/dimensions';
import type { Value } from '../quantities/formula-values';
import type { Condition, ConditionKind } from './schema';

const MODULES = {
  vector: 'assign_vector_variable_process',
  scalar: 'assign_scalar_variable_process',
  scalarOnConditions: 'assign_scalar_variable_to_conditions_process',
  directed: 'assign_vector_by_direction_process',
  directedOnConditions: 'assign_vector_by_direction_to_condition_process',
};

interface Kind {
  form: keyof typeof MODULES;
  list: string;
  /** Absent where the caller names it. */
  variable?: string;
  fixes?: boolean;
}

const constraint = { list: 'constraints_process_list', fixes: true };
const flowBoundary = { list: 'boundary_conditions_process_list', fixes: true };
const load = { list: 'loads_process_list' };
const flux = { list: 'fluxes_process_list' };
const other = { list: 'list_other_processes' };

const KINDS: Partial<Record<ConditionKind, Kind>> = {
  fix_displacement: { form: 'vector', variable: 'DISPLACEMENT', ...constraint },
  prescribed_displacement: { form: 'vector', variable: 'DISPLACEMENT', ...constraint },
  fix_rotation: { form: 'vector', variable: 'ROTATION', ...constraint },
  fix_velocity: { form: 'vector', variable: 'VELOCITY', ...flowBoundary },
  inlet_velocity: { form: 'vector', variable: 'VELOCITY', ...flowBoundary },
  outlet_pressure: { form: 'scalar', variable: 'PRESSURE', ...flowBoundary },
  fix_temperature: { form: 'scalar', variable: 'TEMPERATURE', ...constraint },
  point_load: { form: 'directedOnConditions', variable: 'POINT_LOAD', ...load },
  line_load: { form: 'directedOnConditions', variable: 'LINE_LOAD', ...load },
  surface_load: { form: 'directedOnConditions', variable: 'SURFACE_LOAD', ...load },
  pressure_load: { form: 'scalarOnConditions', variable: 'POSITIVE_FACE_PRESSURE', ...load },
  // Kratos' thermal faces read the flux from their nodes, and ignore one set on themselves.
  surface_heat_flux: { form: 'scalar', variable: 'FACE_HEAT_FLUX', ...flux },
  volume_heat_source: { form: 'scalar', variable: 'HEAT_FLUX', ...flux },
  self_weight: { form: 'directed', variable: 'VOLUME_ACCELERATION', ...load },
  fix_scalar: { form: 'scalar', ...constraint },
  fix_vector: { form: 'vector', ...constraint },
  assign_scalar: { form: 'scalar', ...other },
  assign_vector: { form: 'vector', ...other },
};

export function invalid(condition: Condition, problem: string, hint: string): WorkbenchError {
  return new WorkbenchError('ValidationError', `${condition.kind} ${problem}.`, { hint });
}

function directedSettings(condition: Condition, { form }: Kind): JsonObject {
  const isWeight = form === 'directed';
  const modulus = condition.modulus ?? (isWeight ? 9.81 : undefined);
  const direction = condition.direction ?? (isWeight ? [0, -1, 0] : undefined);
  if (
    modulus === undefined ||
    !direction?.some(Boolean) ||
    condition.value !== undefined ||
    condition.components
  ) {
    const hint = 'For example, modulus: 1e6, direction: [0, -1, 0].';
    throw invalid(condition, 'takes a modulus and a direction that is not zero, not a value', hint);
  }
  return {
    modulus,
    direction: [...direction, 0].slice(0, 3),
    ...(isWeight && { constrained: false }),
  };
}

function valueSettings(condition: Condition, { form, fixes = false }: Kind): JsonObject {
  const isVector = form === 'vector';
  const value = condition.value ?? (isVector ? [0, 0, 0] : 0);
  const components = isVector && value === 0 ? [0, 0, 0] : value;
  if (condition.components && !isVector) {
    throw invalid(condition, 'has no components', 'Leave components out.');
  }
  const isDirected = condition.modulus !== undefined || condition.direction !== undefined;
  if (isDirected || Array.isArray(components) !== isVector) {
    const example = isVector ? '[0, "0.001*t", null]' : '100 or "100*t"';
    const problem = `takes ${isVector ? 'a vector' : 'one number or formula'} as value, and no modulus or direction`;
    throw invalid(condition, problem, `For example, value: ${example}.`);
  }
  if (form === 'scalarOnConditions') return { value };
  if (!Array.isArray(components)) return { constrained: fixes, value };
  const isNamed = (axis: number) =>
    condition.components?.some((one) => one === 'xyz'[axis]) ?? true;
  if (components.some((component, axis) => component && !isNamed(axis))) {
    throw invalid(
      condition,
      'has a value for a component that it leaves free',
      'Make that one null.',
    );
  }
  const three = [0, 1, 2].map((axis) => (isNamed(axis) ? (components[axis] ?? null) : null));
  return { constrained: three.map((component) => fixes && component !== null), value: three };
}

export function inCaseUnits(condition: Condition, units: CaseUnits, space: number): Condition {
  const { kind, value, modulus } = condition;
  const isPerLength = kind === 'pressure_load' && space === 2;
  const variable = KINDS[kind]?.variable ?? condition.variable ?? '';
  const convert = (given: Value) =>
    units.value(given, isPerLength ? 'force_per_length' : dimensionOf(variable));
  const converted = { ...condition };
  if (Array.isArray(value))
    converted.value = value.map((one) => (one === null ? null : convert(one)));
  else if (value !== undefined) converted.value = convert(value);
  if (modulus !== undefined) converted.modulus = convert(modulus);
  else if (kind === 'self_weight' && units.system) converted.modulus = convert('9.81 m/s^2');
  return converted;
}

/** The stock Kratos process for a condition, and the list where it belongs. */
export function conditionProcess(condition: Condition) {
  const kind = KINDS[condition.kind];
  if (!kind) throw new Error(`${condition.kind} is no plain kind.`);
  const variable = kind.variable ?? condition.variable;
  if (!variable) throw invalid(condition, 'needs a variable', 'For example, variable: "ROTATION".');
  if (condition.variable && condition.variable !== variable) {
    const hint = 'Use fix_scalar, fix_vector, assign_scalar or assign_vector for another variable.';
    throw invalid(condition, `always sets ${variable}`, hint);
  }
  const module = MODULES[kind.form];
  const settings = kind.form.startsWith('directed') ? directedSettings : valueSettings;
  const block = {
    python_module: module,
    kratos_module: 'KratosMultiphysics',
    process_name: classNameOf(module),
    Parameters: {
      model_part_name: condition.model_part,
      variable_name: variable,
      interval: condition.interval,
      ...settings(condition, kind),
    },
  };
  return { list: condition.process_list ?? kind.list, block };
}
