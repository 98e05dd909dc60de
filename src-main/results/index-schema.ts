import { z } from 'zod';

export const RESULT_INDEX_FILE = 'result-index.json';

/** In the folder where a job ran; it holds one folder of Float64 results for each job. */
export const WORKBENCH_RESULTS_FOLDER = 'workbench_results';

export const resultRecordSchema = z.object({
  file: z.string().describe('In an index, relative to its folder; in a reply, absolute'),
  series: z.string().describe('<model part>:<folder>:<file stem without label>'),
  time: z.number(),
  step: z.number(),
  model_part: z.string().optional(),
  source: z.enum(['workbench', 'case']).optional().describe("Ours in Float64, or the case's own"),
  converged: z.boolean().nullable().optional(),
  first_unconverged_step: z.number().optional().describe('Up to this one, written or not'),
  stage: z.number().optional().describe('From 1, when a job runs several analyses'),
  mode: z.number().optional().describe('From 1, for a mode shape'),
  eigenvalue: z.number().optional(),
  frequency_hz: z.number().optional(),
});

export const resultIndexSchema = z.object({
  version: z.literal(1),
  job_id: z.string().optional(),
  records: z.array(resultRecordSchema),
});

export type ResultRecord = z.infer<typeof resultRecordSchema>;
