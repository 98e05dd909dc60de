/**
 * Runs a task so that it never overlaps itself: all calls made while it runs become one more run.
 * The task reads the latest state itself, so the latest request wins.
 */
export function coalesce(task: () => Promise<void>): () => void {
  let isRunning = false;
  let isWanted = false;

  async function drain() {
    isRunning = true;
    while (isWanted) {
      isWanted = false;
      await task().catch(reportError);
    }
    isRunning = false;
  }

  return () => {
    isWanted = true;
    if (!isRunning) void drain();
  };
}

/** Live displays all update on the whole second, so that together they cost one repaint. */
export function untilNextBeat(): number {
  return 1000 - (Date.now() % 1000);
}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
