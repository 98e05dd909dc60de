import { z } from 'zod';

export const CHECKPOINT_INDEX_FILE = 'checkpoint-index.json';

/** One restart file, recorded after Kratos had written all of it. */
export const checkpointRecordSchema = z.object({
  file: z.string(),
  label: z.string().describe('The time or step in its name'),
  model_part: z.string(),
  serializer_trace: z.string(),
  time: z.number(),
  step: z.number(),
  size: z.number(),
  sha256: z.string(),
  first_unconverged_step: z.number().optional().describe('If one came before it'),
});

export const checkpointSchema = checkpointRecordSchema.extend({
  file: z.string().describe("Relative to the job's case_dir"),
  path: z.string(),
  available: z.boolean().describe('False once it was deleted or replaced'),
});

/** In the manifest of a job that starts from a checkpoint. */
export interface Resumption {
  step: number;
  first_unconverged_step?: number;
  /** What the first run computed from there on. Relative to the case. */
  states_file: string;
}

export type CheckpointRecord = z.infer<typeof checkpointRecordSchema>;
export type Checkpoint = z.infer<typeof checkpointSchema>;

declare module '../../platform/events' {
  interface EventPayloads {
    'job.deleted': { job_id: string };
  }
}
