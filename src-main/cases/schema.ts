import { z } from 'zod';
import { unitSystemSchema } from '../platform/unit-systems';

export { unitSystemSchema, type UnitSystem } from '../platform/unit-systems';

export const jsonEditSchema = z.object({
  op: z.enum(['set', 'remove', 'move', 'remove_trailing_commas']),
  file: z.string(),
  pointer: z.string(),
  value: z.unknown().optional().describe('For set'),
  to: z.string().optional().describe('For move: the new pointer'),
});

const fixSchema = z.object({
  title: z.string(),
  edits: z.array(jsonEditSchema).optional().describe('Pass these to project_apply_edits'),
  call: z
    .object({ tool: z.string(), arguments: z.record(z.string(), z.unknown()) })
    .optional()
    .describe('Or make this call'),
});

export const problemSchema = z.object({
  severity: z.enum(['error', 'warning']),
  type: z.string(),
  message: z.string(),
  hint: z.string(),
  file: z.string().optional(),
  line: z.number().optional(),
  pointer: z.string().optional(),
  model_part: z.string().optional().describe('With the root'),
  mesh_ids: z
    .object({ kind: z.enum(['nodes', 'elements', 'conditions']), ids: z.array(z.number()) })
    .optional()
    .describe('The first of those that have the problem'),
  fixes: z.array(fixSchema).optional(),
});

/** Where something stands in a JSON file. */
const placeSchema = z.object({ file: z.string(), pointer: z.string(), line: z.number() });
const settingsSchema = z.record(z.string(), z.unknown());

const solverSchema = placeSchema.extend({
  solver_type: z.string().nullable(),
  nonlinear: z.boolean().nullable(),
  domain_size: z.number().nullable(),
  start_time: z.number().nullable(),
  end_time: z.number().nullable(),
  time_step: z.number().nullable(),
  linear_solver: z.string().nullable(),
});

export const caseDescriptionSchema = z.object({
  case_dir: z.string(),
  name: z.string(),
  parameters_file: z.string().describe('The one described, relative to case_dir'),
  parameters_files: z.array(z.string()).describe('All that the folder holds'),
  json_files: z.array(z.string()).describe('Parameters and materials files, absolute'),
  kind: z.enum(['single_stage', 'multi_stage', 'cosimulation']),
  analysis_type: z.string().nullable().describe('structural, fluid, thermal, potential_flow, fsi'),
  analysis_class: z.string().nullable(),
  units: unitSystemSchema.nullable().describe('Null where unknown: show no unit then'),
  custom_script: z.string().nullable().describe('A script that does more than run the data'),
  required_applications: z.array(z.string()),
  missing_applications: z.array(z.string()).describe('Pass these to kratos_install'),
  solver: solverSchema.nullable().describe("In a multi-stage case, the first stage's"),
  stages: z
    .array(
      z.object({ name: z.string(), analysis_type: z.string().nullable(), solver: solverSchema }),
    )
    .describe('Of a multi-stage case'),
  meshes: z.array(
    z.object({ path: z.string(), model_part: z.string().nullable(), exists: z.boolean() }),
  ),
  materials: z.array(
    placeSchema.extend({
      model_part: z.string().describe('With the root'),
      constitutive_law: z.string().nullable(),
      variables: settingsSchema,
    }),
  ),
  processes: z.array(
    placeSchema.extend({
      role: z.enum(['support', 'load', 'output', 'other']),
      list: z.string(),
      python_module: z.string(),
      model_part: z.string().nullable().describe('With the root'),
      variable: z.string().nullable(),
      parameters: settingsSchema,
    }),
  ),
  problems: z.array(problemSchema),
});

export const openCaseSchema = z.object({ case_dir: z.string(), parameters_file: z.string() });

export const recentCaseSchema = openCaseSchema.extend({
  name: z.string(),
  opened_at: z.number(),
  exists: z.boolean(),
});

export const exampleSchema = z.object({
  name: z.string(),
  title: z.string(),
  description: z.string(),
  analysis_type: z.string(),
});

export type JsonEdit = z.infer<typeof jsonEditSchema>;
export type Fix = z.infer<typeof fixSchema>;
export type Problem = z.infer<typeof problemSchema>;
export type CaseDescription = z.infer<typeof caseDescriptionSchema>;
export type OpenCase = z.infer<typeof openCaseSchema>;

declare module '../platform/events' {
  interface EventPayloads {
    /** The shared open case changed; null when it was closed. */
    'case.opened': OpenCase | null;
  }
}
