import { z } from 'zod';
import { WorkbenchError } from '../platform/errors';
import type { JsonObject } from '../platform/json';
import { classNameOf } from './python-names';
import { valueSchema } from './value-schema';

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

const KINDS = {
  fix_displacement: { form: 'vector', variable: 'DISPLACEMENT', ...constraint },
  prescribed_displacement: { form: 'vector', variable: 'DISPLACEMENT', ...constraint },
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
} satisfies Record<string, Kind>;

export const conditionSchema = z.object({
  kind: z.enum(Object.keys(KINDS) as (keyof typeof KINDS)[]),
  model_part: z.string().min(1).describe('With the root, as in Structure.right'),
  value: z
    .union([valueSchema, z.array(valueSchema.nullable()).min(2).max(3)])
    .optional()
    .describe('Zero by default. In a vector, null leaves that component free'),
  modulus: valueSchema.optional().describe('For loads with a direction'),
  direction: z.array(z.number()).min(2).max(3).optional().describe('Its length does not count'),
  interval: z.tuple([z.number(), z.union([z.number(), z.literal('End')])]).default([0, 'End']),
  process_list: z.string().min(1).optional(),
  variable: z
    .string()
    .regex(/^[A-Z][A-Z\d_]*$/)
    .optional()
    .describe('For fix_scalar, fix_vector, assign_scalar and assign_vector'),
});

export type Condition = z.infer<typeof conditionSchema>;

function invalid(condition: Condition, problem: string, hint: string): WorkbenchError {
  return new WorkbenchError('ValidationError', `${condition.kind} ${problem}.`, { hint });
}

function directedSettings(condition: Condition, { form }: Kind): JsonObject {
  const isWeight = form === 'directed';
  const modulus = condition.modulus ?? (isWeight ? 9.81 : undefined);
  const direction = condition.direction ?? (isWeight ? [0, -1, 0] : undefined);
  if (modulus === undefined || !direction?.some(Boolean) || condition.value !== undefined) {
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
  const isDirected = condition.modulus !== undefined || condition.direction !== undefined;
  if (isDirected || Array.isArray(components) !== isVector) {
    const example = isVector ? '[0, "0.001*t", null]' : '100 or "100*t"';
    const problem = `takes ${isVector ? 'a vector' : 'one number or formula'} as value, and no modulus or direction`;
    throw invalid(condition, problem, `For example, value: ${example}.`);
  }
  if (form === 'scalarOnConditions') return { value };
  if (!Array.isArray(components)) return { constrained: fixes, value };
  const three = [...components, null].slice(0, 3);
  return { constrained: three.map((component) => fixes && component !== null), value: three };
}

/** The stock Kratos process for a condition, and the list where it belongs. */
export function conditionProcess(condition: Condition) {
  const kind: Kind = KINDS[condition.kind];
  const variable = kind.variable ?? condition.variable;
  if (!variable) throw invalid(condition, 'needs a variable', 'For example, variable: "ROTATION".');
  if (condition.variable && condition.variable !== variable) {
    const hint = 'Use fix_scalar, fix_vector, assign_scalar or assign_vector for another variable.';
    throw invalid(condition, `always sets ${variable}`, hint);
  }
  const [start, end] = condition.interval;
  if (end !== 'End' && end < start) {
    throw invalid(condition, 'has an interval that ends before it starts', 'Give [start, end].');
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
