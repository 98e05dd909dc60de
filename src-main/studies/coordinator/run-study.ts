import type { KratosBuild } from '../../kratos/build';
import { toFailure } from '../../platform/errors';
import { tryLock } from '../../platform/lock';
import { readStoredJson } from '../../platform/stored-json';
import { studyFiles, studyPlanSchema } from '../study-files';
import { Coordinator } from './coordinator';
import { localCompute } from './local-compute';
import type { Briefing } from './process';

/** Gives the process' exit status. */
export async function runStudy(
  { folder, jobsFolder }: Briefing,
  build: Promise<KratosBuild>,
  begun: Promise<unknown>,
): Promise<number> {
  try {
    const files = studyFiles(folder);
    if (!(await tryLock(files.lock))) return 0;
    await begun;
    const plan = await readStoredJson(files.plan, studyPlanSchema);
    const services = { jobsFolder, compute: localCompute, build: () => build };
    if (plan) await new Coordinator(plan, files, services).run();
    return 0;
  } catch (error) {
    const { message, hint } = toFailure(error).error;
    console.error(message, hint);
    return 1;
  }
}
