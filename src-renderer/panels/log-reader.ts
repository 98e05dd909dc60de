import { call } from '../client/call';

const FIRST_LINES = 500;
const KEPT_LINES = 5000;
/** A log that grows by more than this between two looks is skipped to its end. */
const MOST_BYTES_BEHIND = 500_000;

// oxlint-disable-next-line no-control-regex -- some solvers colour their tables
const TERMINAL_COLORS = /\u001b\[[\d;]*m/g;

/** Follows a log: its end only, at a flat cost, or else all of it. */
export abstract class LogReader {
  /** The last one is still being written. */
  readonly lines = [''];
  /** Earlier lines exist that are not held here. */
  isPartial = false;
  protected offset: number | null;

  constructor(
    protected readonly id: string,
    protected readonly readsAll: boolean,
    protected readonly rank?: number,
  ) {
    this.offset = readsAll ? 0 : null;
  }

  /** Reads what is new; false if nothing was. */
  abstract catchUp(): Promise<boolean>;

  protected append(text: string) {
    const [first, ...rest] = text.replace(TERMINAL_COLORS, '').split(/\r?\n/);
    this.lines[this.lines.length - 1] += first;
    for (const line of rest) this.lines.push(line);
    if (this.readsAll || this.lines.length <= KEPT_LINES) return;
    this.lines.splice(0, this.lines.length - KEPT_LINES);
    this.isPartial = true;
  }

  protected replace(tail: string) {
    this.lines.splice(0, this.lines.length, '');
    this.append(tail);
    this.isPartial = this.lines.length >= FIRST_LINES;
  }
}

export class JobLogReader extends LogReader {
  private async readEnd() {
    const { id: job_id, rank } = this;
    const { log, next_offset } = await call('job_logs', { job_id, rank, tail: FIRST_LINES });
    this.replace(log);
    this.offset = next_offset;
  }

  async catchUp(): Promise<boolean> {
    const before = this.offset;
    for (let offset = before; offset !== null; offset = this.offset) {
      const reply = await call('job_logs', { job_id: this.id, rank: this.rank, offset });
      if (!this.readsAll && reply.size - reply.next_offset > MOST_BYTES_BEHIND) break;
      this.append(reply.log);
      this.offset = reply.next_offset;
      const isAtEnd = reply.next_offset >= reply.size || reply.next_offset === offset;
      if (isAtEnd) return this.offset !== before;
    }
    await this.readEnd();
    return true;
  }
}

export class SessionLogReader extends LogReader {
  async catchUp(): Promise<boolean> {
    const session_id = this.id;
    if (this.offset === null) {
      const { log = '' } = await call('session_status', { session_id, log_tail: FIRST_LINES });
      this.replace(log);
      return true;
    }
    const before = this.offset;
    for (;;) {
      const log_offset: number = this.offset;
      const { log, log_next_offset } = await call('session_status', { session_id, log_offset });
      if (!log || log_next_offset === undefined) return this.offset !== before;
      this.append(log);
      this.offset = log_next_offset;
    }
  }
}
