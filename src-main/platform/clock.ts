import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';

export function nowSeconds(): number {
  return Date.now() / 1000;
}

/** An id that sorts by creation, such as 20260712-101530-a1b2c3. */
export function timestampedId(): string {
  const stamp = new Date().toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  return `${stamp}-${randomBytes(3).toString('hex')}`;
}

/** Waits until the work settles, the time is up or the signal aborts. True if it settled. */
export async function waitAtMost(work: Promise<unknown>, seconds: number, signal?: AbortSignal) {
  const finished = new AbortController();
  const giveUp = signal ? AbortSignal.any([signal, finished.signal]) : finished.signal;
  const timeUp = sleep(seconds * 1000, false, { signal: giveUp }).catch(() => false);
  try {
    return await Promise.race([Promise.allSettled([work]).then(() => true), timeUp]);
  } finally {
    finished.abort();
  }
}
