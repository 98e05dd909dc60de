import { existsSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Job } from '../../jobs/job';
import { jobFiles, jobMetaSchema } from '../../jobs/job-files';
import { RunInputs } from '../../jobs/staleness';
import { releaseMark } from '../../jobs/study-variant';
import type { KratosBuild } from '../../kratos/build';
import { nowSeconds, waitAtMost } from '../../platform/clock';
import type { Compute } from '../../platform/compute-process';
import type { FileTasks } from '../../platform/file-tasks';
import { readStoredJson, writeStoredJson } from '../../platform/stored-json';
import { measureResponses, type ResponseCompute } from '../responses/measure';
import type { Ending, PlannedVariant, StudyFiles, StudyPlan } from '../study-files';
import { stageVariant, verifyBuild } from '../variant-inputs';

// For cancels, and for jobs that this process did not launch. Its own report their end at once.
const POLL_SECONDS = 0.2;
const CLAIM_MS = 1000;

export interface CoordinatorServices {
  jobsFolder: string;
  compute: ResponseCompute & Compute<FileTasks>;
  build(): Promise<KratosBuild>;
}

/** Takes a study's variants through their runs, in order. All that it knows is in the files. */
export class Coordinator {
  private hasFailed = false;

  constructor(
    private readonly plan: StudyPlan,
    private readonly files: StudyFiles,
    private readonly services: CoordinatorServices,
  ) {}

  /** After a fault, such as a full disk, it starts no more, and the rest can be resumed. */
  async run(): Promise<void> {
    const waiting = this.plan.variants
      .filter(({ index }) => !existsSync(this.files.ending(index)))
      .values();
    const lane = async () => {
      for (const variant of waiting) {
        if (this.hasFailed) return;
        await this.conduct(variant).catch((error: unknown) => {
          this.hasFailed = true;
          throw error;
        });
      }
    };
    const lanes = await Promise.allSettled(Array.from({ length: this.plan.max_concurrency }, lane));
    for (const result of lanes) if (result.status === 'rejected') throw result.reason;
  }

  private async conduct({ index, job_id }: PlannedVariant): Promise<void> {
    const files = jobFiles(path.join(this.services.jobsFolder, job_id));
    const meta = await readStoredJson(files.meta, jobMetaSchema);
    // Only the service asks whether results are stale.
    const inputs = new RunInputs(files.folder, { hashOf: async () => null }, () => {});
    const job = meta && new Job(files, meta, inputs, () => {});
    if (job) await this.bringToEnd(job);
    const found = job ? await this.measure(job) : this.without('failed', 'Its job was deleted.');
    const ending: Ending = { version: 1, ...found, finished_at: nowSeconds() };
    await writeStoredJson(this.files.ending(index), ending, { fsync: false });
  }

  private async bringToEnd(job: Job): Promise<void> {
    const isCancelled = () =>
      existsSync(this.files.cancelRequest) || existsSync(job.files.cancelRequest);
    if (job.isUnlaunched && existsSync(releaseMark(job.files))) {
      // The last coordinator may have died just after launching it.
      await sleep(CLAIM_MS);
      await job.refresh();
    }
    if (job.isUnlaunched && !isCancelled()) {
      const build = await this.services.build();
      verifyBuild(this.plan, build);
      await stageVariant(this.plan, this.files, job.files, this.services.compute);
      await job.launch(build);
    }
    while (!job.hasEnded) {
      if (isCancelled()) await job.cancel();
      else if (!(await waitAtMost(job.ended, POLL_SECONDS))) await job.refresh();
    }
  }

  private async measure(job: Job) {
    const records = await job.records();
    const { job_id, case_dir, state, outcome, summary } = job.status;
    if (state === 'failed' || state === 'cancelled') return this.without(state, summary);
    const { responses } = this.plan;
    const run = { job_id, case_dir, records };
    return {
      state,
      outcome,
      responses: await measureResponses(responses, run, this.services.compute),
    };
  }

  private without(state: 'failed' | 'cancelled', error: string) {
    const responses = Object.fromEntries(this.plan.responses.map(({ name }) => [name, { error }]));
    return { state, outcome: state, responses };
  }
}
