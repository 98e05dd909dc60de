import type { Declarations } from '../cases/interface/declarations';
import type { ResultRecord } from '../results/index-schema';
import type { Digest, InputOf, OutputFile } from './operations';
import type { StepRecord } from './schema';

export interface StepEntry {
  operation: 'step';
  output: boolean;
  record: StepRecord;
  digest: Digest;
  /** The case's own output that this step wrote. */
  files: OutputFile[];
  warnings: string[];
}

export interface EvaluationEntry {
  operation: 'design_evaluate';
  input: InputOf<'design_evaluate'>;
  /** What the names of its inputs meant then. */
  declarations: Declarations;
  digest: Digest;
}

type SettingEntry = {
  [Name in 'set_nodal_values' | 'set_parameters' | 'exec_python']: {
    operation: Name;
    input: InputOf<Name>;
  };
}['set_nodal_values' | 'set_parameters' | 'exec_python'];

export type ChangeEntry = SettingEntry | EvaluationEntry;

export type Entry = StepEntry | ChangeEntry;

export interface Checkpoint {
  /** How many entries it comes after. */
  position: number;
  label: string;
}

const RECENT_CHECKPOINTS = 3;

export function isStep(entry: Entry): entry is StepEntry {
  return entry.operation === 'step';
}

/** All that was done to a model since it was built, which is enough to do it again. */
export class Timeline {
  entries: Entry[] = [];
  steps: StepRecord[] = [];
  unconverged: number[] = [];
  changes: ChangeEntry[] = [];
  checkpoints: Checkpoint[] = [];

  add(entry: Entry): void {
    this.entries.push(entry);
    if (!isStep(entry)) return void this.changes.push(entry);
    this.steps.push(entry.record);
    if (!entry.record.converged) this.unconverged.push(entry.record.step);
  }

  /** Up to the latest stretch of unconverged steps; undefined if every step converged. */
  beforeLastFailure(): Entry[] | undefined {
    const failed = this.entries.findLastIndex((entry) => isStep(entry) && !entry.record.converged);
    if (failed < 0) return undefined;
    const earlier = this.entries.slice(0, failed);
    const good = earlier.findLastIndex((entry) => isStep(entry) && entry.record.converged);
    const firstFailed = this.entries.findIndex((entry, index) => index > good && isStep(entry));
    return this.entries.slice(0, firstFailed);
  }

  /** For result-index.json. */
  resultRecords(): ResultRecord[] {
    const [failure] = this.unconverged;
    return this.entries.filter(isStep).flatMap(({ files, record: { step, time, converged } }) => {
      const doubt = step >= failure && { first_unconverged_step: failure };
      return files.map((file) => ({ ...file, step, time, converged, ...doubt }));
    });
  }

  sharedLength(target: Entry[]): number {
    const difference = target.findIndex((entry, index) => entry !== this.entries[index]);
    return difference < 0 ? target.length : difference;
  }

  /** The latest from which at least one step leads to the target: that step proves it sound. */
  checkpointFor(target: Entry[]): Checkpoint | undefined {
    const limit = Math.min(this.sharedLength(target), target.findLastIndex(isStep));
    return this.checkpoints.findLast(({ position }) => position <= limit);
  }

  /** Forgets, and gives, the checkpoints that neither a recent step nor a target needs. */
  pruneCheckpoints(targets: Entry[][]): Checkpoint[] {
    const needed = new Set([
      ...this.checkpoints.slice(-RECENT_CHECKPOINTS),
      ...targets.map((target) => this.checkpointFor(target)),
    ]);
    const dropped = this.checkpoints.filter((checkpoint) => !needed.has(checkpoint));
    this.checkpoints = this.checkpoints.filter((checkpoint) => needed.has(checkpoint));
    return dropped;
  }

  /** Becomes the target, and gives the checkpoints that lay on the way that is left. */
  moveTo(target: Entry[]): Checkpoint[] {
    const shared = this.sharedLength(target);
    const dropped = this.checkpoints.filter(({ position }) => position > shared);
    this.checkpoints = this.checkpoints.filter(({ position }) => position <= shared);
    [this.entries, this.steps, this.unconverged, this.changes] = [[], [], [], []];
    for (const entry of target) this.add(entry);
    return dropped;
  }
}
