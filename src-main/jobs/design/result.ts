import { z } from 'zod';
import { readStoredJson } from '../../platform/stored-json';
import type { JobFiles } from '../job-files';
import { designResultSchema, type DesignResult } from './schema';

const storedSchema = z.object({ version: z.literal(1), result: designResultSchema });

/** Empty for a job that was asked for no output. */
export async function readDesignResult(files: JobFiles): Promise<DesignResult> {
  return (await readStoredJson(files.design, storedSchema))?.result ?? {};
}
