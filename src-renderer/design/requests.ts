// What the panel asks of the session on show. The answers come back in the session's status.
import { call, describeError } from '../client/call';
import { coalesce } from '../client/scheduling';
import type { Input, SessionStatus } from '../client/types';
import { saveChange } from '../setup/save-change';
import { shownSession } from '../stores/results';
import { storeSessions } from '../stores/sessions';
import { showShapeSensitivity } from './show-fields';
import { useDesign } from './store';
import { scalarsOf } from './terms';

export type GradientOptions = Pick<Input<'session_gradients'>, 'method' | 'check'>;

/** A reply can overtake its event, and a slider would jump back in between. */
async function catchUp({ session_id }: SessionStatus) {
  const status = await call('session_status', { session_id });
  const known = shownSession();
  if (known?.session_id === session_id && known.revision < status.revision) storeSessions([status]);
}

async function work(label: string, task: (session: SessionStatus) => Promise<unknown>) {
  const session = shownSession();
  if (!session) return;
  useDesign.setState({ work: label, error: null });
  const error = await task(session).then(() => null, describeError);
  if (shownSession()?.session_id === session.session_id) useDesign.setState({ work: null, error });
}

function scalarGradients(session: SessionStatus, options: GradientOptions = {}) {
  const names = (side: 'inputs' | 'outputs') =>
    scalarsOf(session.interface[side]).map(({ name }) => name);
  const { session_id } = session;
  const request = { session_id, of: names('outputs'), wrt: names('inputs') };
  return call('session_gradients', { ...request, ...options });
}

function forget(answered: Record<string, number>) {
  const entries = Object.entries(useDesign.getState().wanted);
  const newer = entries.filter(([name, value]) => answered[name] !== value);
  useDesign.setState({ wanted: Object.fromEntries(newer) });
}

const evaluateWanted = coalesce(() =>
  work('Solving…', async (session) => {
    const inputs = useDesign.getState().wanted;
    const { session_id } = session;
    try {
      const { converged } = await call('session_evaluate', { session_id, inputs });
      await catchUp(session);
      if (!converged) return;
    } finally {
      forget(inputs);
    }
    const { wanted, followsGradients } = useDesign.getState();
    if (followsGradients && Object.keys(wanted).length === 0) await scalarGradients(session);
  }),
);

/** One solve is under way at a time, and the next takes the latest values. */
export function evaluate(inputs: Record<string, number> = {}) {
  useDesign.setState(({ wanted }) => ({ wanted: { ...wanted, ...inputs } }));
  evaluateWanted();
}

export function computeGradients(options: GradientOptions) {
  return work('Differentiating…', async (session) => {
    useDesign.setState({ followsGradients: false });
    const { info } = await scalarGradients(session, options);
    // Differences cost two solves an input, which is too slow to follow a slider.
    useDesign.setState({ followsGradients: info.mode === 'adjoint' });
  });
}

export function drawShapeGradient(output: string, input: string) {
  return work('Differentiating the shape…', async (session) => {
    const { session_id } = session;
    const scalars = scalarsOf(session.interface.inputs).map(({ name }) => name);
    await call('session_gradients', { session_id, of: [output], wrt: [...scalars, input] });
    showShapeSensitivity(output);
  });
}

export function estimateError(output: string) {
  return work('Estimating the error…', ({ session_id }) =>
    call('session_error_estimate', { session_id, of: [output] }),
  );
}

export function resetInputs() {
  return work('Resetting…', ({ session_id }) =>
    call('session_command', { session_id, command: 'reset' }),
  );
}

export function resumeOptimization() {
  return work('Resuming…', ({ session_id }) =>
    call('session_optimize', { session_id, resume: true, timeout: 0 }),
  );
}

export function writeBack() {
  return work('Writing…', ({ session_id }) =>
    saveChange('Wrote the inputs to the case.', () => call('session_write_back', { session_id })),
  );
}
