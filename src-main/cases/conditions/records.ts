// What Kratos' JSON cannot say, such as that a traction is a total force, is kept in workbench.json.
import { z } from 'zod';
import { conditionSchema } from './schema';

const recordSchema = z.looseObject({
  parameters_file: z.string(),
  stage: z.string().nullable(),
  request: conditionSchema,
  /** The Parameters of its processes. One that was edited by hand is no longer the record's. */
  processes: z.array(z.record(z.string(), z.unknown())),
  /** The part that was made for it, without the root. */
  carrier: z.string().optional(),
  /** The sizes that its values were worked out from. */
  basis: z.array(z.number()),
});

export type ConditionRecord = z.infer<typeof recordSchema>;

export function recordsIn(settings: Record<string, unknown>): ConditionRecord[] {
  const stored: unknown[] = Array.isArray(settings.conditions) ? settings.conditions : [];
  return stored.filter(
    (record): record is ConditionRecord => recordSchema.safeParse(record).success,
  );
}
