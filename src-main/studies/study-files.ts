import path from 'node:path';
import { z } from 'zod';
import { executionSchema } from '../jobs/execution';
import { JOB_ID } from '../jobs/job-files';
import { actorSchema } from '../platform/command';
import { variantSchema } from './schema';
import { responseSchema, specificationSchema } from './specification';

export function studyFiles(folder: string) {
  return {
    folder,
    /** Written first, so that what a killed service had begun can be cleared away. */
    reservation: path.join(folder, 'job-ids.json'),
    /** Written last and never again: a folder without it is no study. */
    plan: path.join(folder, 'study.json'),
    base: path.join(folder, 'base'),
    /** The meshes of a mesh study, until its variants have their copies. */
    levels: path.join(folder, 'levels'),
    cancelRequest: path.join(folder, 'cancel'),
    lock: path.join(folder, 'coordinator.lock'),
    log: path.join(folder, 'coordinator.log'),
    /** Written once, by the coordinator, when a variant has ended and is measured. */
    ending: (index: number) => path.join(folder, 'variants', `${index}.json`),
  };
}

export type StudyFiles = ReturnType<typeof studyFiles>;

const jobIdSchema = z.string().regex(JOB_ID);

export const reservationSchema = z.object({ version: z.literal(1), job_ids: z.array(jobIdSchema) });

const plannedVariantSchema = variantSchema
  .pick({ index: true, overrides: true, divisions: true, mesh: true })
  .extend({ job_id: jobIdSchema });

export const studyPlanSchema = z.object({
  version: z.literal(1),
  study_id: z.string(),
  actor: actorSchema,
  created_at: z.number(),
  source_case_dir: z.string(),
  parameters_file: z.string(),
  specification: specificationSchema,
  responses: z.array(responseSchema),
  max_concurrency: z.int().min(1),
  ...executionSchema.shape,
  warnings: z.array(z.string()),
  kratos_version: z.string(),
  kratos_fingerprint: z.string(),
  base_hashes: z.record(z.string(), z.string()),
  variants: z.array(plannedVariantSchema),
});

export const endingSchema = variantSchema
  .pick({ state: true, outcome: true, responses: true })
  .extend({ version: z.literal(1), finished_at: z.number() });

export type PlannedVariant = z.infer<typeof plannedVariantSchema>;
export type StudyPlan = z.infer<typeof studyPlanSchema>;
export type Ending = z.infer<typeof endingSchema>;
