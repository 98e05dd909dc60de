import { SlidersHorizontal } from 'lucide-react';
import type { JobStatus } from '../client/types';
import { useQuery } from '../client/use-query';
import { ACTIONS, perform } from '../shell/actions';
import { Button } from '../shell/controls/button';
import { EmptyState } from '../shell/controls/feedback';
import { useCase } from '../stores/case';
import { isActive } from '../stores/job-facts';
import { showSession, useShownJob, useShownSession } from '../stores/results';
import { isLive } from '../stores/session-facts';
import { sessionsOfCase, useSessions } from '../stores/sessions';
import { AdaptingRun, RunDesign } from './run-design';
import { SessionDesign } from './session-design';
import './design.css';

function Invitation() {
  const caseDir = useCase((state) => state.description?.case_dir);
  const live = useSessions(({ sessions }) => sessionsOfCase(sessions, caseDir).find(isLive));
  return (
    <EmptyState
      icon={SlidersHorizontal}
      title="Move a value and watch the results follow"
      hint="Name the inputs and outputs of the case. A live session then gives sliders, sensitivities, error estimates and optimisation."
    >
      <div className="design-starts">
        <Button
          variant="primary"
          onPress={() => (live ? showSession(live.session_id) : perform(ACTIONS.startSession))}
        >
          {live ? 'Show the live session' : 'Start a session'}
        </Button>
        <Button onPress={() => perform(ACTIONS.addInput)}>Add an input…</Button>
        <Button onPress={() => perform(ACTIONS.addOutput)}>Add an output…</Button>
        <Button onPress={() => perform(ACTIONS.runWithOptions)}>Run to an accuracy…</Button>
      </div>
    </EmptyState>
  );
}

function EndedRun({ job }: { job: JobStatus }) {
  const { data, error } = useQuery('get_job_result', { job_id: job.job_id });
  if (!data && !error) return null;
  return data?.outputs || data?.adaptation ? <RunDesign result={data} /> : <Invitation />;
}

export function DesignPanel() {
  const session = useShownSession();
  const job = useShownJob();
  if (job && !isActive(job)) return <EndedRun key={job.job_id} job={job} />;
  const adapted = job?.extra.adapt_output;
  if (job && typeof adapted === 'string') {
    return <AdaptingRun key={job.job_id} job={job} output={adapted} />;
  }
  if (!session || !isLive(session)) return <Invitation />;
  if (session.state === 'starting') return <EmptyState title="Loading the model…" />;
  return <SessionDesign key={session.session_id} session={session} />;
}
