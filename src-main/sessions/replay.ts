// A rewind builds the model anew, from a restart file where there is one, and repeats what
// followed. Each repeated step is compared with the original, so state that a restart loses, or
// that a process overwrites as it starts, cannot go unnoticed.

import type { Declarations } from '../cases/interface/declarations';
import type { Blueprint } from './blueprint';
import type { Clock, Digest } from './operations';
import { isStep, type Checkpoint, type Entry } from './timeline';
import { SolverError, type WorkerLink } from './worker-link';

export type Match = 'exact' | 'rounding' | 'different';

export interface Replay {
  clock: Clock;
  match: Match;
  steps: number;
}

// Threads add up in another order each time.
const ROUNDING = 1e-9;

function compare(original: Digest, repeated: Digest): Match {
  if (original.checksum === repeated.checksum) return 'exact';
  const isClose = (norm: number, index: number) =>
    Math.abs(norm - repeated.norms[index]) <= ROUNDING * norm;
  return original.norms.every(isClose) ? 'rounding' : 'different';
}

async function replayFrom(
  checkpoint: Checkpoint | undefined,
  target: Entry[],
  link: WorkerLink,
  blueprint: Blueprint,
): Promise<Replay> {
  const { clock } = await link.request('build', {
    parameters: blueprint.parametersFrom(checkpoint),
  });
  const replay: Replay = { clock, match: 'exact', steps: 0 };
  const note = (match: Match) => {
    if (replay.match !== 'different' && match !== 'exact') replay.match = match;
  };
  let declared: Declarations | undefined;
  for (const [position, entry] of target.entries()) {
    if (entry.operation === 'set_nodal_values') {
      await link.request(entry.operation, entry.input);
    } else if (entry.operation === 'design_evaluate') {
      const { declarations } = entry;
      if (declarations !== declared) await link.request('design_declare', { declarations });
      declared = declarations;
      const evaluation = await link.request(entry.operation, entry.input);
      replay.clock = evaluation.clock;
      note(compare(entry.digest, evaluation.digest));
    } else if (!isStep(entry)) {
      replay.clock = (await link.request(entry.operation, entry.input)).clock;
    } else if (position >= (checkpoint?.position ?? 0)) {
      const step = await link.request('step', { output: entry.output, watches: [] });
      const match = compare(entry.digest, step.digest);
      replay.clock = step.clock;
      replay.steps++;
      note(match);
      if (checkpoint && match === 'different') break;
    }
  }
  return replay;
}

/** Brings the worker's model to the end of `target`. */
export async function replay(
  target: Entry[],
  checkpoint: Checkpoint | undefined,
  session: { link: WorkerLink; blueprint: Blueprint; threads: number },
): Promise<Replay & { checkpointFailed: boolean }> {
  const { link, blueprint, threads } = session;
  if (checkpoint) {
    const quick = await replayFrom(checkpoint, target, link, blueprint).catch((error: unknown) => {
      if (!(error instanceof SolverError)) throw error;
    });
    const isSound = quick?.match === 'exact' || (quick?.match === 'rounding' && threads > 1);
    if (quick && isSound) return { ...quick, checkpointFailed: false };
  }
  const whole = await replayFrom(undefined, target, link, blueprint);
  return { ...whole, checkpointFailed: checkpoint !== undefined };
}
