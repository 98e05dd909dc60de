import { rm } from 'node:fs/promises';
import type { InspectedCase } from '../cases/inspect-case';
import { unsafeOutputs } from '../cases/output-guard';
import { WorkbenchError } from '../platform/errors';
import { alternativesHint } from '../platform/suggest';
import type { Blueprint } from './blueprint';
import { DesignLoop } from './design/loop';
import type { Clock, InputOf, ModelSummary, Operation, ParameterChange } from './operations';
import { replay } from './replay';
import type { StepRecord, Watch } from './schema';
import { isStep, Timeline, type ChangeEntry, type Entry } from './timeline';
import { SolverError, type WorkerLink } from './worker-link';

export const START = 'start';
export const LAST_GOOD = 'last_good';

const MAX_SNAPSHOTS = 100;
// Checkpoints only shorten rewinds, so they may take a fiftieth of the solver's time.
const SOLVING_PER_CHECKPOINT = 50;
const LEAST_SOLVING_SECONDS = 0.25;

interface Snapshot {
  entries: Entry[];
  clock: Clock;
}

/** The service's account of a live model. Its methods must be called one at a time. */
export class LiveModel {
  readonly timeline = new Timeline();
  readonly snapshots = new Map<string, Snapshot>();
  readonly watches = new Map<string, Watch>();
  readonly design: DesignLoop;
  clock: Clock;
  revision = 0;
  rewinds = 0;
  /** Kratos raised an error half-way through something, so the model is not what is recorded. */
  isBroken = false;
  isRewinding = false;
  private takesCheckpoints: boolean;
  private differsSinceRewind = false;
  private checkpointsTaken = 0;
  private secondsToCheckpoint = LEAST_SOLVING_SECONDS;

  constructor(
    readonly link: WorkerLink,
    readonly blueprint: Blueprint,
    readonly summary: ModelSummary,
    readonly threads: number,
    inspected: InspectedCase,
  ) {
    this.design = new DesignLoop(this, inspected);
    this.clock = summary.clock;
    this.takesCheckpoints = blueprint.canRestart && !summary.is_coupled;
  }

  get warnings(): string[] {
    const differs = 'A rewind gave other values than the first time, so the state is not the same.';
    const ofLastStep = this.timeline.entries.findLast(isStep)?.warnings ?? [];
    return this.differsSinceRewind ? [differs, ...ofLastStep] : ofLastStep;
  }

  refuseIfBroken(): void {
    if (!this.isBroken) return;
    throw new WorkbenchError(
      'NeedsRewind',
      'The solver failed half-way, and left no valid state.',
      {
        status: 409,
        hint: `Go back with session_rewind(name: "${LAST_GOOD}"), then try a smaller time step.`,
      },
    );
  }

  async step(output: boolean): Promise<StepRecord> {
    this.refuseIfBroken();
    const watches = [...this.watches.values()];
    const result = await this.mayBreak(this.link.request('step', { output, watches }));
    const { clock, verdict, digest, files, warnings, wall_seconds } = result;
    const values = Object.fromEntries(
      watches.map(({ name }, index) => [name, result.watches[index]]),
    );
    const record = {
      step: clock.step,
      time: clock.time,
      ...verdict,
      wall_seconds,
      watches: values,
    };
    this.timeline.add({ operation: 'step', output, record, digest, files, warnings });
    this.clock = clock;
    this.revision++;
    this.secondsToCheckpoint -= wall_seconds;
    if (record.converged && this.secondsToCheckpoint <= 0) await this.saveCheckpoint();
    return record;
  }

  async setParameters(input: ParameterChange) {
    const result = await this.change('set_parameters', input);
    this.record({ operation: 'set_parameters', input }, result.clock);
    await this.design.refresh();
    return result;
  }

  async setNodalValues(input: InputOf<'set_nodal_values'>) {
    const result = await this.change('set_nodal_values', input);
    this.record({ operation: 'set_nodal_values', input });
    return result;
  }

  forgetValuesOf(watch: string): void {
    const kept = [...this.snapshots.values()].flatMap(({ entries }) => entries);
    const rows = [...this.timeline.entries, ...kept].filter(isStep).map(({ record }) => record);
    const stale = rows.filter(({ watches }) => Object.hasOwn(watches, watch));
    for (const { watches } of stale) delete watches[watch];
    if (stale.length > 0) this.rewinds++;
  }

  /** Notes a change that the worker has made. */
  record(entry: ChangeEntry, clock = this.clock): void {
    this.timeline.add(entry);
    this.clock = clock;
    this.revision++;
  }

  snapshot(name: string): void {
    this.refuseIfBroken();
    if (name === START || name === LAST_GOOD) {
      throw new WorkbenchError('ValidationError', `"${name}" is a name that always exists.`, {
        hint: 'Choose another.',
      });
    }
    if (this.snapshots.size >= MAX_SNAPSHOTS && !this.snapshots.has(name)) {
      throw new WorkbenchError('TooLarge', `A session keeps at most ${MAX_SNAPSHOTS} snapshots.`, {
        hint: 'Use the name of one that you no longer need.',
      });
    }
    this.snapshots.set(name, { entries: [...this.timeline.entries], clock: this.clock });
  }

  async rewind(name: string) {
    const { timeline, blueprint } = this;
    const target = this.entriesUpTo(name);
    const [unsafe] = await unsafeOutputs(blueprint.loaded);
    if (unsafe) throw new WorkbenchError(unsafe.type, unsafe.message, { hint: 'Move it away.' });

    const abandoned = timeline.entries.slice(timeline.sharedLength(target)).filter(isStep);
    for (const { file } of abandoned.flatMap(({ files }) => files)) await rm(file, { force: true });
    const checkpoint = timeline.checkpointFor(target);
    this.isRewinding = true;
    const replaying = replay(target, checkpoint, this).finally(() => (this.isRewinding = false));
    const { checkpointFailed, ...replayed } = await this.mayBreak(replaying);
    const useless = checkpointFailed ? timeline.checkpoints.splice(0) : [];
    await blueprint.removeCheckpoints([...useless, ...timeline.moveTo(target)]);
    if (checkpointFailed) this.takesCheckpoints = false;

    this.clock = replayed.clock;
    this.isBroken = false;
    this.differsSinceRewind = replayed.match === 'different';
    this.revision++;
    this.rewinds++;
    await this.design.refresh();
    return replayed;
  }

  entriesUpTo(name: string): Entry[] {
    const { timeline } = this;
    if (name === START) return [];
    const snapshot = this.snapshots.get(name);
    if (snapshot) return snapshot.entries;
    if (name !== LAST_GOOD) {
      throw new WorkbenchError('UnknownSnapshot', `There is no snapshot "${name}".`, {
        status: 404,
        hint: alternativesHint(name, [...this.snapshots.keys(), START, LAST_GOOD], 'names'),
      });
    }
    const lastWasGood = timeline.steps.at(-1)?.converged !== false;
    const target =
      this.isBroken && lastWasGood ? [...timeline.entries] : timeline.beforeLastFailure();
    if (target) return target;
    throw new WorkbenchError('NothingToRewind', 'Every step has converged.', {
      status: 409,
      hint: `Name a snapshot, or "${START}".`,
    });
  }

  /** A refusal comes before any change, but an error from Kratos may come in the middle. */
  change<Name extends Operation>(operation: Name, input: InputOf<Name>) {
    return this.link.request(operation, input).catch((error: unknown) => {
      this.isBroken ||= error instanceof SolverError;
      throw error;
    });
  }

  private async mayBreak<Result>(work: Promise<Result>): Promise<Result> {
    try {
      return await work;
    } catch (error) {
      this.isBroken = true;
      throw error;
    }
  }

  private async saveCheckpoint(): Promise<void> {
    const { timeline, blueprint } = this;
    // A restart file holds neither what a hold replaced, nor what code did to Python's objects.
    const isRestorable = timeline.changes.every(({ operation }) => operation === 'set_parameters');
    if (!this.takesCheckpoints || !isRestorable) return;
    const label = `${++this.checkpointsTaken}`;
    const started = performance.now();
    try {
      await this.link.request('save_checkpoint', { file: blueprint.checkpointStem(label) });
      timeline.checkpoints.push({ position: timeline.entries.length, label });
    } catch (error) {
      if (!(error instanceof SolverError)) throw error;
      this.takesCheckpoints = false;
    }
    const targets = [...this.snapshots.values()].map(({ entries }) => entries);
    await blueprint.removeCheckpoints(timeline.pruneCheckpoints(targets));
    const seconds = (performance.now() - started) / 1000;
    this.secondsToCheckpoint = Math.max(LEAST_SOLVING_SECONDS, SOLVING_PER_CHECKPOINT * seconds);
  }
}
