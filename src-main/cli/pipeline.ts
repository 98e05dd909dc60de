import { existsSync } from 'node:fs';
import { copyFile, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import type { Execution } from '../jobs/execution';
import type { RunStatus } from '../pipelines/schema';
import { call, EXIT_STATUSES, poll, waitForKratos } from './run';

const GATE_FAILED = 5;
const RUN_FILE = 'run.json';
const STAGE_FILES = ['mesh.mdpa', 'results.csv', 'results.json', 'report.html'];

const copiedRunSchema = z.object({
  pipeline: z.string(),
  stages: z.array(z.object({ name: z.string().regex(/^[^./\\]+$/) })),
});

export interface PipelineOptions extends Pick<Execution, 'executor'> {
  cache: boolean;
  runScript?: boolean;
  output?: string;
  json?: boolean;
}

function exitStatusOf({ status, stages }: RunStatus): number {
  if (status === 'succeeded') return 0;
  if (status === 'cancelled') return EXIT_STATUSES.cancelled;
  const causes = stages.flatMap(({ error }) => error?.type ?? []);
  if (causes.every((type) => type === 'GateFailed')) return GATE_FAILED;
  const hasFault = causes.some((type) => type !== 'GateFailed' && type !== 'NotConverged');
  return hasFault ? EXIT_STATUSES.failed : EXIT_STATUSES.not_converged;
}

/** One line each time a stage starts or ends, as a CI log wants it. */
function follow(run_id: string): Promise<RunStatus> {
  const shown = new Map<string, string>();
  return poll(async () => {
    const run = await call('get_pipeline_run', { run_id, wait_seconds: 1 });
    for (const { name, status, summary, error, output } of run.stages) {
      if (status === 'pending' || shown.get(name) === status) continue;
      shown.set(name, status);
      console.error(`${status.padEnd(9)}  ${name}  ${status === 'running' ? '' : summary}`);
      for (const warning of output?.warnings ?? []) console.error(`Warning: ${warning}`);
      if (error) console.error(error.hint);
    }
    return run.status === 'running' ? undefined : run;
  });
}

/** Or else an earlier report, with its passed checks, would stand beside a gate that has failed. */
async function removeEarlierCopies(output: string): Promise<void> {
  const earlier = await readFile(path.join(output, RUN_FILE), 'utf8')
    .then((text) => copiedRunSchema.parse(JSON.parse(text)))
    .catch(() => undefined);
  for (const { name: stage } of earlier?.stages ?? []) {
    for (const name of STAGE_FILES) await rm(path.join(output, stage, name), { force: true });
  }
}

async function copyFiles(run: RunStatus, output: string): Promise<void> {
  await mkdir(output, { recursive: true });
  await removeEarlierCopies(output);
  await writeFile(path.join(output, RUN_FILE), `${JSON.stringify(run, null, 2)}\n`);
  for (const { name: stage, folder = '' } of run.stages) {
    const { artifacts = [] } = await call('get_pipeline_artifact', { run_id: run.id, stage });
    for (const { name } of artifacts) {
      await mkdir(path.join(output, stage), { recursive: true });
      await copyFile(path.join(folder, name), path.join(output, stage, name));
    }
  }
}

export async function runPipeline(given: string, options: PipelineOptions): Promise<void> {
  await waitForKratos();
  const isExample = /^[\w-]+$/.test(given) && !existsSync(given);
  const { id } = await call('run_pipeline', {
    pipeline: isExample ? given : path.resolve(given),
    use_cache: options.cache,
    run_script: options.runScript,
    executor: options.executor,
  });
  // CI systems stop a step with either.
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.once(signal, () => void call('cancel_pipeline_run', { run_id: id }).catch(() => {}));
  }
  const run = await follow(id);
  if (options.output) await copyFiles(run, options.output);
  const reports = run.stages.flatMap(({ kind, output, folder = '' }) =>
    kind === 'report' && output ? `Report: ${path.join(folder, 'report.html')}` : [],
  );
  const lines = [`Run ${id}: ${run.summary}`, ...reports];
  console.log(options.json ? JSON.stringify(run, null, 2) : lines.join('\n'));
  process.exitCode = exitStatusOf(run);
}
