import { existsSync } from 'node:fs';
import { nowSeconds } from '../../platform/clock';
import { errorMessage, toFailure, type ErrorDescription } from '../../platform/errors';
import { readBriefTail } from '../../platform/log-file';
import { realPath } from '../../platform/paths';
import { readStoredJson, writeStoredJson } from '../../platform/stored-json';
import { jobMetaSchema, type JobFiles, type JobMeta } from '../job-files';
import { hasEnded } from '../schema';
import {
  accountedEndState,
  endStateInLog,
  interventionOf,
  isEndState,
  UNKNOWN_END,
  unrecordedEnd,
} from './ends';
import { sharedListing, type Listing } from './listing';
import { askSlurm, slurmUnreachable } from './programs';
import { slurmRefusal } from './request';
import type { SlurmStatus } from './schema';
import { readReceipt, receiptFile, slurmName, type Receipt } from './submission';

// How long sbatch may retry a busy controller.
const SUBMISSION_SECONDS = 300;
// How long a network file system may hide what a node has written.
const FILE_LAG_SECONDS = 90;
const CANCEL_AGAIN_SECONDS = 10;

const SUBMISSION_LOST: ErrorDescription = {
  type: 'SlurmJobLost',
  message: 'sbatch was interrupted, and Slurm does not have the job.',
  hint: 'Run it again.',
};

/** A solver that failed may have been ended by Slurm, so the job goes on until Slurm has said. */
export function untilSlurmHasSaid(meta: JobMeta): JobMeta {
  const isOpen = meta.state === 'failed' && meta.slurm?.state === 'RUNNING';
  return isOpen ? { ...meta, state: 'running' } : meta;
}

/** Follows a job in Slurm's hands. Its pid is another machine's, and is never looked at. */
export class SlurmRun {
  /** Why Slurm cannot be asked at present. */
  private complaint?: string;
  private receipt?: Receipt;
  /** Only a listing that was asked for later proves anything by lacking the job. */
  private knownSince = Infinity;
  private completedAt?: number;
  private cancelledAt = 0;
  private recordedState?: string;

  constructor(private readonly files: JobFiles) {}

  get isSubmitted(): boolean {
    return !!this.receipt || existsSync(receiptFile(this.files));
  }

  /** The job as its files and Slurm have it now. An end that it could not record is recorded. */
  async follow(before: JobMeta): Promise<JobMeta> {
    const receipt = await this.readReceipt();
    // Asked first: a job that Slurm says is over has written all that it ever will.
    const listing = await sharedListing.current();
    const meta = (await readStoredJson(this.files.meta, jobMetaSchema)) ?? before;
    if (hasEnded(untilSlurmHasSaid(meta).state)) return meta;
    if (meta.state !== this.recordedState) sharedListing.expectChange();
    this.recordedState = meta.state;

    const listed = listing && this.findIn(listing);
    const job_id = listed?.job_id ?? receipt.slurmId ?? meta.slurm?.job_id;
    if (job_id === undefined) return this.withoutId(meta, receipt, listing);
    this.complaint = listing?.complaint;
    const known = listed ?? meta.slurm ?? { job_id, state: 'PENDING', reason: null, nodes: null };
    const isGone = !listed && this.isConclusive(listing);
    if (isGone || (listed && isEndState(listed.state))) {
      const state = await this.endState(job_id, listed);
      if (!this.mayStillRecord(meta, state)) return this.conclude(meta, { ...known, state });
    } else if (listed) {
      await this.passOnCancel(job_id);
    }
    // The listing may be older than the job's start.
    const slurm = known.state === 'PENDING' ? (meta.slurm ?? known) : known;
    const silence =
      this.complaint &&
      `${slurmUnreachable(this.complaint).message}. The job's state may be out of date.`;
    const warnings = silence ? [...meta.warnings, silence] : meta.warnings;
    return { ...untilSlurmHasSaid(meta), slurm, warnings };
  }

  expectChange(): void {
    sharedListing.expectChange();
  }

  /** For whoever waits for a cancel. The request stays, and is passed on once Slurm is back. */
  refuseIfUnreachable(): void {
    if (this.complaint)
      throw slurmUnreachable(`${this.complaint}. The job is cancelled once it does.`);
  }

  private get isCancelRequested(): boolean {
    return existsSync(this.files.cancelRequest);
  }

  private async readReceipt(): Promise<Receipt> {
    if (this.receipt?.slurmId) return this.receipt;
    this.receipt = await readReceipt(this.files);
    if (this.receipt.slurmId) sharedListing.expectChange();
    const { slurmId, writtenAt } = this.receipt;
    this.knownSince = slurmId ? nowSeconds() : writtenAt + SUBMISSION_SECONDS;
    return this.receipt;
  }

  /** Never by the id alone, which a cluster hands out again after a reset. */
  private findIn({ jobs }: Listing): SlurmStatus | undefined {
    const name = slurmName(this.files);
    const isRenamed = ({ status, folder }: Listing['jobs'][number]) =>
      status.job_id === this.receipt?.slurmId && folder === realPath(this.files.folder);
    return jobs.find((job) => job.name === name || isRenamed(job))?.status;
  }

  private isConclusive(listing: Listing | undefined): boolean {
    return !!listing && !listing.complaint && listing.askedAt > this.knownSince;
  }

  private async withoutId(meta: JobMeta, { refusal }: Receipt, listing: Listing | undefined) {
    if (refusal === undefined && !this.isConclusive(listing)) return meta;
    const error = refusal === undefined ? SUBMISSION_LOST : toFailure(slurmRefusal(refusal)).error;
    return this.record({ ...meta, ...this.failedOrCancelled(error) });
  }

  private async passOnCancel(slurmId: string): Promise<void> {
    if (!this.isCancelRequested || nowSeconds() < this.cancelledAt + CANCEL_AGAIN_SECONDS) return;
    this.cancelledAt = nowSeconds();
    await askSlurm('scancel', [slurmId]).catch((error: unknown) => {
      this.complaint = errorMessage(error);
    });
    sharedListing.expectChange();
  }

  private async endState(slurmId: string, listed: SlurmStatus | undefined): Promise<string> {
    if (this.completedAt) return 'COMPLETED';
    const logged = endStateInLog(await readBriefTail(this.files.log));
    // Without cgroups, Slurm lists a job that it killed for its memory as failed or cancelled.
    if (logged === 'OUT_OF_MEMORY') return logged;
    const said = listed?.state ?? (await accountedEndState(slurmId, slurmName(this.files)));
    return said ?? logged ?? UNKNOWN_END;
  }

  private mayStillRecord(meta: JobMeta, state: string): boolean {
    if (state !== 'COMPLETED' || meta.state === 'failed') return false;
    this.completedAt ??= nowSeconds();
    return nowSeconds() < this.completedAt + FILE_LAG_SECONDS;
  }

  private conclude(meta: JobMeta, said: SlurmStatus): Promise<JobMeta> {
    const slurm = { ...said, reason: null, nodes: said.nodes ?? meta.slurm?.nodes ?? null };
    if (slurm.state === 'CANCELLED' && !this.isCancelRequested) {
      return this.record({ ...meta, slurm, state: 'cancelled', cancelled_outside: true });
    }
    const unrecorded = unrecordedEnd(slurm.state, meta.started_at !== null);
    const error =
      interventionOf(slurm.state) ?? (meta.state === 'failed' ? meta.error : unrecorded);
    return this.record({ ...meta, slurm, ...this.failedOrCancelled(error) });
  }

  private failedOrCancelled(error: ErrorDescription | undefined): Partial<JobMeta> {
    return this.isCancelRequested ? { state: 'cancelled' } : { state: 'failed', error };
  }

  private async record(end: JobMeta): Promise<JobMeta> {
    const meta = { ...end, finished_at: end.finished_at ?? nowSeconds() };
    // On a full disk the record fails, and the next service draws the same conclusion.
    await writeStoredJson(this.files.meta, meta).catch(() => {});
    return meta;
  }
}
