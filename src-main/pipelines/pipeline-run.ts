import { mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { nowSeconds } from '../platform/clock';
import { toFailure, WorkbenchError } from '../platform/errors';
import { SerialQueue } from '../platform/serial-queue';
import { writeStoredJson } from '../platform/stored-json';
import { readOutput, StageCache, writeOutput } from './cache';
import { inputsOf } from './graph';
import { inputsFolder, isGood, isOver, recordsFolder, summarize, workFolder } from './record';
import type { RunRecord } from './record';
import type { RunStatus, RunSummary, StageStatus } from './schema';
import type { PipelineServices } from './services';
import { isCacheable, keyOf, runStage } from './stages/run-stage';
import type { FinishedStage, StageWork } from './stages/work';

const SHOWN_ROWS = 50;

const logFailure = (error: unknown) => console.error(toFailure(error).error.message);

/** Runs each stage once those that it needs have succeeded. Its record is all of its state. */
export class PipelineRun {
  ended = Promise.resolve();
  private readonly cancelling = new AbortController();
  private readonly saves = new SerialQueue();
  private readonly cache: StageCache;
  private isLeft = false;

  constructor(
    readonly record: RunRecord,
    private readonly services: PipelineServices,
  ) {
    this.cache = new StageCache(services);
  }

  get summary(): RunSummary {
    return summarize(this.record);
  }

  async status(): Promise<RunStatus> {
    const { summary } = this;
    const withOutput = async (stage: StageStatus) => {
      const output = isOver(stage) && stage.folder && (await readOutput(stage.folder));
      if (!output) return stage;
      const rows = output.rows?.slice(0, SHOWN_ROWS);
      return { ...stage, output: { ...output, rows, row_count: output.rows?.length } };
    };
    const stages = structuredClone(this.record.stages);
    return { ...summary, stages: await Promise.all(stages.map(withOutput)) };
  }

  /** Starts, or goes on from where an earlier service left it. */
  proceed(): void {
    if (this.record.cancel_requested) this.cancelling.abort();
    this.ended = this.runAll().catch(logFailure);
  }

  async cancel(): Promise<void> {
    if (this.record.status !== 'running') return;
    this.record.cancel_requested = true;
    this.cancelling.abort();
    await this.save().catch(logFailure);
  }

  /** The service is ending. What fails because of that is not the run's failure. */
  leave(): void {
    this.isLeft = true;
  }

  async save(): Promise<void> {
    const file = path.join(recordsFolder(this.services.home), `${this.record.id}.json`);
    await this.saves.run(file, async () => {
      if (!this.isLeft) await writeStoredJson(file, this.record);
    });
    this.announce();
  }

  private announce(): void {
    this.services.events.emit('pipeline.updated', this.summary, this.record.actor);
  }

  private async runAll(): Promise<void> {
    const { record } = this;
    const ends = new Map<string, Promise<void>>();
    for (const stage of record.stages) {
      const needs = Promise.all(stage.needs.map((name) => ends.get(name)));
      ends.set(
        stage.name,
        needs.then(() => this.settle(stage)),
      );
    }
    await Promise.all(ends.values());
    if (this.isLeft) return;
    const wasCut = record.stages.some(({ status }) => status === 'cancelled');
    record.status = wasCut ? 'cancelled' : record.stages.every(isGood) ? 'succeeded' : 'failed';
    record.finished_at = nowSeconds();
    record.cases = {};
    await this.save().finally(() => this.announce());
    await rm(inputsFolder(this.services.home, record.id), { recursive: true, force: true });
  }

  private async settle(stage: StageStatus): Promise<void> {
    if (isOver(stage) || this.isLeft) return;
    const end = await this.endOf(stage).catch((error: unknown) => this.endAfter(error));
    Object.assign(stage, end, { finished_at: nowSeconds() });
    // On a full disk the run still ends, and a later service comes to the same end.
    await this.save().catch(logFailure);
  }

  private endAfter(thrown: unknown): Partial<StageStatus> {
    if (this.cancelling.signal.aborted) return { status: 'cancelled', summary: 'Cancelled.' };
    const { error } = toFailure(thrown);
    return { status: 'failed', summary: error.message, error };
  }

  private async endOf(stage: StageStatus): Promise<Partial<StageStatus>> {
    const { record, cache } = this;
    // One that was running has a job or study to adopt, even if only to cancel it.
    const isNew = stage.status === 'pending';
    if (isNew) this.cancelling.signal.throwIfAborted();
    const unmet = record.stages.find((other) => stage.needs.includes(other.name) && !isGood(other));
    if (unmet) {
      const fate = unmet.status === 'skipped' ? 'was skipped' : 'failed';
      return { status: 'skipped', summary: `Needs ${unmet.name}, which ${fate}.` };
    }
    const work = await this.workFor(stage);
    const key = (stage.key ??= await keyOf(work, cache));
    const found = isNew && record.use_cache && isCacheable(work) && (await cache.find(key));
    if (found) {
      const { run_id: cached_from, folder, job_id, study_id } = found.entry;
      const { summary } = found.output;
      return { status: 'cached', summary, cached_from, folder, job_id, study_id };
    }

    const { folder } = work;
    Object.assign(stage, { status: 'running', summary: 'Starting.', folder });
    stage.started_at ??= nowSeconds();
    await mkdir(folder, { recursive: true });
    await this.save();
    const { output, failure } = await runStage(work);
    if (this.isLeft) return {};
    await writeOutput(folder, failure ? { ...output, summary: failure.message } : output);
    if (failure) throw failure;
    // A CAD file, or Kratos itself, may have changed while the stage ran.
    if (key === (await keyOf(work, cache))) {
      const { job_id, study_id } = stage;
      await cache.keep(key, { run_id: record.id, folder, job_id, study_id });
    }
    return { status: 'succeeded', summary: output.summary };
  }

  private async workFor(status: StageStatus): Promise<StageWork> {
    const { record, services } = this;
    const { name } = status;
    const stage = record.definition.stages[name];
    const wanted = inputsOf(record.definition.stages, stage);
    const inputs = new Map<string, FinishedStage>();
    for (const input of record.stages.filter((other) => wanted.includes(other.name))) {
      inputs.set(input.name, await finished(input));
    }
    const place = `${record.stages.indexOf(status) + 1}-${name}`;
    return {
      name,
      stage,
      record,
      services,
      inputs,
      folder: path.join(workFolder(services.home, record.id), place),
      signal: this.cancelling.signal,
      update: (changes) => {
        const before = JSON.stringify(status);
        if (JSON.stringify(Object.assign(status, changes)) !== before) this.announce();
      },
    };
  }
}

async function finished(status: StageStatus): Promise<FinishedStage> {
  const { folder, name } = status;
  const output = folder && (await readOutput(folder));
  if (output) return { status, folder, output };
  throw new WorkbenchError('NotFound', `The files of stage "${name}" have been removed.`, {
    hint: 'Run the pipeline again.',
  });
}
