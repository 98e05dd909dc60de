import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ServiceClient } from '../api/client';
import type { Execution, SlurmRequest } from '../jobs/execution';
import type { JobStatus } from '../jobs/schema';
import { WorkbenchError } from '../platform/errors';
import type { WorkbenchApi } from '../service';
import { connect } from './connect';

export const CLI_NAME = 'Command line';

export const EXIT_STATUSES = {
  converged: 0,
  failed: 1,
  not_converged: 3,
  unchecked: 4,
  cancelled: 130,
} satisfies Record<NonNullable<JobStatus['outcome']>, number>;

export interface RunOptions extends SlurmRequest, Pick<Execution, 'executor'> {
  parametersFile?: string;
  script?: string;
  isolate?: boolean;
  force?: boolean;
  threads?: number;
  ranks?: number;
}

const BAR_WIDTH = 30;
const isTerminal = process.stderr.isTTY;

let shown = '';

function show(fraction: number, text: string): void {
  const bar = '#'.repeat(Math.round(fraction * BAR_WIDTH)).padEnd(BAR_WIDTH, '-');
  const line = `[${bar}] ${Math.round(fraction * 100)}% ${text}`;
  if (line === shown) return;
  shown = line;
  const width = process.stderr.columns || line.length + 1;
  process.stderr.write(isTerminal ? `\r${line.slice(0, width - 1)}\x1b[K` : `${line}\n`);
}

export async function call<Name extends keyof WorkbenchApi>(
  name: Name,
  input: WorkbenchApi[Name]['input'],
) {
  return new ServiceClient<WorkbenchApi>(await connect(), CLI_NAME).call(name, input);
}

export async function waitForKratos(): Promise<void> {
  for (;;) {
    const { state, progress } = (await call('workbench_info', {})).kratos;
    if (state === 'ready' || state === 'missing') return;
    if (progress) show((progress.step - 1) / progress.steps, progress.message);
    await sleep(progress ? 500 : 30);
  }
}

/** Asks until there is an answer. The work goes on while the service restarts. */
export async function poll<Answer>(ask: () => Promise<Answer | undefined>): Promise<Answer> {
  for (let drops = 0; ;) {
    try {
      const answer = await ask();
      if (answer) return answer;
    } catch (error) {
      const isDrop = error instanceof WorkbenchError && error.type === 'ServiceUnreachable';
      if (!isDrop || ++drops > 20) throw error;
      await sleep(250);
    }
  }
}

function executionOf({ executor, partition, nodes, tasks, time, memory }: RunOptions): Execution {
  const slurm = { partition, nodes, tasks, time, memory };
  const isAsked = Object.values(slurm).some((value) => value !== undefined);
  return { executor, slurm: isAsked ? slurm : undefined };
}

function follow(job_id: string): Promise<JobStatus> {
  return poll(async () => {
    const status = await call('job_status', { job_id, wait_seconds: isTerminal ? 0.25 : 2 });
    show(status.progress.fraction ?? 0, status.outcome ? '' : status.summary);
    return status.outcome ? status : undefined;
  });
}

export async function runCase(caseDir: string, options: RunOptions): Promise<void> {
  await waitForKratos();
  const { job_id } = await call('run_simulation', {
    case_dir: path.resolve(caseDir),
    parameters_file: options.parametersFile,
    script: options.script,
    isolate: options.isolate,
    force: options.force,
    omp_threads: options.threads,
    mpi_ranks: options.ranks,
    ...executionOf(options),
  });
  process.once('SIGINT', () => void call('job_cancel', { job_id }).catch(() => {}));
  const status = await follow(job_id);
  if (isTerminal) process.stderr.write('\n');
  console.log(`Job ${job_id}: ${status.summary}`);
  for (const warning of status.warnings) console.error(`Warning: ${warning}`);
  if (status.error) {
    console.error(status.error.hint);
    console.error(`Log: ${path.join(path.dirname(String(status.extra.manifest)), 'stdout.log')}`);
  }
  if (status.progress.num_results > 0) console.log(`Results: ${String(status.extra.results_dir)}`);
  process.exitCode = EXIT_STATUSES[status.outcome ?? 'failed'];
}
