import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { KratosBuild } from '../kratos/build';
import type { Worker } from '../kratos/launcher-process';
import { nowSeconds } from '../platform/clock';
import { toFailure, type ErrorDescription } from '../platform/errors';
import { readBriefTail } from '../platform/log-file';
import { endGroup, identify, isAlive, type ProcessIdentity } from '../platform/processes';
import { SerialQueue } from '../platform/serial-queue';
import { readStoredJson, writeStoredJson } from '../platform/stored-json';
import type { ResultRecord } from '../results/index-schema';
import { jobMetaSchema, type JobFiles, type JobMeta } from './job-files';
import { Ledger } from './ledger';
import { endLeftovers } from './leftovers';
import { hasEnded, type JobStatus } from './schema';
import { SlurmRun, untilSlurmHasSaid } from './slurm/slurm-run';
import { submitJob } from './slurm/submission';
import type { RunInputs } from './staleness';
import { jobStatus } from './status';
import { awaitsCoordinator, studyOf } from './study-variant';

const CANCEL_GRACE_SECONDS = 5;
// How long a job that an earlier service left queued may still take to start.
const START_GRACE_SECONDS = 10;

const SUPERVISOR_LOST: ErrorDescription = {
  type: 'SupervisorLost',
  message: 'The job was killed from outside, or the machine restarted, before it could finish.',
  hint: 'Its results up to then are kept. Run it again.',
};

/** One job as its folder tells it. The files are the truth; this follows them. */
export class Job {
  readonly ledger: Ledger;
  readonly ended: Promise<void>;
  private markEnded = () => {};
  private launching?: Promise<void>;
  private launched?: ProcessIdentity;
  private readonly slurm?: SlurmRun;
  private isComplete = false;
  private readonly updates = new SerialQueue();

  constructor(
    readonly files: JobFiles,
    public meta: JobMeta,
    readonly inputs: RunInputs,
    private readonly onChange: (job: Job) => void,
  ) {
    this.meta = untilSlurmHasSaid(meta);
    if (meta.executor === 'slurm') this.slurm = new SlurmRun(files);
    this.ledger = new Ledger(files.events);
    this.ended = new Promise((resolve) => (this.markEnded = resolve));
    if (this.hasEnded) this.markEnded();
  }

  get hasEnded(): boolean {
    return hasEnded(this.meta.state);
  }

  /** Neither a supervisor nor Slurm is known to have it. */
  get isUnlaunched(): boolean {
    return !this.hasEnded && !this.supervisor && !this.slurm?.isSubmitted;
  }

  get status(): JobStatus {
    return { ...jobStatus(this.meta, this.ledger), ...this.inputs.freshness };
  }

  /** Up to date, and with the end of the log if it failed. */
  async freshStatus(): Promise<JobStatus> {
    await this.inputs.check();
    await this.refresh();
    if (this.meta.state !== 'failed') return this.status;
    return { ...this.status, log_tail: await readBriefTail(this.files.log) };
  }

  async records(): Promise<ResultRecord[]> {
    await this.refresh();
    return this.ledger.records();
  }

  /** Starts the prepared folder where its manifest says. A start that fails ends the job. */
  launch(build: KratosBuild): Promise<void> {
    const fail = (error: unknown) => this.update(() => this.recordEnd(toFailure(error).error));
    if (this.slurm) return (this.launching = this.submit(this.slurm, build).catch(fail));
    const { folder, log } = this.files;
    const launch = build.launch({ kind: 'job', job_dir: folder, log_file: log });
    const track = (worker: Worker) => {
      this.launched = identify(worker.pid);
      void worker.ended.then(() => this.refresh()).catch(() => {});
    };
    return (this.launching = launch.then(track, fail));
  }

  refresh(): Promise<void> {
    if (this.isComplete) return Promise.resolve();
    return this.update(async () => {
      if (this.hasEnded) return;
      if (this.slurm?.isSubmitted) {
        const meta = await this.slurm.follow(this.meta);
        await this.ledger.catchUp();
        this.meta = meta;
        return;
      }
      // Asked first: a supervisor that is gone by now has written all that it ever will.
      const isSupervised = this.isSupervised();
      const meta = (await readStoredJson(this.files.meta, jobMetaSchema)) ?? this.meta;
      await this.ledger.catchUp();
      this.meta = meta;
      if (!this.hasEnded && !isSupervised && !this.isSupervised()) {
        await this.recordEnd(SUPERVISOR_LOST);
      }
    });
  }

  async cancel(): Promise<void> {
    await this.refresh();
    if (this.hasEnded) return;
    await writeFile(this.files.cancelRequest, '');
    await this.launching;
    // A supervisor that has only just started may miss the first signal.
    while (!this.hasEnded) {
      if (this.supervisor) await endGroup(this.supervisor, CANCEL_GRACE_SECONDS);
      this.slurm?.expectChange();
      await this.refresh();
      if (this.hasEnded) return;
      this.slurm?.refuseIfUnreachable();
      await sleep(this.slurm ? 200 : 20);
    }
  }

  private async submit(slurm: SlurmRun, build: KratosBuild): Promise<void> {
    if (!this.hasEnded && !slurm.isSubmitted) await submitJob(this.files, build.command);
    // A job that Slurm has must not be failed for a folder that cannot be read just now.
    await this.refresh().catch(() => {});
  }

  private get supervisor(): ProcessIdentity | undefined {
    const { pid, pid_started } = this.meta;
    return pid === null ? this.launched : { pid, started: pid_started };
  }

  private isSupervised(): boolean {
    if (this.supervisor) return isAlive(this.supervisor);
    if (studyOf(this.meta) && !this.launching) {
      return awaitsCoordinator(this.files, START_GRACE_SECONDS);
    }
    return !!this.launching || nowSeconds() < this.meta.created_at + START_GRACE_SECONDS;
  }

  private update(work: () => Promise<void>): Promise<void> {
    return this.updates.run('job', async () => {
      const standing = () =>
        JSON.stringify([
          this.meta.state,
          this.meta.waiting,
          this.meta.slurm,
          this.meta.warnings.length,
        ]);
      const [before, events, wasOver] = [standing(), this.ledger.eventCount, this.hasEnded];
      await work();
      if (this.hasEnded && !this.isComplete) {
        await this.ledger.catchUp();
        this.isComplete = true;
        this.markEnded();
      }
      if (!wasOver && (before !== standing() || events !== this.ledger.eventCount)) {
        this.onChange(this);
      }
    });
  }

  /** For a job whose supervisor cannot. What is left of its group must not go on writing. */
  private async recordEnd(error: ErrorDescription): Promise<void> {
    if (this.supervisor) await endLeftovers(this.supervisor, this.files);
    const end = existsSync(this.files.cancelRequest)
      ? { state: 'cancelled' as const }
      : { state: 'failed' as const, error };
    await this.ledger.catchUp().catch(() => {});
    this.meta = { ...this.meta, ...end, finished_at: nowSeconds() };
    // On a full disk the record fails, and the next service draws the same conclusion.
    await writeStoredJson(this.files.meta, this.meta).catch(() => {});
  }
}
