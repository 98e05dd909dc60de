import { z } from 'zod';

export const quantitySchema = z.union([z.number(), z.string().max(1000)]);

/** Each is one stock process with the values as they are given. */
const PLAIN_KINDS = [
  'fix_displacement',
  'prescribed_displacement',
  'fix_rotation',
  'fix_temperature',
  'fix_velocity',
  'inlet_velocity',
  'outlet_pressure',
  'point_load',
  'line_load',
  'surface_load',
  'pressure_load',
  'self_weight',
  'surface_heat_flux',
  'volume_heat_source',
  'fix_scalar',
  'fix_vector',
  'assign_scalar',
  'assign_vector',
] as const;

/** These are worked out from the mesh, the materials and the solver. */
export const DERIVED_KINDS = [
  'clamp',
  'total_force',
  'pressure',
  'moment',
  'tie',
  'convection',
  'radiation',
  'total_heat_flow',
  'initial_temperature',
  'no_slip',
  'slip',
  'inlet_speed',
  'inlet_flow_rate',
] as const;

const axisSchema = z.enum(['x', 'y', 'z']);

export const conditionSchema = z.object({
  kind: z.enum([...PLAIN_KINDS, ...DERIVED_KINDS]),
  model_part: z.string().min(1).describe('With the root, as in Structure.right'),
  value: z
    .union([quantitySchema, z.array(quantitySchema.nullable()).min(2).max(3)])
    .optional()
    .describe('Zero by default. In a vector, null leaves that component free'),
  modulus: quantitySchema.optional().describe('For loads with a direction'),
  direction: z.array(z.number()).min(2).max(3).optional().describe('Its length does not count'),
  components: z.array(axisSchema).min(1).optional().describe('Those that a support or tie holds'),
  ambient_temperature: quantitySchema
    .optional()
    .describe('For convection (value: the film coefficient) and radiation (value: the emissivity)'),
  to: z
    .string()
    .min(1)
    .optional()
    .describe("The part to tie to; without it, the part's nodes move as one"),
  interval: z.tuple([z.number(), z.union([z.number(), z.literal('End')])]).default([0, 'End']),
  process_list: z.string().min(1).optional(),
  variable: z
    .string()
    .regex(/^[A-Z][A-Z\d_]*$/)
    .optional()
    .describe('For fix_scalar, fix_vector, assign_scalar and assign_vector'),
});

const vectorSchema = z.array(z.number());

export const caseConditionSchema = z.object({
  id: z.string().describe('For remove_boundary_condition and replace. An edit may change it'),
  kind: z.string().describe("One of add_boundary_condition's"),
  role: z.enum(['support', 'load', 'tie', 'heat', 'inlet', 'outlet', 'wall', 'initial']),
  label: z.string(),
  model_part: z.string().describe('With the root'),
  stage: z.string().nullable(),
  values: z.array(z.object({ name: z.string(), value: quantitySchema, unit: z.string() })),
  summary: z.string().describe('The values in one line'),
  fixed: z.array(z.string()).describe('Of x, y, z, rx, ry, rz'),
  resultant: vectorSchema.nullable().describe('The force in all, where it is constant'),
  interval: z.tuple([z.number(), z.union([z.number(), z.literal('End')])]),
  arguments: conditionSchema.nullable().describe('What makes it, where add_boundary_condition can'),
  stale: z.boolean().describe('The mesh or thickness has changed since: replace it by itself'),
  file: z.string(),
  pointer: z.string(),
  line: z.number(),
  pointers: z.array(z.string()).describe('Of all its processes'),
  glyphs: z
    .object({
      points: z.array(vectorSchema),
      normals: z.array(vectorSchema).describe('Outward; zero off faces'),
      directions: z.array(vectorSchema).describe('Unit vectors along which it acts, or zero'),
    })
    .nullable(),
});

export type Condition = z.infer<typeof conditionSchema>;
export type ConditionKind = Condition['kind'];
export type CaseCondition = z.infer<typeof caseConditionSchema>;
