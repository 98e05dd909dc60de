import { Rewind } from 'lucide-react';
import { withoutToolAdvice } from '../client/hints';
import type { SessionStatus } from '../client/types';
import { ACTIONS, perform } from '../shell/actions';
import { Button } from '../shell/controls/button';
import { Notice } from '../shell/controls/feedback';
import { useShownSession } from '../stores/results';
import { rewindTo } from '../stores/session-actions';
import { isLive } from '../stores/session-facts';
import { attempt } from '../stores/toasts';
import './session-notice.css';

const ENDINGS: Partial<Record<SessionStatus['state'], string>> = {
  closed: 'This session is closed.',
  dead: 'This session is dead.',
  lost: 'This session is lost.',
};

function Ending({ session: { state, death_reason, log_tail } }: { session: SessionStatus }) {
  return (
    <>
      <Notice
        tone={state === 'closed' ? 'neutral' : 'error'}
        title={ENDINGS[state] ?? ''}
        hint={death_reason}
      >
        <Button onPress={() => perform(ACTIONS.startSession)}>Start a new session</Button>
      </Notice>
      {log_tail && (
        <div className="log-tail selectable" role="group" aria-label="End of the log">
          <pre tabIndex={0}>{log_tail.trimEnd()}</pre>
        </div>
      )}
    </>
  );
}

function Retry({ session: { time_step, busy } }: { session: SessionStatus }) {
  const halved = time_step === null ? undefined : time_step / 2;
  return (
    <Button icon={Rewind} isDisabled={busy} onPress={() => attempt(rewindTo('last_good', halved))}>
      Go back to the last good step{halved && ' and halve the time step'}
    </Button>
  );
}

function Troubles({ session }: { session: SessionStatus }) {
  const { needs_rewind, stop_message, warnings, unconverged_steps, stale, changed_inputs } =
    session;
  // The service puts its warning of unconverged steps first.
  const hasUnconverged = unconverged_steps.length > 0 && !needs_rewind;
  return (
    <>
      {needs_rewind && (
        <Notice tone="error" title="A step failed half-way." hint={stop_message}>
          <Retry session={session} />
        </Notice>
      )}
      {warnings.map((warning, index) => (
        <Notice key={warning} tone="warning" title={withoutToolAdvice(warning)}>
          {hasUnconverged && index === 0 && <Retry session={session} />}
        </Notice>
      ))}
      {stale && (
        <Notice
          tone="warning"
          title="The case's files have changed since this session began."
          hint={`Changed: ${changed_inputs?.join(', ')}. The live solver does not read them again.`}
        />
      )}
    </>
  );
}

/** What is wrong with the session on show. It cannot be dismissed: the numbers depend on it. */
export function SessionNotice() {
  const session = useShownSession();
  if (!session) return null;
  return (
    <section aria-label="Session status">
      {isLive(session) ? <Troubles session={session} /> : <Ending session={session} />}
    </section>
  );
}
