import { z } from 'zod';

const name = z.string().min(1);

export const plainName = z.string().regex(/^[\p{L}\d_-]+$/u, 'takes letters, digits, _ and - only');

const dataSchema = z.strictObject({
  model_part_name: name,
  variable_name: name,
  location: z
    .enum(['node_historical', 'node_non_historical', 'element', 'condition', 'model_part'])
    .nullish(),
  dimension: z.literal([1, 2, 3]).nullish().describe('Of a vector'),
});

const solverSchema = z.strictObject({
  name: plainName,
  type: name.describe(
    'sdof, sdof_static, or a wrapper such as solver_wrappers.kratos.structural_mechanics_wrapper',
  ),
  data: z.record(name, dataSchema),
  parameters: z.record(z.string(), z.unknown()).nullish().describe('Saved as <name>.json'),
  input_file: name.nullish().describe('Instead of parameters: a file in the folder'),
});

const couplingSchema = z.strictObject({
  from_solver: name,
  from_data: name,
  to_solver: name,
  to_data: name,
  operator: name.default('copy'),
  options: z.array(name).default([]).describe('Such as swap_sign and use_transpose'),
});

/** Kratos has settings for each type, which pass through. */
const watcherSchema = z.looseObject({
  type: name,
  solver: name.optional(),
  data_name: name.optional(),
});

export const cosimRequest = z.object({
  solvers: z.array(solverSchema).min(2),
  couplings: z.array(couplingSchema).min(1),
  order: z.array(name).nullish().describe("The solvers' own by default"),
  coupled_solver: z
    .enum(['gauss_seidel_weak', 'gauss_seidel_strong', 'jacobi_weak', 'jacobi_strong'])
    .default('gauss_seidel_weak')
    .describe('A strong one iterates in each step'),
  start_time: z.number().default(0),
  end_time: z.number().default(1),
  num_coupling_iterations: z.int().positive().default(10),
  convergence_criteria: z
    .array(watcherSchema)
    .nullish()
    .describe(
      '{type: relative_norm_initial_residual, solver, data_name, abs_tolerance, rel_tolerance}',
    ),
  convergence_accelerators: z
    .array(watcherSchema)
    .nullish()
    .describe('{type: aitken, solver, data_name}'),
  data_transfer_operators: z
    .record(name, z.looseObject({ type: name }))
    .nullish()
    .describe('By name: {type: kratos_mapping, mapper_settings: {mapper_type: nearest_element}}'),
});

export type CosimRequest = z.infer<typeof cosimRequest>;
export type CosimSolver = z.infer<typeof solverSchema>;
export type Coupling = z.infer<typeof couplingSchema>;
