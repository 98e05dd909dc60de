import { randomBytes } from 'node:crypto';

export function nowSeconds(): number {
  return Date.now() / 1000;
}

/** An id that sorts by creation, such as 20260712-101530-a1b2c3. */
export function timestampedId(): string {
  const stamp = new Date().toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  return `${stamp}-${randomBytes(3).toString('hex')}`;
}

/** Waits until the work settles, the time is up or the signal aborts. True if it settled. */
export function waitAtMost(work: Promise<unknown>, seconds: number, signal?: AbortSignal) {
  return new Promise<boolean>((resolve) => {
    const end = (hasSettled: boolean) => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', giveUp);
      resolve(hasSettled);
    };
    const giveUp = () => end(false);
    const timer = setTimeout(giveUp, signal?.aborted ? 0 : seconds * 1000);
    signal?.addEventListener('abort', giveUp);
    work.then(
      () => end(true),
      () => end(true),
    );
  });
}
