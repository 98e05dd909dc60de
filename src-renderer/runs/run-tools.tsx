import { RotateCw, StepForward, Trash2 } from 'lucide-react';
import { call } from '../client/call';
import type { JobStatus } from '../client/types';
import { Button, IconButton } from '../shell/controls/button';
import { formatBytes } from '../shell/format';
import { isActive } from '../stores/job-facts';
import { useJobs } from '../stores/jobs';
import { perform } from '../shell/actions';
import { useLoaded } from './use-loaded';
import { RUN_ACTIONS } from './actions';
import './run-tools.css';

export function RunButtons({ job }: { job: JobStatus }) {
  const { runAgain, resumeRun, deleteRun } = RUN_ACTIONS;
  if (isActive(job)) return null;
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
      <span className="spacer" />
      <IconButton icon={Trash2} label="Delete the run…" onPress={() => perform(deleteRun)} />
    </div>
  );
}
