import { ScrollText } from 'lucide-react';
import { useEffect, useMemo, useRef, useState } from 'react';
import { describeError } from '../client/call';
import { untilNextBeat } from '../client/scheduling';
import type { ErrorDescription } from '../client/types';
import { Button } from '../shell/controls/button';
import { Choice } from '../shell/controls/choice';
import { CopyButton } from '../shell/controls/copy-button';
import { EmptyState } from '../shell/controls/feedback';
import { isActive } from '../stores/job-facts';
import { useShownJob, useShownSession } from '../stores/results';
import { LogLines } from './log-lines';
import { JobLogReader, SessionLogReader } from './log-reader';
import './log-panel.css';

interface LogProps {
  Reader: typeof JobLogReader | typeof SessionLogReader;
  id: string;
  isRunning: boolean;
  /** Changes when a solver that is not running may have written something. */
  stamp?: string;
  /** Of an MPI job, each of which has a log. */
  ranks?: number;
}

function Log({ Reader, id, isRunning, stamp, ranks = 1 }: LogProps) {
  const [rank, setRank] = useState(0);
  const [readsAll, setReadsAll] = useState(false);
  const [revision, setRevision] = useState(0);
  const [error, setError] = useState<ErrorDescription | null>(null);
  const reader = useMemo(() => new Reader(id, readsAll, rank), [Reader, id, readsAll, rank]);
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
  }, [reader, isRunning, stamp]);

  if (error) return <EmptyState title={error.message} hint={error.hint} />;
  return (
    <>
      <div className="panel-tools">
        {reader.isPartial && (
          <Button variant="quiet" onPress={() => setReadsAll(true)}>
            Load the full log
          </Button>
        )}
        {ranks > 1 && (
          <Choice
            label="Rank"
            value={rank}
            options={Array.from({ length: ranks }, (_, each) => ({
              id: each,
              label: `Rank ${each}`,
            }))}
            onChange={setRank}
          />
        )}
        <CopyButton label="Copy the log" getText={() => reader.lines.join('\n')} />
      </div>
      <LogLines lines={reader.lines} revision={revision} />
    </>
  );
}

export function LogPanel() {
  const job = useShownJob();
  const session = useShownSession();
  if (session) {
    const { session_id: id, busy, state, revision } = session;
    const stamp = busy ? undefined : `${state} ${revision}`;
    return <Log key={id} Reader={SessionLogReader} id={id} isRunning={busy} stamp={stamp} />;
  }
  if (!job) {
    return (
      <EmptyState
        icon={ScrollText}
        title="No run selected"
        hint="Run the case, and the solver's log appears here."
      />
    );
  }
  return (
    <Log
      key={job.job_id}
      Reader={JobLogReader}
      id={job.job_id}
      isRunning={isActive(job)}
      ranks={Number(job.extra.mpi_ranks ?? 1)}
    />
  );
}
