import { readBytes } from '../platform/log-file';
import type { ResultRecord } from '../results/index-schema';
import { checkpointRecordSchema, type CheckpointRecord } from './reproduce/schema';
import { solverEventSchema, type JobEvent, type SolverEvent } from './schema';

type EventOf<Type> = Extract<SolverEvent, { type: Type }>;

const CHUNK_BYTES = 256 * 1024;
const KEPT_UNCONVERGED = 100;
const NEWLINE = 10;

function parseEvent(line: string): SolverEvent {
  try {
    return solverEventSchema.parse(JSON.parse(line));
  } catch {
    return { type: 'warning', message: "A line of the job's events.jsonl is damaged." };
  }
}

/** What a job's events add up to. It reads only what is new, so a step's cost stays flat. */
export class Ledger {
  started?: EventOf<'started'>;
  lastStep?: EventOf<'step'>;
  error?: EventOf<'error'>;
  diverged?: EventOf<'diverged'>;
  eigenvalues?: EventOf<'eigenvalues'>;
  adaptation?: EventOf<'adaptation'>;
  accuracy?: EventOf<'accuracy'>;
  stepCount = 0;
  resultCount = 0;
  unconvergedCount = 0;
  maxIterations = 0;
  readonly unconverged: EventOf<'step'>[] = [];
  readonly checkpoints: CheckpointRecord[] = [];
  readonly warnings: string[] = [];
  /** Where each event starts in the file, and where the last one ends. */
  private readonly offsets = [0];

  constructor(private readonly file: string) {}

  get eventCount(): number {
    return this.offsets.length - 1;
  }

  /** Not to be called again before it has finished. */
  async catchUp(): Promise<void> {
    for (let length = CHUNK_BYTES; ;) {
      const base = this.offsets[this.eventCount];
      const { bytes } = await readBytes(this.file, base, length);
      let start = 0;
      for (let end; (end = bytes.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
        this.add(parseEvent(bytes.toString('utf8', start, end)));
        this.offsets.push(base + end + 1);
      }
      if (bytes.length < length) return;
      if (start === 0) length *= 2;
    }
  }

  async events(since: number, limit: number): Promise<JobEvent[]> {
    const end = Math.min(this.eventCount, since + limit);
    if (since >= end) return [];
    const length = this.offsets[end] - this.offsets[since];
    const { bytes } = await readBytes(this.file, this.offsets[since], length);
    const lines = bytes.toString().split('\n').slice(0, -1);
    return lines.map((line, index) => ({ sequence: since + index, ...parseEvent(line) }));
  }

  async records(): Promise<ResultRecord[]> {
    const records: ResultRecord[] = [];
    for (let since = 0; since < this.eventCount; since += 1000) {
      for (const event of await this.events(since, 1000)) {
        if (event.type !== 'result') continue;
        const { type: _type, sequence: _sequence, ...record } = event;
        records.push(record);
      }
    }
    return records;
  }

  private add(event: SolverEvent): void {
    if (event.type === 'step') this.addStep(event);
    else if (event.type === 'started') this.started = event;
    else if (event.type === 'result') this.resultCount += event.source === 'workbench' ? 1 : 0;
    else if (event.type === 'checkpoint')
      this.checkpoints.push(checkpointRecordSchema.parse(event));
    else if (event.type === 'eigenvalues') this.eigenvalues = event;
    else if (event.type === 'adaptation') this.adaptation = event;
    else if (event.type === 'accuracy') this.accuracy = event;
    else if (event.type === 'diverged') this.diverged = event;
    else if (event.type === 'error') this.error = event;
    else if (event.type === 'warning' && !this.warnings.includes(event.message)) {
      this.warnings.push(event.message);
    }
  }

  private addStep(step: EventOf<'step'>): void {
    this.lastStep = step;
    this.stepCount++;
    this.maxIterations = Math.max(this.maxIterations, step.iterations ?? 0);
    if (step.converged) return;
    if (this.unconvergedCount++ < KEPT_UNCONVERGED) this.unconverged.push(step);
  }
}
