import { Pause, Play } from 'lucide-react';
import { useState } from 'react';
import type { OptimizationStatus } from '../../src-main/sessions/design/schema';
import { withoutToolAdvice } from '../client/hints';
import type { SessionStatus } from '../client/types';
import { CurvePlot } from '../plots/curve-plot';
import { Button } from '../shell/controls/button';
import { Choice } from '../shell/controls/choice';
import { EmptyState, Notice } from '../shell/controls/feedback';
import { formatCount } from '../shell/format';
import type { Tone } from '../stores/job-facts';
import { showDialog } from '../stores/layout';
import { pauseSession } from '../stores/session-actions';
import { attempt } from '../stores/toasts';
import { resumeOptimization } from './requests';
import { canEvaluate, formatPercent, namedOptions, scalarsOf } from './terms';

function verdictOf(optimization: OptimizationStatus): { tone: Tone; title: string } {
  const { state, converged, actor, history } = optimization;
  const count = formatCount(history.at(-1)?.iteration ?? 0, 'iteration');
  if (state === 'running') {
    const who = actor.kind === 'engineer' ? 'Optimising' : `${actor.name} is optimising`;
    return { tone: 'busy', title: `${who}: ${count}.` };
  }
  if (state === 'paused') return { tone: 'neutral', title: `Paused after ${count}.` };
  if (state === 'failed') return { tone: 'error', title: `Failed after ${count}.` };
  if (converged) return { tone: 'ok', title: `Local optimum after ${count}.` };
  return { tone: 'warning', title: `No optimum after ${count}.` };
}

function remarksOn(
  optimization: OptimizationStatus,
  { inputs }: SessionStatus['interface'],
): string {
  const { state, converged, feasible, reason, at_bounds, history } = optimization;
  const violation = history.at(-1)?.violation ?? 0;
  const hasStopped = state !== 'running';
  const hasMoved = Object.entries(history.at(-1)?.inputs ?? {}).some(
    ([name, value]) => inputs[name]?.value !== value,
  );
  return [
    !feasible && violation > 0 && `A limit is broken by ${formatPercent(violation)}.`,
    hasStopped && !converged && withoutToolAdvice(reason ?? ''),
    hasStopped && hasMoved && 'The inputs have moved since.',
    at_bounds.length > 0 && `On a bound: ${at_bounds.join(', ')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function History(props: { session: SessionStatus; optimization: OptimizationStatus }) {
  const { minimize, constraints, history } = props.optimization;
  const [chosen, setChosen] = useState(minimize);
  const series = (['outputs', 'inputs'] as const).flatMap((side) =>
    scalarsOf(props.session.interface[side])
      .filter(({ name }) => history.at(0)?.[side][name] !== undefined)
      .map((term) => ({ ...term, side })),
  );
  const shown = series.find(({ name }) => name === chosen) ?? series.at(0);
  if (!shown) return null;
  const { name, unit, side } = shown;
  const points = history.map((row) => ({ x: row.iteration, y: row[side][name] }));
  const limits = constraints
    .filter(({ output }) => side === 'outputs' && output === name)
    .flatMap(({ min, max }) => [min, max].filter((limit) => limit !== undefined))
    .map((y) => ({ label: 'limit', points: points.map(({ x }) => ({ x, y })) }));
  return (
    <CurvePlot
      title={name}
      unit={unit}
      against={{ name: 'Iteration', unit: '' }}
      curves={[{ label: limits.length > 0 ? 'value' : undefined, points }, ...limits]}
    >
      <Choice label="Plotted" value={name} options={namedOptions(series)} onChange={setChosen} />
    </CurvePlot>
  );
}

/** The solve in hand ends first, which can take long enough to doubt the click. */
function PauseButton() {
  const [isAsked, setAsked] = useState(false);
  function pause() {
    setAsked(true);
    attempt(pauseSession());
  }
  return (
    <Button icon={Pause} onPress={pause}>
      {isAsked ? 'Pausing…' : 'Pause'}
    </Button>
  );
}

export function OptimizationTools({ session }: { session: SessionStatus }) {
  const state = session.design.optimization?.state;
  const isDisabled = !canEvaluate(session);
  return (
    <>
      <span className="spacer" />
      {state === 'running' && <PauseButton />}
      {state === 'paused' && (
        <Button icon={Play} isDisabled={isDisabled} onPress={() => attempt(resumeOptimization())}>
          Resume
        </Button>
      )}
      <Button isDisabled={isDisabled} onPress={() => showDialog('optimize')}>
        Optimise…
      </Button>
    </>
  );
}

export function Optimization({ session }: { session: SessionStatus }) {
  const { optimization } = session.design;
  if (!optimization) {
    return (
      <EmptyState
        title="Let the solver find the best inputs"
        hint="Minimise one output while others stay within limits, such as mass under a limit on deflection."
      />
    );
  }
  return (
    <>
      <Notice {...verdictOf(optimization)} hint={remarksOn(optimization, session.interface)} />
      <History session={session} optimization={optimization} />
    </>
  );
}
