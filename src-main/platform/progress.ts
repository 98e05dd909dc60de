import { waitAtMost } from './clock';
import type { CommandContext } from './command';

const PROGRESS_INTERVAL_MS = 1000;

/** How long work hears that it is cancelled, and says how far it is. */
export interface Progress {
  signal: AbortSignal;
  report(message: string): void;
}

/** Every wait of a command: it ends the moment the work does, and reports progress meanwhile. */
export async function waitWithProgress(
  work: Promise<unknown>,
  seconds: number,
  context: CommandContext,
  describe: () => string,
): Promise<boolean> {
  const timer = setInterval(() => context.reportProgress(describe), PROGRESS_INTERVAL_MS);
  try {
    if (seconds > 0) context.reportProgress(describe);
    return await waitAtMost(work, seconds, context.signal);
  } finally {
    clearInterval(timer);
  }
}
