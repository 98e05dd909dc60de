import { Bot, Radio, Ruler } from 'lucide-react';
import type { KratosStatus } from '../client/types';
import { BackgroundMeshWork } from '../meshing/work-progress';
import { AgentControls } from '../sharing/agent-controls';
import { useCase } from '../stores/case';
import { isActive, type Tone } from '../stores/job-facts';
import { useJobs } from '../stores/jobs';
import { showDialog, useLayout } from '../stores/layout';
import { shownSession } from '../stores/results';
import { revealJob } from '../stores/run-actions';
import { revealSession } from '../stores/session-actions';
import { isLive } from '../stores/session-facts';
import { useSessions } from '../stores/sessions';
import { attempt } from '../stores/toasts';
import { useWorkbench } from '../stores/workbench';
import { revealStudy } from '../studies/actions';
import { useStudies } from '../studies/store';
import { UNIT_SYSTEM_LABELS } from '../viewer/units';
import { StatusMark } from './controls/feedback';
import { formatCount } from './format';
import './status-bar.css';

function describeKratos(kratos: KratosStatus | null): [Tone, string] {
  if (kratos?.state === 'ready') return ['ok', `Kratos ${kratos.version}`];
  if (kratos?.state === 'installing') return ['busy', 'Installing Kratos'];
  if (kratos?.state === 'missing') return ['error', 'Kratos is missing'];
  return ['neutral', 'Looking for Kratos'];
}

function useRunningStudies() {
  const studies = Object.values(useStudies((state) => state.studies));
  return studies.filter(({ state }) => state === 'running');
}

function RunningStudies() {
  const running = useRunningStudies();
  if (running.length === 0) return null;
  return (
    <button onClick={() => attempt(revealStudy(running[0]))}>
      <StatusMark tone="busy" />
      {running.length} {running.length === 1 ? 'study' : 'studies'} in progress
    </button>
  );
}

function RunningWork() {
  const isStudying = useRunningStudies().length > 0;
  const active = Object.values(useJobs((state) => state.jobs)).filter(isActive);
  const running = active.filter((job) => job.state === 'running');
  const queued = active.length - running.length;
  const shown = running.length > 0 ? running : active;
  const newest = shown.toSorted((a, b) => b.created_at - a.created_at).at(0);
  if (!newest) return isStudying ? null : <span>No run in progress</span>;
  return (
    <button onClick={() => attempt(revealJob(newest))}>
      <StatusMark tone="busy" />
      {formatCount(shown.length, 'run')} {running.length > 0 ? 'in progress' : 'queued'}
      {running.length > 0 && queued > 0 && `, ${queued} queued`}
    </button>
  );
}

/** Each click goes on to the next live session, whatever its case. */
function LiveSessions() {
  const live = Object.values(useSessions((state) => state.sessions)).filter(isLive);
  if (live.length === 0) return null;

  function showNext() {
    const shown = live.findIndex((session) => session === shownSession());
    attempt(revealSession(live[(shown + 1) % live.length]));
  }

  return (
    <button onClick={showNext}>
      <Radio size={13} aria-hidden />
      {formatCount(live.length, 'live session')}
    </button>
  );
}

function selectSolver() {
  useLayout.setState({ showsSidebar: true });
  useCase.setState({ selection: 'solver' });
}

export function StatusBar() {
  const kratos = useWorkbench((state) => state.kratos);
  const agents = useWorkbench((state) => state.agents);
  const units = useCase((state) => state.description?.units);
  const [tone, label] = describeKratos(kratos);
  return (
    <footer className="status-bar">
      <span title={kratos?.applications.join('\n')}>
        <StatusMark tone={tone} />
        {label}
      </span>
      <RunningWork />
      <RunningStudies />
      <LiveSessions />
      <BackgroundMeshWork />
      <div className="spacer" />
      {units !== undefined && (
        <button onClick={selectSolver}>
          <Ruler size={13} aria-hidden />
          {units ? UNIT_SYSTEM_LABELS[units] : 'Units unknown'}
        </button>
      )}
      <button
        title="Agents that called in the last ten minutes"
        onClick={() => showDialog('connect-agent')}
      >
        <Bot size={13} aria-hidden />
        <span className="truncate">
          {agents.map((agent) => agent.name).join(', ') || 'No agent connected'}
        </span>
      </button>
      <AgentControls />
    </footer>
  );
}
