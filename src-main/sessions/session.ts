import type { RunInputs } from '../jobs/staleness';
import { nowSeconds, waitAtMost } from '../platform/clock';
import type { Actor } from '../platform/command';
import { errorMessage, WorkbenchError } from '../platform/errors';
import { readBriefTail, readTail } from '../platform/log-file';
import { SerialQueue } from '../platform/serial-queue';
import { Advance, type AdvanceRequest, type Stop } from './advance';
import type { Optimization } from './design/optimization';
import type { LiveModel } from './model';
import type { HistoryLine, SessionRecords } from './records';
import { isLive, type SessionState, type SessionStatus } from './schema';
import { atRest, modelStatus, modelWarnings } from './status';
import { describeDeath, type WorkerLink } from './worker-link';

const ANNOUNCE_MS = 200;
const QUIET_MS = 500;
const CLOSE_GRACE_SECONDS = 10;

/** A live model's lifetime, and the order in which its callers get at it. */
export class Session {
  model?: LiveModel;
  private link?: WorkerLink;
  private readonly queues = new SerialQueue();
  private readonly advances = new Set<Advance>();
  private optimizing?: Optimization;
  private turnsWaiting = 0;
  private lastStop?: Stop;
  private lastUsed = nowSeconds();
  private announcement?: NodeJS.Timeout;
  private closing?: Promise<boolean>;
  private indexedRevision = 0;
  private readonly indexing = setTimeout(() => void this.publishIndex(), QUIET_MS).unref();
  private death?: Promise<void>;

  constructor(
    private base: SessionStatus,
    readonly records: SessionRecords,
    readonly inputs: RunInputs,
    private readonly onChange: (status: SessionStatus) => void,
  ) {}

  get id(): string {
    return this.base.session_id;
  }

  get isLive(): boolean {
    return isLive(this.base.state);
  }

  get isBusy(): boolean {
    return this.isLive && (this.isAdvancing || this.turnsWaiting > 0);
  }

  get isAdvancing(): boolean {
    return this.advances.size > 0 || this.optimizing !== undefined;
  }

  get idleSeconds(): number {
    return this.isBusy ? 0 : nowSeconds() - this.lastUsed;
  }

  get status(): SessionStatus {
    const { base, model } = this;
    const [advance] = this.advances;
    const running = advance ?? this.optimizing?.status;
    return {
      ...base,
      ...this.inputs.freshness,
      ...(model && modelStatus(model)),
      ...(model && {
        warnings: [...modelWarnings(model), ...model.design.warnings, ...base.warnings],
      }),
      ...(this.lastStop && {
        stop_reason: this.lastStop.reason,
        stop_message: this.lastStop.message,
      }),
      age_seconds: Math.round(nowSeconds() - base.created_at),
      idle_seconds: Math.round(this.idleSeconds),
      // A read in passing is no news to those who follow the session.
      busy: this.isLive && (running !== undefined || !model || model.isRewinding),
      advancing: (this.isLive && running?.actor) || null,
    };
  }

  touch(): void {
    this.lastUsed = nowSeconds();
  }

  async logTail(lines: number): Promise<string> {
    return (await readTail(this.records.logFile, lines).catch(() => ({ text: '' }))).text;
  }

  start(launch: () => Promise<WorkerLink>, build: (link: WorkerLink) => Promise<LiveModel>) {
    return this.enqueue(async () => {
      try {
        const link = (this.link = await launch());
        this.base.pid = link.process.pid;
        this.death = link.ended.then(async (returncode) => {
          if (!this.closing) await this.end('dead', describeDeath(returncode), returncode);
        });
        void this.records.save(this.status);
        this.model = await build(link);
        if (this.isLive) this.base.state = 'ready';
        void this.announce();
        return this.model;
      } catch (error) {
        if (!this.closing && !this.link?.hasEnded) await this.end('dead', errorMessage(error));
        throw error;
      }
    });
  }

  /** Runs work on the model once those before it are done. A step is one such turn. */
  turn<Result>(work: (model: LiveModel) => Promise<Result>): Promise<Result> {
    return this.enqueue(async () => {
      if (!this.model) throw this.notLive();
      return work(this.model);
    });
  }

  /** A turn that changes the model, and that its history and followers are told of. */
  change<Result>(note: HistoryLine, work: (model: LiveModel) => Promise<Result>) {
    return this.turn(async (model) => {
      try {
        // So that a long one shows as busy.
        this.announceSoon();
        const result = await work(model);
        this.records.append({ ...note, step: model.clock.step });
        return result;
      } finally {
        void this.announce();
      }
    });
  }

  /** Queues behind other advances; reads and changes get their turns between its steps. */
  advance(actor: Actor, request: AdvanceRequest): { advance: Advance; done: Promise<void> } {
    const advance = new Advance(actor, request);
    this.advances.add(advance);
    this.announceSoon();
    const done = this.queues.run('advances', async () => {
      try {
        while (!advance.stop) await this.turn((model) => this.stepUnlessDone(model, advance));
      } catch (error) {
        advance.stop = { reason: 'error', message: errorMessage(error) };
        throw error;
      } finally {
        this.lastStop = advance.stop;
        this.advances.delete(advance);
        this.announceSoon();
      }
    });
    return { advance, done };
  }

  /** Likewise, an iteration at a time. */
  optimize(optimization: Optimization): Promise<void> {
    this.optimizing = optimization;
    const done = this.queues.run('advances', async () => {
      // One that was stopping as this one was queued has cleared it.
      this.optimizing = optimization;
      try {
        while (optimization.status.state === 'running') {
          await this.turn(() => optimization.iterate());
          this.announceSoon();
        }
      } finally {
        this.optimizing = undefined;
        this.records.append({ type: 'optimization', ...optimization.status });
        void this.announce();
      }
    });
    // Nobody may be waiting when the session ends under it.
    done.catch(() => {});
    return done;
  }

  /** Stops the running advance and those queued behind it, each at its next step. */
  pause(actor: Actor): { wasAdvancing: boolean; done: Promise<void> } {
    for (const advance of this.advances) advance.pause(actor);
    this.optimizing?.pause(actor);
    return {
      wasAdvancing: this.isAdvancing,
      done: this.queues.run('advances', async () => {}),
    };
  }

  /** Whether the analysis was finalised. A solver that is stuck in a step is ended by force. */
  close(actor: Actor, finalize: boolean, reason: string): Promise<boolean> {
    if (!this.isLive) return Promise.resolve(false);
    this.pause(actor);
    return (this.closing ??= (async () => {
      const finalized = this.enqueue(async () => {
        if (!finalize || !this.model || this.model.isBroken) return false;
        await this.model.link.request('finalize', {});
        return true;
      }).catch(() => false);
      const isInTime = await waitAtMost(finalized, finalize ? CLOSE_GRACE_SECONDS : 0.5);
      await this.link?.close(isInTime ? CLOSE_GRACE_SECONDS : 0);
      await this.end('closed', reason);
      return isInTime && finalized;
    })());
  }

  /** For when the service ends, and the model with it. */
  abandon(): Promise<void> {
    return this.end('lost', 'The workbench that held this session has ended.');
  }

  private async stepUnlessDone(model: LiveModel, advance: Advance): Promise<void> {
    advance.stop = advance.reasonToStop(model);
    if (advance.stop) return;
    const record = await model.step(advance.request.output);
    advance.history.push(record);
    this.records.append({ type: 'step', ...record });
    advance.stop = advance.reasonToStop(model);
    this.announceSoon();
  }

  private enqueue<Result>(work: () => Promise<Result>): Promise<Result> {
    this.turnsWaiting++;
    return this.queues.run('turns', work).finally(async () => {
      // Whoever hears of a death must find it in the status too.
      if (this.link?.hasEnded) await this.death;
      this.turnsWaiting--;
      this.touch();
    });
  }

  refuseIfEnded(): void {
    if (!this.isLive) throw this.notLive();
  }

  private notLive(): WorkbenchError {
    const { state, death_reason } = this.base;
    return new WorkbenchError('SessionNotLive', `Session ${this.id} is ${state}. ${death_reason}`, {
      status: 410,
      hint: 'session_status has its log. Start a new one with session_start.',
    });
  }

  private async end(state: SessionState, death_reason: string, returncode: number | null = null) {
    await this.publishIndex();
    const tail = state === 'dead' ? await readBriefTail(this.records.logFile) : undefined;
    if (!this.isLive) return;
    const end = { state, death_reason, returncode, log_tail: tail };
    this.base = { ...this.status, ...end, ...atRest(this.status) };
    this.model = undefined;
    await Promise.all([this.announce(), this.link?.close(0), this.records.close()]);
  }

  private announceSoon(): void {
    this.announcement ??= setTimeout(() => this.announce(), ANNOUNCE_MS).unref();
  }

  private announce(): Promise<void> {
    clearTimeout(this.announcement);
    this.announcement = undefined;
    this.indexing.refresh();
    const { status } = this;
    this.onChange(status);
    return this.records.save(status);
  }

  /** Once the session has been quiet for a moment, since the index is written whole. */
  private async publishIndex(): Promise<void> {
    const { model } = this;
    if (!model || model.revision === this.indexedRevision) return;
    this.indexedRevision = model.revision;
    await this.records.saveIndex(this.base.case_dir, model.timeline.resultRecords());
  }
}
