import { mkdir, readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import type { Execution } from '../jobs/execution';
import { nowSeconds, timestampedId } from '../platform/clock';
import type { CommandContext } from '../platform/command';
import { toFailure, WorkbenchError } from '../platform/errors';
import { readStoredJson } from '../platform/stored-json';
import { loadPipeline, nodesOf, runsScript, type Pipeline } from './catalog';
import { freezeCases } from './frozen-case';
import { PipelineRun } from './pipeline-run';
import { inputsFolder, recordsFolder, runRecordSchema, workFolder } from './record';
import type { RunRecord } from './record';
import type { PipelineServices } from './services';

const MAX_ACTIVE_RUNS = 16;

export interface PipelineRequest extends Execution {
  pipeline: string;
  use_cache: boolean;
  run_script: boolean;
}

function refuseScripts({ definition }: Pipeline): void {
  const [name] = Object.entries(definition.stages).find(([, stage]) => runsScript(stage)) ?? [];
  if (!name) return;
  const message = `Stage "${name}" meshes a .geo file, which is a program.`;
  throw new WorkbenchError('ScriptNotAllowed', message, {
    hint: 'If you trust it, pass run_script: true, or --run-script on the command line.',
  });
}

/** Starts pipeline runs, and takes up those that an earlier service left. */
export class Pipelines {
  private readonly all = new Map<string, PipelineRun>();
  private starting = 0;

  constructor(readonly services: PipelineServices) {}

  /** After the jobs and studies, which runs adopt. */
  async load(): Promise<void> {
    const folder = recordsFolder(this.services.home);
    await mkdir(folder, { recursive: true });
    for (const name of (await readdir(folder)).filter((file) => file.endsWith('.json'))) {
      const record = await readStoredJson(path.join(folder, name), runRecordSchema).catch(
        (error: unknown) => console.error(toFailure(error).error.message),
      );
      if (record) this.track(new PipelineRun(record, this.services));
    }
  }

  get(id: string): PipelineRun {
    const run = this.all.get(id);
    if (run) return run;
    throw new WorkbenchError('PipelineRunNotFound', `There is no pipeline run "${id}".`, {
      status: 404,
      hint: 'list_pipeline_runs gives the ids.',
    });
  }

  /** Newest first. */
  list(): PipelineRun[] {
    return [...this.all.values()].sort((a, b) => b.record.created_at - a.record.created_at);
  }

  async start(request: PipelineRequest, context: CommandContext): Promise<PipelineRun> {
    const { services } = this;
    const pipeline = await loadPipeline(request.pipeline, services.paths);
    if (!request.run_script) refuseScripts(pipeline);
    await services.kratos.require(context);
    this.refuseIfCrowded();
    const { name, file, definition } = pipeline;
    const id = timestampedId();
    this.starting++;
    try {
      const record: RunRecord = {
        version: 1,
        id,
        pipeline: name,
        file,
        status: 'running',
        actor: context.actor,
        created_at: nowSeconds(),
        finished_at: null,
        definition,
        execution: { executor: request.executor, slurm: request.slurm },
        use_cache: request.use_cache,
        cancel_requested: false,
        cases: await freezeCases(pipeline, inputsFolder(services.home, id), services, context),
        stages: nodesOf(definition).map((node) => ({ ...node, status: 'pending', summary: '' })),
      };
      const run = new PipelineRun(record, services);
      await run.save();
      return this.track(run);
    } catch (error) {
      await rm(workFolder(services.home, id), { recursive: true, force: true });
      throw error;
    } finally {
      this.starting--;
    }
  }

  dispose(): void {
    for (const run of this.all.values()) run.leave();
  }

  private track(run: PipelineRun): PipelineRun {
    this.all.set(run.record.id, run);
    if (run.record.status === 'running') run.proceed();
    return run;
  }

  private refuseIfCrowded(): void {
    const running = this.list().filter(({ record }) => record.status === 'running');
    if (running.length + this.starting < MAX_ACTIVE_RUNS) return;
    throw new WorkbenchError('TooManyRuns', `${MAX_ACTIVE_RUNS} pipelines are running already.`, {
      status: 429,
      hint: 'Wait for one with get_pipeline_run, or end one with cancel_pipeline_run.',
    });
  }
}
