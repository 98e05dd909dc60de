import { Pause, Play, Power, StepForward } from 'lucide-react';
import { useState } from 'react';
import type { SessionStatus } from '../client/types';
import { ActionButton } from '../shell/action-button';
import { ACTIONS, perform } from '../shell/actions';
import { Button } from '../shell/controls/button';
import { ProgressBar, StatusMark } from '../shell/controls/feedback';
import { NumberInput } from '../shell/controls/number-input';
import { formatNumber, withUnit } from '../shell/format';
import { useCase } from '../stores/case';
import { useShownSession } from '../stores/results';
import { advanceTo, setParameters } from '../stores/session-actions';
import {
  canAdvance,
  describeSession,
  isLive,
  isSound,
  sessionVerdict,
} from '../stores/session-facts';
import { attempt, showToast } from '../stores/toasts';
import { timeUnitOf } from '../viewer/units';
import { RewindMenu } from './rewind-menu';
import './transport-bar.css';

const TIME_DIGITS = 10;

/** The reason for the last stop no longer holds once the solver has gone back from there. */
function useHasRewound({ step, rewinds, needs_rewind }: SessionStatus): boolean {
  const [seen, setSeen] = useState({ step, rewinds, needs_rewind, hasRewound: false });
  if (step !== seen.step || rewinds !== seen.rewinds || needs_rewind !== seen.needs_rewind) {
    // Redefining a watch also counts in `rewinds`, but moves nothing.
    const hasRewound = rewinds > seen.rewinds && (step !== seen.step || seen.needs_rewind);
    setSeen({ step, rewinds, needs_rewind, hasRewound });
  }
  return seen.hasRewound;
}

function SessionState({ session }: { session: SessionStatus }) {
  const unit = useCase((state) => timeUnitOf(state.description));
  const text = describeSession(session, useHasRewound(session));
  const { step, time, end_time } = session;
  const times = `t = ${formatNumber(time, 8)} of ${formatNumber(end_time, 8)}`;
  return (
    <div className="transport-state" role="status">
      <StatusMark tone={sessionVerdict(session).tone} />
      <strong className="truncate spacer" title={text}>
        {text}
      </strong>
      {session.state !== 'starting' && (
        <>
          <span className="soft">{`Step ${step} · ${withUnit(times, unit)}`}</span>
          <ProgressBar label="Session progress" fraction={Math.min(time / end_time, 1) || 0} />
        </>
      )}
    </div>
  );
}

function runTo(time: number | null, session: SessionStatus) {
  if (time === null) return;
  if (time > session.time) attempt(advanceTo(time));
  else showToast({ tone: 'info', message: `The solver is past t = ${time}. Rewind goes back.` });
}

function Controls({ session }: { session: SessionStatus }) {
  const { advancing, time_step, end_time } = session;
  const cannotAdvance = !canAdvance(session);
  return (
    <div className="transport-controls">
      <Button
        variant="primary"
        icon={advancing ? Pause : Play}
        isDisabled={!advancing && cannotAdvance}
        onPress={() => perform(advancing ? ACTIONS.pauseSession : ACTIONS.playSession)}
      >
        {advancing ? 'Pause' : 'Play'}
      </Button>
      <Button
        icon={StepForward}
        isDisabled={cannotAdvance}
        onPress={() => perform(ACTIONS.stepSession)}
      >
        Step
      </Button>
      <NumberInput
        label="Run to time"
        placeholder="Run to time…"
        width={100}
        value=""
        isDisabled={cannotAdvance}
        onCommit={(time) => runTo(time, session)}
      />
      <RewindMenu session={session} />
      <span className="spacer" />
      <label>
        Δt
        <NumberInput
          label="Time step"
          width={72}
          value={time_step === null ? '' : formatNumber(time_step, TIME_DIGITS)}
          isDisabled={!isSound(session)}
          onCommit={(value) => value !== null && attempt(setParameters({ time_step: value }))}
        />
      </label>
      <label>
        End
        <NumberInput
          label="End time"
          width={64}
          value={formatNumber(end_time, TIME_DIGITS)}
          isDisabled={!isSound(session)}
          onCommit={(value) => value !== null && attempt(setParameters({ end_time: value }))}
        />
      </label>
      <ActionButton id="closeSession" icon={Power} />
    </div>
  );
}

/** Drives the live solver on show, whoever started it. */
export function TransportBar() {
  const session = useShownSession();
  if (!session) return null;
  return (
    <section key={session.session_id} className="transport numeric" aria-label="Live session">
      <SessionState session={session} />
      {isLive(session) && <Controls session={session} />}
    </section>
  );
}
