import { z } from 'zod';
import { freshnessSchema, solvedStepSchema } from '../jobs/schema';
import { surfaceSchema } from '../meshes/surface-schema';
import { vector3Schema } from '../platform/arrays';
import { actorSchema } from '../platform/command';
import { frameFieldsSchema } from '../results/field-schema';
import { designStatusShape } from './design/schema';

export const sessionStateSchema = z.enum(['starting', 'ready', 'closed', 'dead', 'lost']);

export const stopReasonSchema = z.enum([
  'steps_completed',
  'until_time_reached',
  'end_time_reached',
  'paused',
  'watch_condition',
  'not_converged',
  'error',
]);

export const stepRecordSchema = solvedStepSchema.extend({
  watches: z.record(z.string(), z.number()).describe('By name'),
});

export const watchSchema = z.object({
  name: z.string().min(1).max(80),
  kind: z.enum(['point', 'reaction_sum', 'extreme']),
  variable: z
    .string()
    .describe('A vector counts as its length; name DISPLACEMENT_Y for a component'),
  model_part: z.string().optional(),
  node_id: z.int().min(0).optional(),
  extreme: z.enum(['min', 'max']).default('max'),
  location: z.enum(['nodes', 'elements']).default('nodes'),
  stop_when: z
    .strictObject({ above: z.number().optional(), below: z.number().optional() })
    .optional()
    .describe('Stops an advance when the value passes one of these'),
});

/** A load or support of the case, as it now stands in the session. */
export const loadSchema = z.object({
  process_list: z.string(),
  index: z.number(),
  model_part: z.string(),
  variable: z.string(),
  modulus: z.union([z.number(), z.string()]).optional(),
  direction: z.unknown().optional(),
  value: z.unknown().optional().describe('A number, a formula, or a list of those and null'),
  interval: z.unknown().optional(),
  is_changed: z.boolean().describe("Differs from the case's file"),
});

export const snapshotSchema = z.object({ name: z.string(), step: z.number(), time: z.number() });

export const sessionStatusSchema = z.object({
  session_id: z.string(),
  state: sessionStateSchema,
  actor: actorSchema.describe('Who started it'),
  pid: z.number().nullable(),
  case_dir: z.string().describe('Where the solver runs: the copy, for an isolated session'),
  original_case_dir: z.string(),
  parameters_file: z.string(),
  isolated: z.boolean(),
  analysis_class: z.string().nullable(),
  created_at: z.number(),
  age_seconds: z.number(),
  idle_seconds: z.number(),
  log_file: z.string(),
  busy: z.boolean(),
  advancing: actorSchema.nullable().describe('Whose advance is running'),
  stop_reason: stopReasonSchema.nullable().describe('Of the last advance'),
  stop_message: z.string().nullable(),
  time: z.number(),
  end_time: z.number(),
  time_step: z.number().nullable(),
  step: z.number(),
  finished: z.boolean(),
  steps_recorded: z.number().describe('Rows of session_history; fewer after a rewind'),
  unconverged_steps: z.array(z.number()).describe('The first 100'),
  needs_rewind: z.boolean().describe('A step failed half-way, so only a rewind can go on'),
  revision: z.number().describe('Grows with every step, change and rewind'),
  rewinds: z.number().describe('When it grows, earlier rows of the history may have changed'),
  model_part: z.string().nullable(),
  meshes: z.array(z.string()).describe('The model parts that session_frame draws'),
  snapshots: z.array(snapshotSchema),
  watches: z.array(watchSchema),
  loads: z.array(loadSchema),
  ...designStatusShape,
  warnings: z.array(z.string()),
  returncode: z.number().nullable(),
  death_reason: z.string().nullable().describe('Why it is dead, lost or closed'),
  ...freshnessSchema.shape,
  log_tail: z.string().optional().describe('When dead'),
});

const valueSchema = z.union([z.number(), z.array(z.number())]);

export const nodeReportSchema = z.object({
  id: z.number(),
  coordinates: vector3Schema,
  initial_coordinates: vector3Schema,
  values: z.record(z.string(), valueSchema),
  fixed: z
    .record(z.string(), z.union([z.boolean(), z.array(z.boolean())]))
    .describe('As in the last solve, or as held for the next'),
  held: z.array(z.string()).describe('Components that session_set_nodal_values holds here'),
  unknowns: z.array(z.string()).describe('The variables that can be fixed'),
  model_parts: z.array(z.string()),
  loads: z.array(loadSchema).describe('Those whose part has this node'),
});

export const elementReportSchema = z.object({
  id: z.number(),
  type: z.string(),
  node_ids: z.array(z.number()),
  properties_id: z.number(),
  active: z.boolean(),
  values: z.record(z.string(), z.array(valueSchema)).describe('At each integration point'),
  material: z.record(z.string(), z.number()).describe('What session_set_parameters can change'),
  model_parts: z.array(z.string()),
});

export const liveFrameSchema = frameFieldsSchema.extend({
  model_part: z.string(),
  step: z.number(),
  time: z.number(),
  converged: z.boolean().nullable().describe('Null before the first step'),
  revision: z.number(),
  surface: surfaceSchema.optional().describe('Unless the caller has this geometry_key already'),
});

export type SessionState = z.infer<typeof sessionStateSchema>;
export type StopReason = z.infer<typeof stopReasonSchema>;
export type StepRecord = z.infer<typeof stepRecordSchema>;
export type Watch = z.infer<typeof watchSchema>;
export type Load = z.infer<typeof loadSchema>;
export type SessionStatus = z.infer<typeof sessionStatusSchema>;
export type NodeReport = z.infer<typeof nodeReportSchema>;
export type ElementReport = z.infer<typeof elementReportSchema>;
export type LiveFrame = z.infer<typeof liveFrameSchema>;

export function isLive(state: SessionState): boolean {
  return state === 'starting' || state === 'ready';
}

declare module '../platform/events' {
  interface EventPayloads {
    'session.created': SessionStatus;
    /** At most a few times a second while it advances, and at once after anything else. */
    'session.updated': SessionStatus;
  }
}
