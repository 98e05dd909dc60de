import { RotateCw, StepForward, Trash2 } from 'lucide-react';
import { useQuery } from '../client/use-query';
import { perform } from '../shell/actions';
import { Button, IconButton } from '../shell/controls/button';
import { formatBytes } from '../shell/format';
import { isActive } from '../stores/job-facts';
import { useJobs } from '../stores/jobs';
import { useShownJob } from '../stores/results';
import { REPRODUCE_ACTIONS } from './reproduce-actions';
import './run-tools.css';

function DeleteButton({ hasRoom }: { hasRoom: boolean }) {
  const label = 'Delete the run…';
  const press = () => perform(REPRODUCE_ACTIONS.deleteRun);
  return hasRoom ? (
    <Button icon={Trash2} onPress={press}>
      {label}
    </Button>
  ) : (
    <>
      <span className="spacer" />
      <IconButton icon={Trash2} label={label} onPress={press} />
    </>
  );
}

export function RunButtons({ jobId }: { jobId: string }) {
  const { runAgain, resumeRun, deleteRun } = REPRODUCE_ACTIONS;
  const job = useShownJob();
  if (job?.job_id !== jobId || isActive(job)) return null;
  return (
    <div className="run-tools">
      {runAgain.isAvailable() && (
        <Button icon={RotateCw} onPress={() => perform(runAgain)}>
          Run again
        </Button>
      )}
      {resumeRun.isAvailable() && (
        <Button icon={StepForward} onPress={() => perform(resumeRun)}>
          Resume…
        </Button>
      )}
      {deleteRun.isAvailable() && <DeleteButton hasRoom={!runAgain.isAvailable()} />}
    </div>
  );
}

export function DiskUseRow({ jobId }: { jobId: string }) {
  const finishedAt = useJobs(({ jobs }) => jobs[jobId]?.finished_at ?? 0);
  const isGrowing = useJobs(({ jobs }) => jobId in jobs && isActive(jobs[jobId]));
  const [use] = useQuery('job_disk_use', { job_id: jobId }, finishedAt).data?.jobs ?? [];
  const checkpoints = use?.checkpoint_bytes
    ? `, ${formatBytes(use.checkpoint_bytes)} in checkpoints`
    : '';
  // It is measured once, and would soon be far too small.
  if (isGrowing) return null;
  return (
    <div>
      <dt>Disk use</dt>
      <dd>{use?.job_id === jobId ? formatBytes(use.bytes) + checkpoints : '…'}</dd>
    </div>
  );
}
