import { mkdir, readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import type { Cases } from '../cases/cases';
import { JOB_ID } from '../jobs/job-files';
import { checkExecution } from '../jobs/slurm/request';
import { timestampedId } from '../platform/clock';
import type { CommandContext } from '../platform/command';
import { toFailure, WorkbenchError } from '../platform/errors';
import { SerialQueue } from '../platform/serial-queue';
import { readStoredJson, writeStoredJson } from '../platform/stored-json';
import { CoordinatorProcess } from './coordinator/process';
import { prepareStudy, type StudyServices } from './preparation/prepare-study';
import type { StudyRequest } from './request';
import { checkResponses } from './responses/measure';
import { Study, type StudyHost } from './study';
import { reservationSchema, studyFiles, studyPlanSchema, type StudyFiles } from './study-files';
import { ownHashes, verifyBuild, verifyFiles } from './variant-inputs';

const POLL_MS = 250;

/** Starts studies, and follows all of this home's, whichever service started them. */
export class Studies {
  private readonly all = new Map<string, Study>();
  private readonly changes = new SerialQueue();
  private readonly folder: string;
  private readonly host: StudyHost;
  private isPolling = false;
  private readonly timer = setInterval(() => void this.poll(), POLL_MS).unref();

  constructor(
    private readonly cases: Cases,
    private readonly services: StudyServices,
    coordinatorScript: string,
  ) {
    const { jobs, staleness } = services;
    this.folder = path.join(cases.services.home, 'studies');
    this.host = {
      jobs,
      staleness,
      spawn: (files, build) => new CoordinatorProcess(coordinatorScript, files, jobs.folder, build),
      announce: (summary) => cases.services.events.emit('study.updated', summary, summary.actor),
    };
  }

  /** After the jobs are loaded. */
  async load(): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    for (const id of (await readdir(this.folder)).filter((name) => JOB_ID.test(name))) {
      await this.adopt(studyFiles(path.join(this.folder, id))).catch((error: unknown) => {
        console.error(toFailure(error).error.message);
      });
    }
  }

  get(id: string): Study {
    const study = this.all.get(id);
    if (study) return study;
    throw new WorkbenchError('StudyNotFound', `There is no study "${id}".`, {
      status: 404,
      hint: 'study_list gives the ids.',
    });
  }

  /** Newest first. */
  async list(): Promise<Study[]> {
    await Promise.allSettled([...this.all.values()].map((study) => study.refresh()));
    return [...this.all.values()].sort((a, b) => b.plan.created_at - a.plan.created_at);
  }

  async start(request: StudyRequest, context: CommandContext): Promise<Study> {
    const { cases } = this;
    checkResponses(request.responses);
    const location = await cases.locate(request, context.actor, 'write');
    const kratos = await cases.services.kratos.require(context);
    await checkExecution(request, request.omp_threads);
    const files = studyFiles(path.join(this.folder, timestampedId()));
    await mkdir(files.folder, { recursive: true });
    let coordinator: CoordinatorProcess | undefined;
    let study: Study;
    try {
      // Now, so that it imports Kratos while the variants are checked.
      coordinator = this.host.spawn(files, kratos.build);
      const source = await cases.inspect(location, request);
      await this.services.staleness.record(files.folder, source, null);
      const plan = await prepareStudy({ request, source, kratos, files, context }, this.services);
      await writeStoredJson(files.plan, plan);
      study = new Study(files, plan, this.host);
    } catch (error) {
      await coordinator?.dismiss();
      await this.clearAway(files);
      throw error;
    }
    this.all.set(study.plan.study_id, study);
    await study.handTo(coordinator);
    return study;
  }

  /** Variants that ended stay as they are, and those that still run are adopted. */
  resume(id: string, context: CommandContext): Promise<Study> {
    return this.changes.run(id, async () => {
      const study = this.get(id);
      await study.refresh();
      if (study.state !== 'interrupted') {
        throw new WorkbenchError('NotInterrupted', `Study ${id} is ${study.state}.`, {
          status: 409,
          hint: 'Only an interrupted study can be resumed. job_rerun repeats one variant.',
        });
      }
      if (study.isCancelRequested) {
        await study.cancel();
        return study;
      }
      const { build } = await this.cases.services.kratos.require(context);
      verifyBuild(study.plan, build);
      await this.verifyInputs(study);
      await study.handTo(this.host.spawn(study.files, build));
      return study;
    });
  }

  delete(id: string): Promise<void> {
    return this.changes.run(id, async () => {
      const study = this.get(id);
      await study.refresh();
      if (!study.isOver) {
        throw new WorkbenchError('StudyNotEnded', `Study ${id} is ${study.state}.`, {
          status: 409,
          hint: 'End it with study_cancel first.',
        });
      }
      // First, so that the next service finishes a deletion that is cut short.
      await rm(study.files.plan, { force: true });
      this.all.delete(id);
      this.services.staleness.forget(id);
      await this.clearAway(study.files);
    });
  }

  dispose(): void {
    clearInterval(this.timer);
  }

  private async adopt(files: StudyFiles): Promise<void> {
    const plan = await readStoredJson(files.plan, studyPlanSchema);
    if (!plan) return this.clearAway(files);
    const study = new Study(files, plan, this.host);
    await study.refresh();
    this.all.set(plan.study_id, study);
    if (study.isCancelRequested) await study.finishCancel();
  }

  private async verifyInputs(study: Study): Promise<void> {
    const { jobs, compute } = this.services;
    await verifyFiles(study.files.base, study.plan.base_hashes, compute);
    for (const { job_id, state } of study.variants()) {
      const files = state === 'queued' && jobs.find(job_id)?.files;
      if (files) await verifyFiles(files.snapshot, await ownHashes(study.plan, files), compute);
    }
  }

  private async clearAway(files: StudyFiles): Promise<void> {
    const reserved = await readStoredJson(files.reservation, reservationSchema);
    for (const id of reserved?.job_ids ?? []) await this.services.jobs.removeVariant(id);
    await rm(files.folder, { recursive: true, force: true, maxRetries: 3 });
  }

  private async poll(): Promise<void> {
    if (this.isPolling) return;
    this.isPolling = true;
    const open = [...this.all.values()].filter((study) => !study.isOver);
    // A study whose folder cannot be read says so to whoever asks for it.
    await Promise.allSettled(open.map((study) => study.refresh()));
    this.isPolling = false;
  }
}
