import { z } from 'zod';
import { vector3Schema } from '../../platform/arrays';

const modeSchema = z.object({
  mode: z.number(),
  file: z.string(),
  eigenvalue: z.number(),
  frequency_hz: z.number().optional(),
  buckling_factor: z.number().optional(),
  rigid_body: z.boolean().describe('The shape moves the model without straining it'),
  dominant_direction: z.enum(['X', 'Y', 'Z', 'rotation']).describe('rotation: no node moves'),
  direction_shares: vector3Schema.describe('Of the squared displacement, along X, Y and Z'),
  effective_mass_fraction: vector3Schema.optional().describe('Of model_mass, along X, Y and Z'),
});

export const modesSchema = z.object({
  kind: z.enum(['vibration', 'buckling']),
  model_part: z.string().optional(),
  stage: z.number().optional(),
  step: z.number(),
  converged: z.boolean().nullable().optional(),
  modes: z.array(modeSchema),
  rigid_body_count: z.number(),
  model_mass: z.number().nullable(),
  total_effective_mass_fraction: vector3Schema.optional(),
  warnings: z.array(z.string()),
});

export type Mode = z.infer<typeof modeSchema>;
