import { stat } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { artifactArguments, artifactPageSchema, readFilePage } from '../jobs/artifacts';
import { executionSchema } from '../jobs/execution';
import { describePage, pageArguments, pageSchema } from '../platform/arguments';
import { pathArgument, waitArgument } from '../platform/arguments';
import { defineCommand, type CommandContext } from '../platform/command';
import { WorkbenchError } from '../platform/errors';
import { waitWithProgress } from '../platform/progress';
import { alternativesHint } from '../platform/suggest';
import { filesOf } from './cache';
import type { PipelineRun } from './pipeline-run';
import type { Pipelines } from './pipelines';
import { runStateSchema, runStatusSchema, runSummarySchema } from './schema';

const CANCEL_WAIT_SECONDS = 50;

const runIdArgument = { run_id: z.string() };
const GIVES_STATUS = {
  toolset: 'pipelines',
  output: runStatusSchema,
  verbatim: ['parameters'],
} as const;

async function statusAfterWait(run: PipelineRun, seconds: number, context: CommandContext) {
  await waitWithProgress(run.ended, seconds, context, () => run.summary.summary);
  return run.status();
}

function notFound(what: string, name: string, valid: string[], owner: string): WorkbenchError {
  return new WorkbenchError('ArtifactNotFound', `${owner} has no ${what} "${name}".`, {
    status: 404,
    hint: alternativesHint(name, valid, `${what}s`),
  });
}

function artifactCommand(pipelines: Pipelines) {
  return defineCommand({
    name: 'get_pipeline_artifact',
    description: 'Read a file that a stage of a pipeline run produced, or list them without name.',
    toolset: 'pipelines',
    effect: 'read',
    input: z.object({ ...runIdArgument, stage: z.string(), ...artifactArguments }),
    output: artifactPageSchema.extend({ run_id: z.string(), stage: z.string() }),
    async handler({ run_id, stage, name, offset, max_bytes }) {
      const { stages } = pipelines.get(run_id).record;
      const found = stages.find((one) => one.name === stage);
      const stageNames = stages.map((one) => one.name);
      if (!found) throw notFound('stage', stage, stageNames, 'The run');
      const names = found.folder ? await filesOf(found.folder) : [];
      const locate = (file: string) => path.join(found.folder ?? '', file);
      if (name === undefined) {
        const artifacts = await Promise.all(
          names.map(async (file) => ({ name: file, size: (await stat(locate(file))).size })),
        );
        return { run_id, stage, artifacts, truncated: false, next_offset: null };
      }
      if (!names.includes(name)) throw notFound('file', name, names, `Stage "${stage}"`);
      return { run_id, stage, name, ...(await readFilePage(locate(name), offset, max_bytes)) };
    },
  });
}

export function pipelineRunCommands(pipelines: Pipelines) {
  const run = defineCommand({
    ...GIVES_STATUS,
    name: 'run_pipeline',
    description:
      'Start a pipeline: a graph of mesh, solve, sweep, gate and report stages. Only stages whose inputs changed are computed. It edits no case.',
    effect: 'write',
    approval: ({ run_script }) => (run_script ? 'call' : 'none'),
    input: z.object({
      pipeline: pathArgument.describe("A pipeline file, or an example's name"),
      use_cache: z.boolean().default(true).describe('False computes every stage anew'),
      run_script: z.boolean().default(false).describe('Allow .geo files to run: they are programs'),
      ...executionSchema.shape,
      wait_seconds: waitArgument(0),
    }),
    handler: async (input, context) =>
      statusAfterWait(await pipelines.start(input, context), input.wait_seconds, context),
  });

  const status = defineCommand({
    ...GIVES_STATUS,
    name: 'get_pipeline_run',
    description: "A pipeline run's status and progress, with each stage's numbers and checks.",
    effect: 'read',
    input: z.object({ ...runIdArgument, wait_seconds: waitArgument(0) }),
    handler: async ({ run_id, wait_seconds }, context) =>
      statusAfterWait(pipelines.get(run_id), wait_seconds, context),
  });

  const list = defineCommand({
    name: 'list_pipeline_runs',
    description: 'Pipeline runs, newest first.',
    toolset: 'pipelines',
    effect: 'read',
    input: z.object({
      pipeline: pathArgument.optional().describe('Only those of this file or name'),
      status: runStateSchema.optional(),
      ...pageArguments(20),
    }),
    output: pageSchema.extend({ runs: z.array(runSummarySchema) }),
    async handler({ pipeline, status: wanted, offset, limit }) {
      const matching = pipelines
        .list()
        .filter(({ record }) => !pipeline || [record.file, record.pipeline].includes(pipeline))
        .filter(({ record }) => !wanted || record.status === wanted);
      const runs = matching.slice(offset, offset + limit).map(({ summary }) => summary);
      return { runs, ...describePage(matching.length, offset, limit) };
    },
  });

  const cancel = defineCommand({
    ...GIVES_STATUS,
    name: 'cancel_pipeline_run',
    description:
      'Cancel a pipeline run with its jobs and studies. Finished stages stay in the cache. A run that has ended is returned as it is.',
    effect: 'destructive',
    input: z.object(runIdArgument),
    async handler({ run_id }, context) {
      const found = pipelines.get(run_id);
      await found.cancel();
      return statusAfterWait(found, CANCEL_WAIT_SECONDS, context);
    },
  });

  return [run, status, list, cancel, artifactCommand(pipelines)] as const;
}
