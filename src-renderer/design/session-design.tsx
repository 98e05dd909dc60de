import { Plus, RotateCcw, Save } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { withoutToolAdvice } from '../client/hints';
import type { SessionStatus } from '../client/types';
import { Button, IconButton } from '../shell/controls/button';
import { Notice } from '../shell/controls/feedback';
import { ErrorNotice } from '../shell/controls/form-dialog';
import { optionsOf } from '../shell/controls/choice';
import { Segments } from '../shell/controls/segments';
import { formatCount } from '../shell/format';
import { showDialog } from '../stores/layout';
import { isOptimizing } from '../stores/session-facts';
import { InputRow } from './input-rows';
import { Optimization, OptimizationTools } from './optimization';
import { OutputRow } from './output-rows';
import { evaluate, resetInputs, writeBack } from './requests';
import { Sensitivities } from './sensitivities';
import { useDesign } from './store';
import { canEvaluate, termsOf } from './terms';

const SIDES = { sensitivities: 'Sensitivities', optimization: 'Optimisation' };

function Column(props: { title: string; tools: ReactNode; empty: string; children: ReactNode[] }) {
  const { title, tools, empty, children } = props;
  return (
    <section className="column" aria-label={title}>
      <header className="section-title">
        <span>{title}</span>
        {tools}
      </header>
      <ul className="fill scroll">
        {children.length > 0 ? children : <li className="design-notes soft">{empty}</li>}
      </ul>
    </section>
  );
}

function Troubles({ session }: { session: SessionStatus }) {
  const error = useDesign((state) => state.error);
  const { evaluation } = session.design;
  if (error) {
    return (
      <ErrorNotice error={error}>
        <Button onPress={() => useDesign.setState({ error: null })}>Dismiss</Button>
      </ErrorNotice>
    );
  }
  if (evaluation?.converged === false) {
    const title = 'The solve failed, and the last good values are kept.';
    return <Notice tone="error" title={title} hint={withoutToolAdvice(evaluation.reason)} />;
  }
  const warnings = evaluation?.warnings.filter((each) => !session.warnings.includes(each)) ?? [];
  return (
    warnings.length > 0 && <Notice tone="warning" title={withoutToolAdvice(warnings.join(' '))} />
  );
}

function Progress({ session }: { session: SessionStatus }) {
  const work = useDesign((state) => state.work);
  const { evaluation } = session.design;
  const solved =
    evaluation?.converged &&
    `Solved in ${formatCount(evaluation.nonlinear_iterations, 'iteration')}`;
  return (
    <span role="status" className="design-progress truncate spacer">
      {work ?? solved}
    </span>
  );
}

/** An optimisation comes to the front when it starts, whoever starts it. */
function useSide(session: SessionStatus) {
  const side = useDesign((state) => state.side);
  const isRunning = isOptimizing(session);
  useEffect(() => {
    if (isRunning) useDesign.setState({ side: 'optimization' });
  }, [isRunning]);
  return side;
}

export function SessionDesign({ session }: { session: SessionStatus }) {
  const side = useSide(session);
  const isDisabled = !canEvaluate(session);
  const outputs = termsOf(session.interface.outputs);
  const isUnsolved = !session.design.evaluation?.converged;
  const inputTools = (
    <>
      <span className="spacer" />
      <IconButton
        icon={RotateCcw}
        label="Reset the inputs"
        isDisabled={isDisabled}
        onPress={resetInputs}
      />
      <Button variant="quiet" icon={Save} isDisabled={isDisabled} onPress={writeBack}>
        Write to the case
      </Button>
      <IconButton icon={Plus} label="Add an input" onPress={() => showDialog('add-input')} />
    </>
  );
  const outputTools = (
    <>
      <Progress session={session} />
      {isUnsolved && (
        <Button variant="primary" isDisabled={isDisabled} onPress={() => evaluate()}>
          Solve
        </Button>
      )}
      <IconButton icon={Plus} label="Add an output" onPress={() => showDialog('add-output')} />
    </>
  );
  return (
    <div className="design-panel column numeric">
      <div className="design-columns">
        <Column title="Inputs" tools={inputTools} empty="Add a material value, load or shape.">
          {termsOf(session.interface.inputs).map((input) => (
            <InputRow key={input.name} input={input} isDisabled={isDisabled} />
          ))}
        </Column>
        <Column title="Outputs" tools={outputTools} empty="Add a result to follow.">
          {outputs.map((output) => (
            <OutputRow
              key={output.name}
              output={output}
              estimate={session.design.estimates[output.name]}
              isDisabled={isDisabled}
            />
          ))}
        </Column>
        <section className="column" aria-label={SIDES[side]}>
          <header className="design-tools">
            <Segments
              label="Shown beside the outputs"
              value={side}
              options={optionsOf(SIDES)}
              onChange={(chosen) => useDesign.setState({ side: chosen })}
            />
            {side === 'optimization' && <OptimizationTools session={session} />}
          </header>
          {side === 'sensitivities' ? (
            <Sensitivities session={session} />
          ) : (
            <Optimization session={session} />
          )}
        </section>
      </div>
      {/* Below the sliders, which must not move away under the pointer. */}
      <Troubles session={session} />
    </div>
  );
}
