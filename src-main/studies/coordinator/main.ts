// The detached process that runs one study. It needs no service.
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { KratosBuild } from '../../kratos/build';
import { toFailure } from '../../platform/errors';
import { tryLock } from '../../platform/lock';
import { readStoredJson } from '../../platform/stored-json';
import { studyFiles, studyPlanSchema } from '../study-files';
import { Coordinator } from './coordinator';
import { localCompute } from './local-compute';
import type { Briefing } from './process';

async function coordinate(): Promise<void> {
  const input = createInterface({ input: process.stdin });
  const begun = once(input, 'close');
  const [line] = (await once(input, 'line')) as [string];
  const { folder, jobsFolder, recipe } = JSON.parse(line) as Briefing;
  const build = recipe
    ? KratosBuild.probe(recipe.location, recipe.command)
    : Promise.reject(new Error('Kratos was not found.'));
  // Reported by the first variant that needs it.
  build.catch(() => {});

  const files = studyFiles(folder);
  if (!(await tryLock(files.lock))) return;
  await begun;
  const plan = await readStoredJson(files.plan, studyPlanSchema);
  if (!plan) return;
  await new Coordinator(plan, files, {
    jobsFolder,
    compute: localCompute,
    build: () => build,
  }).run();
}

try {
  await coordinate();
  process.exit(0);
} catch (error) {
  const { message, hint } = toFailure(error).error;
  console.error(message, hint);
  process.exit(1);
}
