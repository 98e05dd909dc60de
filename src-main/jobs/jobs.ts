import { mkdir, readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import type { EntryChoice } from '../cases/analysis-entry';
import type { CaseArguments, Cases } from '../cases/cases';
import type { InspectedCase } from '../cases/inspect-case';
import type { FoundKratos } from '../kratos/install';
import { threadsFor } from '../kratos/threads';
import { timestampedId } from '../platform/clock';
import type { Actor, CommandContext } from '../platform/command';
import type { Compute } from '../platform/compute-process';
import { toFailure, WorkbenchError } from '../platform/errors';
import { realPath } from '../platform/paths';
import { SerialQueue } from '../platform/serial-queue';
import { readStoredJson } from '../platform/stored-json';
import type { DesignPlan } from './design/schema';
import type { Execution } from './execution';
import { Job } from './job';
import { JOB_ID, jobFiles, jobMetaSchema, type JobFiles, type JobMeta } from './job-files';
import { planMpi } from './mpi';
import { preflight, resolveScript } from './preflight';
import { prepareJob, type JobPlan } from './prepare';
import { validateAssembled } from './reproduce/assembled-case';
import type { ExternalInputs } from './reproduce/external-inputs';
import { hasEnded } from './schema';
import { checkExecution } from './slurm/request';
import { submitJob } from './slurm/submission';
import type { Staleness } from './staleness';
import { studyOf } from './study-variant';
import type { FileTasks } from '../platform/file-tasks';

export interface RunRequest extends CaseArguments, EntryChoice, Execution {
  isolate: boolean;
  force: boolean;
  script?: string;
  external_inputs?: ExternalInputs | null;
  omp_threads?: number;
  mpi_ranks?: number;
}

const POLL_MS = 250;
const MAX_RUNNING_JOBS = 64;

const holderName = (id: string) => `job ${id}`;

/** Starts jobs, and follows all of this home's, whichever service started them. */
export class Jobs {
  private readonly all = new Map<string, Job>();
  private readonly active = new Set<Job>();
  private readonly starts = new SerialQueue();
  readonly folder: string;
  private readonly timer = setInterval(() => this.poll(), POLL_MS).unref();

  constructor(
    private readonly cases: Cases,
    private readonly compute: Compute<FileTasks>,
    private readonly staleness: Staleness,
  ) {
    this.folder = path.join(cases.services.home, 'jobs');
  }

  get runningCount(): number {
    return this.active.size;
  }

  async load(): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    for (const id of (await readdir(this.folder)).filter((name) => JOB_ID.test(name))) {
      const files = jobFiles(path.join(this.folder, id));
      const meta = await readStoredJson(files.meta, jobMetaSchema).catch((error: unknown) => {
        console.error(toFailure(error).error.message);
      });
      if (meta && studyOf(meta)) this.addVariant(files, meta);
      if (!meta || studyOf(meta)) continue;
      const needsNoClaim = meta.isolated || hasEnded(meta.state);
      const { release } = this.cases.claims.enter(meta.case_dir, holderName(id), needsNoClaim);
      this.track(files, meta, release);
    }
  }

  get(id: string): Job {
    const job = this.all.get(id);
    if (job) return job;
    throw new WorkbenchError('JobNotFound', `There is no job "${id}".`, {
      status: 404,
      hint: 'job_list gives the ids.',
    });
  }

  find(id: string): Job | undefined {
    return this.all.get(id);
  }

  /** Makes a study's variant known. Its study follows it, and it is announced to nobody. */
  addVariant(files: JobFiles, meta: JobMeta): void {
    const inputs = this.staleness.follow(files.folder, () => {});
    this.all.set(meta.job_id, new Job(files, meta, inputs, () => {}));
  }

  /** For a variant that has ended, or never began. */
  async removeVariant(id: string): Promise<void> {
    this.all.delete(id);
    this.staleness.forget(id);
    await rm(path.join(this.folder, id), { recursive: true, force: true, maxRetries: 3 });
  }

  /** Newest first. */
  async list(): Promise<Job[]> {
    await Promise.allSettled([...this.active].map((job) => job.refresh()));
    return [...this.all.values()].sort((a, b) => b.meta.created_at - a.meta.created_at);
  }

  async start(
    request: RunRequest,
    context: CommandContext,
    planDesign?: (inspected: InspectedCase) => Promise<DesignPlan | undefined>,
  ): Promise<Job> {
    const { cases } = this;
    const { actor } = context;
    const { external_inputs } = request;
    // A script chooses its own parameter file.
    const purpose = request.script && request.case_dir ? 'read' : 'write';
    const location = await cases.locate(request, actor, purpose);
    const kratos = await cases.services.kratos.require(context);
    const inspected = await validateAssembled(cases, location, request);
    const script = request.script ? resolveScript(inspected, request.script, cases) : null;
    const warnings = await preflight(
      inspected,
      { hasScript: !!script, force: request.force },
      cases,
    );
    const design = await planDesign?.(inspected);
    const { isolate, executor } = request;
    const mpi = await planMpi(request, inspected, kratos, cases.services.home);
    const slurm =
      mpi && executor === 'slurm' ? { ...request.slurm, tasks: mpi.ranks } : request.slurm;
    // This machine's cores say nothing of a node's.
    const usualThreads = mpi || executor === 'slurm' ? 1 : threadsFor(inspected.nodeCount);
    const threads = request.omp_threads ?? usualThreads;
    await checkExecution({ executor, slurm, mpi_ranks: mpi?.ranks }, threads);
    const plan = { inspected, kratos, actor, isolate, script, threads, warnings, executor, slurm };
    return this.starts.run(realPath(location.case_dir), () =>
      this.launch({ ...plan, external_inputs, mpi, design }),
    );
  }

  /** Starts an isolated job whose folder `prepare` fills. */
  async startPrepared(kratos: FoundKratos, prepare: (files: JobFiles) => Promise<JobMeta>) {
    await this.refuseIfTooMany();
    const files = jobFiles(path.join(this.folder, timestampedId()));
    return this.begin(files, kratos, prepare(files), () => {});
  }

  /** For a job that has ended. Without its meta.json, what a crash leaves of it is no job. */
  async remove({ files, meta }: Job, actor: Actor): Promise<void> {
    await rm(files.meta, { force: true });
    this.all.delete(meta.job_id);
    this.staleness.forget(meta.job_id);
    this.cases.services.events.emit('job.deleted', { job_id: meta.job_id }, actor);
    await rm(files.folder, { recursive: true, force: true, maxRetries: 3 });
  }

  dispose(): void {
    clearInterval(this.timer);
  }

  private async launch(wanted: JobPlan): Promise<Job> {
    await this.refuseIfCrowded(wanted);
    const { paths, home } = this.cases.services;
    const files = jobFiles(path.join(this.folder, timestampedId()));
    const { isolate, warnings, release } = this.cases.claims.enter(
      wanted.inspected.case_dir,
      holderName(path.basename(files.folder)),
      wanted.isolate,
    );
    const plan = { ...wanted, isolate, warnings: [...warnings, ...wanted.warnings] };
    const services = { paths, home, compute: this.compute, staleness: this.staleness };
    return this.begin(files, plan.kratos, prepareJob(plan, files, services), release);
  }

  private async begin(
    files: JobFiles,
    kratos: FoundKratos,
    prepared: Promise<JobMeta>,
    release: () => void,
  ): Promise<Job> {
    // Before the job is known, so that a refusal by Slurm leaves none.
    const submitted = prepared.then(async (meta) => {
      if (meta.executor === 'slurm') await submitJob(files, kratos.build.command);
      return meta;
    });
    const meta = await submitted.catch(async (error: unknown) => {
      release();
      await rm(files.folder, { recursive: true, force: true });
      throw error;
    });
    const job = this.track(files, meta, release);
    this.cases.services.events.emit('job.created', job.status, meta.actor);
    await Promise.all([job.launch(kratos.build), job.inputs.check()]);
    return job;
  }

  private async refuseIfTooMany(): Promise<void> {
    await Promise.allSettled([...this.active].map((job) => job.refresh()));
    if (this.active.size >= MAX_RUNNING_JOBS) {
      throw new WorkbenchError('TooManyJobs', `${MAX_RUNNING_JOBS} jobs are running already.`, {
        status: 429,
        hint: 'Wait for one with job_status, or end one with job_cancel.',
      });
    }
  }

  private async refuseIfCrowded({ inspected, isolate }: JobPlan): Promise<void> {
    await this.refuseIfTooMany();
    const folder = realPath(inspected.case_dir);
    const rival = [...this.active].find(({ meta }) => realPath(meta.case_dir) === folder);
    if (!rival || isolate) return;
    const message = `Job ${rival.meta.job_id} is running in ${inspected.case_dir}.`;
    throw new WorkbenchError('CaseBusy', message, {
      status: 409,
      hint: 'A second run there would erase its output. Pass isolate: true, or wait for it.',
    });
  }

  private track(files: JobFiles, meta: JobMeta, release: () => void): Job {
    const { events } = this.cases.services;
    const announce = () => events.emit('job.updated', job.status, meta.actor);
    const job: Job = new Job(files, meta, this.staleness.follow(files.folder, announce), () => {
      if (job.hasEnded) {
        this.active.delete(job);
        release();
      }
      announce();
    });
    this.all.set(meta.job_id, job);
    if (!job.hasEnded) this.active.add(job);
    return job;
  }

  private poll(): void {
    // A job whose folder cannot be read says so to whoever asks for it.
    for (const job of this.active) job.refresh().catch(() => {});
  }
}
