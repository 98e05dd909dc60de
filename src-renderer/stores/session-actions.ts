import { call } from '../client/call';
import { withoutToolAdvice } from '../client/hints';
import { baseName } from '../client/paths';
import type { Input, SessionStatus } from '../client/types';
import { useCase } from './case';
import { openCase } from './case-actions';
import { showOrOffer } from './following';
import { showPanel } from './layout';
import { shownSession, showSession } from './results';
import { launch } from './run-actions';
import { storeUnknownSessions } from './sessions';
import { showToast } from './toasts';

type Request<Name extends `session_${'set_parameters' | 'set_nodal_values' | 'watch'}`> = Omit<
  Input<Name>,
  'session_id'
>;

/** Beyond any end time, so that raising that while the solver plays lets it go on. */
const END_OF_TIME = 1e300;

function selectSession(sessionId: string) {
  showSession(sessionId);
  useCase.setState({ selection: `session:${sessionId}` });
}

export async function revealSession(session: SessionStatus) {
  if (useCase.getState().description?.case_dir !== session.original_case_dir) {
    await openCase(session.original_case_dir, session.parameters_file, { unprompted: true });
  }
  selectSession(session.session_id);
}

export function announceSession(session: SessionStatus) {
  const caseDir = session.original_case_dir;
  const message = `${session.actor.name} started a live session of ${baseName(caseDir)}.`;
  showOrOffer(caseDir, message, () => revealSession(session));
}

export function startSession() {
  return launch(async (target) => {
    const session = await call('session_start', { ...target, isolate: true, timeout: 0 });
    storeUnknownSessions([session]);
    return () => selectSession(session.session_id);
  });
}

/** Always named: the service learns of what the window shows a moment late. */
function shown(): { session_id: string } {
  const session = shownSession();
  if (!session) throw new Error('No live session is on show.');
  return { session_id: session.session_id };
}

/** The status from which Play was last pressed. */
let playedFrom: SessionStatus | undefined;

export async function advanceTo(time = END_OF_TIME) {
  // A second advance would queue behind the first, and run on past whatever stopped that.
  if (playedFrom === shownSession()) return;
  playedFrom = shownSession();
  try {
    await advance({ until_time: time });
  } catch (error) {
    playedFrom = undefined;
    throw error;
  }
}

export function advance(extent: { steps: number } | { until_time: number }) {
  return call('session_advance', { ...shown(), ...extent, stop_on_unconverged: true, timeout: 0 });
}

export function pauseSession() {
  return call('session_pause', { ...shown(), timeout: 0 });
}

export function closeSession() {
  return call('session_close', shown());
}

export function takeSnapshot(name: string) {
  return call('session_snapshot', { ...shown(), name });
}

export function rewindTo(name: string, timeStep?: number) {
  return call('session_rewind', { ...shown(), name, time_step: timeStep });
}

/** A change may be accepted and yet do nothing, which only its reply says. */
function showNewWarnings({ warnings }: { warnings: string[] }) {
  const standing = shownSession()?.warnings ?? [];
  for (const warning of warnings.filter((each) => !standing.includes(each))) {
    showToast({ tone: 'info', message: withoutToolAdvice(warning) });
  }
}

export async function setParameters(change: Request<'session_set_parameters'>) {
  showNewWarnings(await call('session_set_parameters', { ...shown(), ...change }));
}

export async function setNodalValues(change: Request<'session_set_nodal_values'>) {
  showNewWarnings(await call('session_set_nodal_values', { ...shown(), ...change }));
}

export async function addWatch(watch: Request<'session_watch'>) {
  await call('session_watch', { ...shown(), ...watch });
  showPanel('watches');
}

export function removeWatch(name: string) {
  return call('session_watch', { ...shown(), name, remove: true });
}
