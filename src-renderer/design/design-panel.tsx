import { SlidersHorizontal } from 'lucide-react';
import { ACTIONS, perform } from '../shell/actions';
import { Button } from '../shell/controls/button';
import { EmptyState } from '../shell/controls/feedback';
import { useCase } from '../stores/case';
import { showSession, useShownSession } from '../stores/results';
import { isLive } from '../stores/session-facts';
import { sessionsOfCase, useSessions } from '../stores/sessions';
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
      </div>
    </EmptyState>
  );
}

export function DesignPanel() {
  const session = useShownSession();
  if (!session || !isLive(session)) return <Invitation />;
  if (session.state === 'starting') return <EmptyState title="Loading the model…" />;
  return <SessionDesign key={session.session_id} session={session} />;
}
