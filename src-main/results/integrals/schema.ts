import { z } from 'zod';
import { pageSchema } from '../../platform/arguments';
import { vector3Schema } from '../../platform/arrays';
import { frequencySchema } from '../sampling/schema';

export const quantitySchema = z.enum([
  'reaction',
  'flow_rate',
  'heat_flow',
  'lift_drag',
  'mass',
  'integral',
]);

const perComponent = z.union([z.number(), z.array(z.number())]);

/** Each quantity fills its own keys, in the units of the case. */
const sumsSchema = z
  .object({
    force: vector3Schema.describe('reaction: of the supports; lift_drag: of the fluid'),
    moment: vector3Schema,
    applied_force: vector3Schema,
    applied_moment: vector3Schema,
    flow_rate: z.number().describe('Volume per time, positive outward'),
    mass_flow_rate: z.number(),
    heat_flow: z.number().describe('Positive into the body; the sum of the next four'),
    fixed_temperature: z.number(),
    surface_flux: z.number(),
    convection: z.number(),
    radiation: z.number(),
    drag: z.number(),
    lift: z.number(),
    drag_coefficient: z.number(),
    lift_coefficient: z.number(),
    mass: z.number(),
    volume: z.number(),
    centre_of_mass: vector3Schema,
    integral: perComponent,
    mean: perComponent,
    size: z.number().describe('The length, area or volume integrated over'),
    dimension: z.number().describe('Of that size; 0 is a count of nodes'),
  })
  .partial();

/** Always of the whole model, whichever parts are asked for. */
const balanceSchema = z
  .object({
    reaction_force: vector3Schema,
    reaction_moment: vector3Schema,
    applied_force: vector3Schema,
    applied_moment: vector3Schema,
    force_imbalance: vector3Schema,
    moment_imbalance: vector3Schema,
    relative_moment_imbalance: z.number(),
    inflow: z.number().describe('Of volume or heat'),
    outflow: z.number(),
    source: z.number().describe('Heat made in the volume'),
    imbalance: z.number().describe('inflow + source - outflow'),
  })
  .partial()
  .extend({ relative_imbalance: z.number() });

export const referenceSchema = z.object({
  flow_direction: vector3Schema,
  lift_direction: vector3Schema,
  speed: z.number().nullable(),
  density: z.number().nullable(),
  area: z.number().nullable().describe('In 2D, the chord'),
  length: z.number().nullable().describe('For the Strouhal number'),
  assumed: z.array(z.string()).describe('How each value that was not given was found'),
});

export const integralsSchema = z.object({
  quantity: quantitySchema,
  convention: z.string().describe('What is summed, and its sign'),
  parts: z.array(sumsSchema.extend({ part: z.string() })),
  total: sumsSchema.describe('Over all of `parts`; what they share counts once'),
  balance: balanceSchema.optional(),
  about: vector3Schema.optional(),
  reference: referenceSchema.optional(),
  variable: z.string().optional(),
  component_names: z.array(z.string()).optional(),
  available_parts: z.array(z.string()),
  warnings: z.array(z.string()),
});

export const historySchema = pageSchema.extend({
  columns: z
    .array(z.string())
    .describe('step, time, then such as total.force_y and Structure.left.force_y'),
  rows: z.array(z.array(z.number().nullable())),
});

export const liftFrequencySchema = frequencySchema.extend({
  strouhal_number: z.number().nullable().describe('Frequency times reference length over speed'),
});

export type LiftFrequency = z.infer<typeof liftFrequencySchema>;
export type Quantity = z.infer<typeof quantitySchema>;
export type Sums = z.infer<typeof sumsSchema>;
export type Balance = z.infer<typeof balanceSchema>;
export type Reference = z.infer<typeof referenceSchema>;
export type Integrals = z.infer<typeof integralsSchema>;
