import type { JobMeta } from '../job-files';
import type { SlurmStatus } from './schema';

const WAITS: Record<string, string> = {
  Resources: 'it waits for nodes to become free',
  Priority: 'other jobs are ahead of it',
  PartitionDown: 'its partition is down',
  JobHeldUser: 'it is held',
  JobHeldAdmin: 'an administrator holds it',
};

const HOPELESS: [RegExp, string][] = [
  [/^PartitionTimeLimit$/, 'it asks for more time than its partition allows'],
  [/^PartitionNodeLimit$/, 'its partition does not offer that number of nodes'],
  [/^(PartitionConfig|BadConstraints)$/, 'its partition has no such nodes'],
  [/^Invalid(Account|QOS)$|NotAllowed$/, 'its account may not run it'],
  [/^(QOS|Assoc)(Max\w+Per(Job|Node)|Min)/, 'it is outside the limits set for a job'],
];

const obstacleOf = (reason: string) => HOPELESS.find(([pattern]) => pattern.test(reason))?.[1];

export function describeSlurmWait({ job_id, state, reason }: SlurmStatus): string {
  if (state !== 'PENDING') return `Starting as Slurm job ${job_id}.`;
  if (!reason) return `Pending as Slurm job ${job_id}.`;
  const obstacle = obstacleOf(reason);
  if (obstacle) return `Slurm job ${job_id} cannot start: ${obstacle} (${reason}).`;
  return `Pending as Slurm job ${job_id}${WAITS[reason] ? `: ${WAITS[reason]}` : ''} (${reason}).`;
}

export function slurmWarnings({ slurm, cancelled_outside }: JobMeta): string[] {
  if (cancelled_outside) return ['It was cancelled outside the workbench, with scancel.'];
  if (!slurm?.reason || !obstacleOf(slurm.reason)) return [];
  return [`${describeSlurmWait(slurm)} It would wait for ever: cancel it, and ask for less.`];
}
