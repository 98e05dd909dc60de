import { createHash, randomUUID } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { waitAtMost } from '../platform/clock';
import { cancelled, WorkbenchError } from '../platform/errors';
import { scratchFolder } from '../platform/home';
import { readBriefTail } from '../platform/log-file';
import { describeExit, endGroup, identify } from '../platform/processes';
import { readStoredJson, writeStoredJson } from '../platform/stored-json';
import type { KratosBuild } from './build';
import type { CatalogOperations } from './catalog/types';
import { offerChannel } from './channel';
import { onMessage } from './messages';
import { WORKERS_VERSION } from './worker-files';

export interface BuildFacts {
  version: string;
  build_type: string;
  python_version: string;
  python_executable: string;
  kratos_module_path: string;
  is_distributed: boolean;
  compiled_applications: string[];
  pip_installed: boolean;
}

/** The functions of workers/kratos_workbench/operations.py. */
export interface Operations extends CatalogOperations {
  check: { input: object; result: BuildFacts };
  import_applications: { input: { names: string[] }; result: { errors: Record<string, string> } };
  mpi_support: {
    input: { pip_installed: boolean };
    result: { library: string | null; error: string | null };
  };
  read_mdpa: {
    input: { file: string };
    result: {
      ok: boolean;
      error?: string;
      num_nodes?: number;
      num_elements?: number;
      num_conditions?: number;
    };
  };
  remesh: {
    input: { folder: string; kind: string; feature_angle: number };
    result: { nodes: number; elements: number };
  };
}

export interface Limits {
  timeoutSeconds?: number;
  signal?: AbortSignal;
}

/** Those whose answer depends on the build alone. */
const CACHED: ReadonlySet<keyof Operations> = new Set([
  'check',
  'components',
  'documentation',
  'linear_solver_defaults',
  'process_defaults',
  'process_modules',
  'solver_defaults',
  'solver_types',
]);
const TIMEOUT_SECONDS = 300;
const cacheEntrySchema = z.object({ version: z.literal(1), result: z.unknown() });

export async function runOperation<Name extends keyof Operations>(
  build: KratosBuild,
  home: string,
  name: Name,
  input: Operations[Name]['input'],
  limits: Limits = {},
): Promise<Operations[Name]['result']> {
  type Result = Operations[Name]['result'];
  if (!CACHED.has(name)) return (await runInWorker(build, home, name, input, limits)) as Result;

  const key = createHash('sha256').update(JSON.stringify([WORKERS_VERSION, name, input]));
  const file = path.join(home, 'cache', build.fingerprint, `${key.digest('hex')}.json`);
  const cached = await readStoredJson(file, cacheEntrySchema).catch(() => undefined);
  if (cached) return cached.result as Result;
  const result = await runInWorker(build, home, name, input, limits);
  await writeStoredJson(file, { version: 1, result }, { fsync: false });
  return result as Result;
}

async function runInWorker(
  build: KratosBuild,
  home: string,
  operation: string,
  input: object,
  { timeoutSeconds = TIMEOUT_SECONDS, signal }: Limits,
) {
  const logFile = path.join(scratchFolder(home), `${randomUUID()}.log`);
  await mkdir(path.dirname(logFile), { recursive: true });
  const channel = await offerChannel();
  try {
    const worker = await build.launch({
      kind: 'operation',
      operation,
      arguments: input,
      channel: channel.address,
      log_file: logFile,
    });
    const answer = new Promise<{ result?: unknown; error?: string }>((resolve) => {
      void channel.connected.then((socket) =>
        onMessage(socket, (reply) => resolve(reply as object)),
      );
    });
    if (!(await waitAtMost(Promise.race([answer, worker.ended]), timeoutSeconds, signal))) {
      await endGroup(identify(worker.pid), 0);
      if (signal?.aborted) throw cancelled();
      throw await operationError(operation, `took over ${timeoutSeconds} s`, logFile);
    }
    // The news of its end can overtake its answer.
    const reply = (await waitAtMost(answer, 1)) ? await answer : undefined;
    if (reply && reply.error === undefined) return reply.result;
    const cause = reply ? `failed: ${reply.error}` : describeExit((await worker.ended) ?? -9);
    throw await operationError(operation, cause, logFile);
  } finally {
    channel.close();
    await rm(logFile, { force: true });
  }
}

async function operationError(operation: string, cause: string, logFile: string) {
  return new WorkbenchError('WorkerFailed', `The Kratos worker for ${operation} ${cause}.`, {
    status: 500,
    hint: 'Other work is unaffected. The end of its log is in details.log_tail.',
    details: { log_tail: await readBriefTail(logFile) },
  });
}
