import { ScrollText } from 'lucide-react';
import { useEffect, useMemo, useRef, useState } from 'react';
import { describeError } from '../client/call';
import { untilNextBeat } from '../client/scheduling';
import type { ErrorDescription } from '../client/types';
import { Button } from '../shell/controls/button';
import { CopyButton } from '../shell/controls/copy-button';
import { EmptyState } from '../shell/controls/feedback';
import { isActive } from '../stores/job-facts';
import { useShownJob } from '../stores/results';
import { LogLines } from './log-lines';
import { LogReader } from './log-reader';
import './log-panel.css';

function JobLog({ jobId, isRunning }: { jobId: string; isRunning: boolean }) {
  const [readsAll, setReadsAll] = useState(false);
  const [revision, setRevision] = useState(0);
  const [error, setError] = useState<ErrorDescription | null>(null);
  const reader = useMemo(() => new LogReader(jobId, readsAll), [jobId, readsAll]);
  // Two reads at once would append the same text twice.
  const lastRead = useRef(Promise.resolve());

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isWanted = true;

    async function read() {
      try {
        if (await reader.catchUp()) setRevision((count) => count + 1);
        setError(null);
      } catch (failure) {
        setError(describeError(failure));
      }
      if (isWanted && isRunning) timer = setTimeout(queueRead, untilNextBeat());
    }

    function queueRead() {
      lastRead.current = lastRead.current.then(read);
    }

    queueRead();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [reader, isRunning]);

  if (error) return <EmptyState title={error.message} hint={error.hint} />;
  return (
    <>
      <div className="log-tools">
        {reader.isPartial && (
          <Button variant="quiet" onPress={() => setReadsAll(true)}>
            Load the full log
          </Button>
        )}
        <CopyButton label="Copy the log" getText={() => reader.lines.join('\n')} />
      </div>
      <LogLines lines={reader.lines} revision={revision} />
    </>
  );
}

export function LogPanel() {
  const job = useShownJob();
  if (!job) {
    return (
      <EmptyState
        icon={ScrollText}
        title="No run selected"
        hint="Run the case, and the solver's log appears here."
      />
    );
  }
  return <JobLog key={job.job_id} jobId={job.job_id} isRunning={isActive(job)} />;
}
