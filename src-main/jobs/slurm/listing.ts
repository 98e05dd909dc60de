import { setTimeout as sleep } from 'node:timers/promises';
import { nowSeconds } from '../../platform/clock';
import { errorMessage } from '../../platform/errors';
import { askSlurm } from './programs';
import type { SlurmStatus } from './schema';

const SHORTEST_PAUSE_SECONDS = 1;
const LONGEST_PAUSE_SECONDS = 30;
// The pause is this share of the time since a change was last expected.
const PAUSE_PER_QUIET_SECOND = 0.25;
// After this, callers go on with the listing before.
const PATIENCE_MS = 1000;

const SQUEUE_OPTIONS = ['--me', '--all', '--states=all', '--noheader'];
const FORMAT = '%i|%T|%r|%N|%j|%Z';

export interface ListedJob {
  status: SlurmStatus;
  name: string;
  folder: string;
}

export interface Listing {
  askedAt: number;
  jobs: ListedJob[];
  /** Set if squeue failed. The empty list then says nothing. */
  complaint?: string;
}

function readLine(line: string): ListedJob {
  const [job_id, state, reason, nodes, name, ...folder] = line.split('|');
  const isExplained = state === 'PENDING' && reason !== 'None';
  const status = { job_id, state, reason: isExplained ? reason : null, nodes: nodes || null };
  return { status, name, folder: folder.join('|') };
}

async function list(askedAt: number): Promise<Listing> {
  try {
    const printed = await askSlurm('squeue', [...SQUEUE_OPTIONS, `--format=${FORMAT}`]);
    return { askedAt, jobs: printed.split('\n').filter(Boolean).map(readLine) };
  } catch (error) {
    return { askedAt, jobs: [], complaint: errorMessage(error) };
  }
}

/** One squeue for all jobs, and a rare one: a controller serves a whole cluster's users. */
class SharedListing {
  private last?: Listing;
  private asking?: Promise<unknown>;
  private answeredAt = 0;
  private changeExpectedAt = nowSeconds();

  expectChange(): void {
    this.changeExpectedAt = nowSeconds();
  }

  async current(): Promise<Listing | undefined> {
    if (!this.asking && this.isDue()) {
      this.asking = Promise.race([this.ask(), sleep(PATIENCE_MS, undefined, { ref: false })]);
    }
    await this.asking;
    return this.last;
  }

  private isDue(): boolean {
    const pause = (this.answeredAt - this.changeExpectedAt) * PAUSE_PER_QUIET_SECOND;
    const bounded = Math.min(Math.max(pause, SHORTEST_PAUSE_SECONDS), LONGEST_PAUSE_SECONDS);
    return nowSeconds() >= this.answeredAt + bounded;
  }

  private async ask(): Promise<void> {
    this.last = await list(nowSeconds());
    this.answeredAt = nowSeconds();
    this.asking = undefined;
  }
}

export const sharedListing = new SharedListing();
