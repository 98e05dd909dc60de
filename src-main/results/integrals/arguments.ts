import { z } from 'zod';
import type { Vector3 } from '../../platform/arrays';
import { WorkbenchError } from '../../platform/errors';
import { quantitySchema, type Quantity } from './schema';

const vectorArgument = z
  .array(z.number().min(-1e100).max(1e100))
  .min(2)
  .max(3)
  .transform((given): Vector3 => [given[0], given[1], given.at(2) ?? 0]);

const positive = z.number().min(1e-100).max(1e100);

export const querySchema = z.object({
  quantity: quantitySchema,
  parts: z
    .array(z.string().min(1).max(500))
    .min(1)
    .max(200)
    .optional()
    .describe('Sub model parts; by default all that bear on the quantity'),
  variable: z.string().min(1).max(200).optional().describe('For integral'),
  about: vectorArgument.optional().describe('The point for moments; the origin by default'),
  flow_direction: vectorArgument.optional().describe('For lift_drag, as are the next five'),
  lift_direction: vectorArgument.optional(),
  reference_speed: positive.optional(),
  reference_density: positive.optional(),
  reference_area: positive.optional().describe('In 2D, the chord'),
  reference_length: positive
    .optional()
    .describe('For the Strouhal number; in 2D, the chord by default'),
});

export type IntegralQuery = z.infer<typeof querySchema>;

const USED_BY: [keyof IntegralQuery, Quantity[]][] = [
  ['variable', ['integral']],
  ['about', ['reaction', 'lift_drag']],
  ['flow_direction', ['lift_drag']],
  ['lift_direction', ['lift_drag']],
  ['reference_speed', ['lift_drag']],
  ['reference_density', ['lift_drag']],
  ['reference_area', ['lift_drag']],
  ['reference_length', ['lift_drag']],
];

export function refuseStrayArguments(query: IntegralQuery): void {
  for (const [name, quantities] of USED_BY) {
    if (query[name] === undefined || quantities.includes(query.quantity)) continue;
    throw new WorkbenchError('InvalidArguments', `Quantity ${query.quantity} takes no ${name}.`, {
      hint: `Leave it out, or ask for ${quantities.join(' or ')}.`,
    });
  }
}
