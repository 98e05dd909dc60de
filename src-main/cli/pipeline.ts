import { existsSync } from 'node:fs';
import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Execution } from '../jobs/execution';
import type { RunStatus } from '../pipelines/schema';
import { call, EXIT_STATUSES, poll, waitForKratos } from './run';

const GATE_FAILED = 5;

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

async function copyFiles(run: RunStatus, output: string): Promise<void> {
  await mkdir(output, { recursive: true });
  await writeFile(path.join(output, 'run.json'), `${JSON.stringify(run, null, 2)}\n`);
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
