import type { ErrorDescription } from '../../platform/errors';
import { askSlurm } from './programs';

/** For a job that Slurm has forgotten, and that left no word of its end. */
export const UNKNOWN_END = 'UNKNOWN';

const RESULTS_KEPT = 'Its results up to then are kept.';

/** What Slurm did to a job, which says more than how its solver took that. */
const INTERVENTIONS: Record<string, ErrorDescription> = {
  TIMEOUT: {
    type: 'SlurmTimeout',
    message: 'Slurm ended the job at its time limit.',
    hint: `${RESULTS_KEPT} Ask for more time, or write checkpoints and resume.`,
  },
  NODE_FAIL: {
    type: 'SlurmNodeFailure',
    message: 'A node failed while the job ran on it.',
    hint: `${RESULTS_KEPT} Run it again, or resume it from a checkpoint.`,
  },
  OUT_OF_MEMORY: {
    type: 'SlurmOutOfMemory',
    message: 'The job used more memory than Slurm had granted it.',
    hint: 'Ask for more memory, or use an iterative solver or a coarser mesh.',
  },
  PREEMPTED: {
    type: 'SlurmPreempted',
    message: "Slurm gave the job's nodes to one of higher priority.",
    hint: `${RESULTS_KEPT} Resume it from a checkpoint, or choose another partition.`,
  },
  BOOT_FAIL: {
    type: 'SlurmNodeFailure',
    message: 'A node that the job was given failed to start.',
    hint: 'Run it again.',
  },
  DEADLINE: {
    type: 'SlurmTimeout',
    message: 'Slurm could not run the job before its deadline.',
    hint: 'Run it again.',
  },
};

const END_STATES = new Set([...Object.keys(INTERVENTIONS), 'COMPLETED', 'FAILED', 'CANCELLED']);

// What slurmstepd writes to a job's output. The first that matches counts.
const LAST_WORDS: [RegExp, string][] = [
  [/error: .*(oom[-_]kill event|exceeded (job )?memory limit)/i, 'OUT_OF_MEMORY'],
  [/\*\*\* JOB \d+ .*DUE TO TIME LIMIT/, 'TIMEOUT'],
  [/\*\*\* JOB \d+ .*DUE TO NODE FAILURE/, 'NODE_FAIL'],
  [/\*\*\* JOB \d+ .*DUE TO PREEMPTION/, 'PREEMPTED'],
  [/\*\*\* JOB \d+ .*CANCELLED AT/, 'CANCELLED'],
];

export const isEndState = (state: string) => END_STATES.has(state);

export function endStateInLog(log: string): string | undefined {
  return LAST_WORDS.find(([pattern]) => pattern.test(log))?.[1];
}

/** From the accounting database or the completion log, if the cluster keeps either. */
export async function accountedEndState(slurmId: string, name: string) {
  const query = ['--noheader', '--parsable2', `--jobs=${slurmId}`, '--format=jobname%100,state'];
  for (const source of ['--allocations', '--completion']) {
    const printed = await askSlurm('sacct', [source, ...query]).catch(() => '');
    const line = printed.split('\n').findLast((entry) => entry.startsWith(`${name}|`));
    // "CANCELLED by 1000"
    const state = line?.split(/[| ]/)[1];
    if (state && isEndState(state)) return state;
  }
  return undefined;
}

export function interventionOf(state: string): ErrorDescription | undefined {
  return INTERVENTIONS[state];
}

export function unrecordedEnd(state: string, hasStarted: boolean): ErrorDescription {
  if (state === UNKNOWN_END) {
    return {
      type: 'SlurmJobLost',
      message: `The job left Slurm's queue ${hasStarted ? 'while it ran' : 'without starting'}, and Slurm no longer knows why.`,
      hint: 'It was cancelled from outside, or its node failed. Run it again.',
    };
  }
  if (hasStarted) {
    return {
      type: 'SupervisorLost',
      message: `The job ended on its node without recording how (Slurm says ${state}).`,
      hint: `It was killed there, or the disk is full. ${RESULTS_KEPT}`,
    };
  }
  return {
    type: 'SlurmStartFailed',
    message: `The job could not start on its node (Slurm says ${state}).`,
    hint: "The nodes must see the workbench's home, the case and Python at the same paths.",
  };
}
