import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import type { Jobs } from '../jobs/jobs';
import type { JobState } from '../jobs/schema';
import type { RunInputs, Staleness } from '../jobs/staleness';
import type { KratosBuild } from '../kratos/build';
import { lockHolder } from '../platform/lock';
import { SerialQueue } from '../platform/serial-queue';
import { readStoredJson } from '../platform/stored-json';
import type { CoordinatorProcess } from './coordinator/process';
import { describeStudy, explainInterruption, finalState, warnOfEndings } from './describe';
import type { StudyState, StudySummary, Variant } from './schema';
import { endingSchema, type Ending, type StudyFiles, type StudyPlan } from './study-files';
import { titleOf } from './table';

export interface StudyHost {
  jobs: Jobs;
  staleness: Staleness;
  spawn(files: StudyFiles, build?: KratosBuild): CoordinatorProcess;
  announce(summary: StudySummary): void;
}

/** One study as its folder tells it. The files are the truth; this follows them. */
export class Study {
  state: StudyState = 'running';
  /** Settles when it stops running: at its end, or when it is interrupted. */
  ended!: Promise<void>;
  private markEnded = () => {};
  private readonly endings = new Map<number, Ending>();
  /** Indices of the variants without an ending, in order. */
  private readonly open: Set<number>;
  private coordinator?: CoordinatorProcess;
  private coordinatorPid: number | null = null;
  private interruption = '';
  private announced = '';
  /** The case that it was frozen from. */
  private readonly inputs: RunInputs;
  private readonly updates = new SerialQueue();

  constructor(
    readonly files: StudyFiles,
    readonly plan: StudyPlan,
    private readonly host: StudyHost,
  ) {
    this.open = new Set(plan.variants.keys());
    this.inputs = host.staleness.follow(files.folder, () => host.announce(this.summary));
    this.expectEnd();
  }

  get isOver(): boolean {
    return this.state !== 'running' && this.state !== 'interrupted';
  }

  get isCancelRequested(): boolean {
    return existsSync(this.files.cancelRequest);
  }

  get summary(): StudySummary {
    const { plan, state } = this;
    const endings = [...this.endings.values()];
    const counts = { queued: 0, running: 0, succeeded: 0, failed: 0, cancelled: 0 };
    for (const { index } of plan.variants) counts[this.stateOf(index)]++;
    return {
      study_id: plan.study_id,
      state,
      title: titleOf(plan),
      summary: describeStudy(state, counts, endings, this.interruption),
      source_case_dir: plan.source_case_dir,
      study_dir: this.files.folder,
      actor: plan.actor,
      created_at: plan.created_at,
      finished_at: this.isOver ? Math.max(...endings.map((one) => one.finished_at)) : null,
      coordinator_pid: this.coordinatorPid,
      counts,
      ...this.inputs.freshness,
      warnings: [...warnOfEndings(plan, this.endings), ...plan.warnings],
    };
  }

  stateOf(index: number): JobState {
    const ending = this.endings.get(index);
    if (ending) return ending.state;
    const state = this.jobOf(index)?.meta.state ?? 'queued';
    // Whoever sees a variant end can count on its responses, unless nobody is there to measure.
    return state === 'queued' || this.state === 'interrupted' ? state : 'running';
  }

  /** As last refreshed, without the status of their jobs. */
  variants(offset = 0, limit = Infinity): Variant[] {
    return this.plan.variants.slice(offset, offset + limit).map((planned) => {
      const { outcome = null, responses = {} } = this.endings.get(planned.index) ?? {};
      return { ...planned, state: this.stateOf(planned.index), outcome, responses, job: null };
    });
  }

  async variantsWithJobs(offset: number, limit: number): Promise<Variant[]> {
    const variants = this.variants(offset, limit);
    const jobs = variants.map(({ index }) => this.jobOf(index));
    const begun = jobs.filter((_, place) => variants[place].state !== 'queued');
    await Promise.allSettled(begun.map((job) => job?.refresh()));
    return variants.map((variant, place) => ({ ...variant, job: jobs[place]?.status ?? null }));
  }

  /** Lets a coordinator that this service has spawned begin. */
  handTo(coordinator: CoordinatorProcess): Promise<void> {
    this.coordinator = coordinator;
    coordinator.begin();
    void coordinator.exited.then(() => this.refresh()).catch(() => {});
    return this.refresh();
  }

  refresh(): Promise<void> {
    return this.updates.run('study', async () => {
      await this.inputs.check();
      if (this.isOver) return;
      // Asked first: a coordinator that is gone by now has written all that it ever will.
      const own = this.coordinator?.isAlive ? this.coordinator.pid : undefined;
      const pid = own ?? (await lockHolder(this.files.lock))?.pid ?? null;
      await this.catchUp();
      if (this.open.size === 0)
        this.enter(finalState([...this.endings.values()], this.isCancelRequested));
      else if (pid !== null) this.enter('running');
      else if (this.state !== 'interrupted') {
        this.interruption = await explainInterruption(this.files);
        this.enter('interrupted');
      }
      this.coordinatorPid = this.state === 'running' ? pid : null;
      this.announceIfChanged();
    });
  }

  /** The request is a file, so it holds whichever process dies next. */
  async cancel(): Promise<void> {
    await this.refresh();
    if (this.isOver) return;
    await writeFile(this.files.cancelRequest, '');
    if (this.state === 'running') await this.ended;
    await this.finishCancel();
    await this.ended;
  }

  /** For a cancel whose coordinator is gone. */
  async finishCancel(): Promise<void> {
    if (this.state !== 'interrupted' || this.coordinator?.isAlive) return;
    await this.handTo(this.host.spawn(this.files));
  }

  private jobOf(index: number) {
    return this.host.jobs.find(this.plan.variants[index].job_id);
  }

  /** Variants start in order, so only the first few open ones can have moved. */
  private async catchUp(): Promise<void> {
    let unfinished = 0;
    for (const index of this.open) {
      const ending = await readStoredJson(this.files.ending(index), endingSchema);
      // A job whose folder cannot be read says so to whoever asks for it.
      await this.jobOf(index)
        ?.refresh()
        .catch(() => {});
      if (ending) {
        this.endings.set(index, ending);
        this.open.delete(index);
      } else if (++unfinished === this.plan.max_concurrency) return;
    }
  }

  private enter(state: StudyState): void {
    if (state === this.state) return;
    if (state === 'running') this.expectEnd();
    else this.markEnded();
    this.state = state;
  }

  private expectEnd(): void {
    this.ended = new Promise((resolve) => (this.markEnded = resolve));
  }

  private announceIfChanged(): void {
    const { summary } = this;
    const gist = JSON.stringify([summary.state, summary.counts, this.open.size]);
    if (gist !== this.announced) this.host.announce(summary);
    this.announced = gist;
  }
}
