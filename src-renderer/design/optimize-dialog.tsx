import { useState } from 'react';
import { call } from '../client/call';
import type { SessionStatus } from '../client/types';
import { optionsOf } from '../shell/controls/choice';
import { Checkbox, ChoiceField, NumberBox, NumberField } from '../shell/controls/fields';
import { optionalNumber, Row, useFields } from '../shell/controls/fields';
import { FormDialog, formError } from '../shell/controls/form-dialog';
import { closeDialog, showPanel } from '../stores/layout';
import { useShownSession } from '../stores/results';
import { sliderRange } from './slider-range';
import { useDesign } from './store';
import { formatQuantity, namedOptions, scalarsOf, type Term } from './terms';

const METHODS = { adjoint: 'Adjoint', finite_differences: 'Finite differences' };

interface Span {
  term: Term;
  isUsed: boolean;
  min: number;
  max: number;
}

interface SpansProps {
  label: string;
  verb: string;
  /** Makes the ends optional. */
  placeholder?: string;
  spans: Span[];
  onChange(spans: Span[]): void;
}

function Spans({ label, verb, placeholder, spans, onChange }: SpansProps) {
  return (
    <Row label={label}>
      <div className="design-spans">
        {spans.map((span, index) => {
          const { name, unit, value } = span.term;
          const change = (part: Partial<Span>) => onChange(spans.with(index, { ...span, ...part }));
          const end = (key: 'min' | 'max', words: string) => (
            <NumberBox
              label={`${name} ${words}`}
              placeholder={placeholder}
              value={span[key]}
              onChange={(to) => change({ [key]: to })}
            />
          );
          return (
            <div key={name} className="design-line" role="group" aria-label={`${verb} ${name}`}>
              <Checkbox
                label={name}
                value={span.isUsed}
                onChange={(isUsed) => change({ isUsed })}
              />
              <span className="soft spacer truncate">
                {value !== null && `now ${formatQuantity(value, unit, 4)}`}
              </span>
              {span.isUsed && (
                <>
                  {end('min', 'at least')} <span className="soft">to</span> {end('max', 'at most')}
                </>
              )}
            </div>
          );
        })}
      </div>
    </Row>
  );
}

function startingBounds({ interface: { inputs }, design }: SessionStatus): Span[] {
  const last = design.optimization;
  return scalarsOf(inputs).map((term) => {
    const [min, max] = sliderRange(term, term.value ?? 0);
    const isBounded = term.min !== undefined && term.max !== undefined;
    const isUsed = last?.vary.includes(term.name) ?? isBounded;
    return { term, isUsed, min, max, ...last?.bounds[term.name] };
  });
}

function startingLimits({ interface: { outputs }, design }: SessionStatus): Span[] {
  return scalarsOf(outputs).map((term) => {
    const last = design.optimization?.constraints.find(({ output }) => output === term.name);
    return { term, isUsed: last !== undefined, min: last?.min ?? NaN, max: last?.max ?? NaN };
  });
}

function OptimizeForm({ session }: { session: SessionStatus }) {
  const outputs = scalarsOf(session.interface.outputs);
  const last = session.design.optimization;
  const likely = outputs.find(({ kind }) => kind === 'mass') ?? outputs.at(0);
  const [bounds, setBounds] = useState(() => startingBounds(session));
  const [limits, setLimits] = useState(() => startingLimits(session));
  const [{ minimize, method, iterations }, field] = useFields({
    minimize: last?.minimize ?? likely?.name ?? '',
    method: last?.method ?? 'adjoint',
    iterations: last?.max_iterations ?? NaN,
  });

  async function start() {
    const varied = bounds.filter(({ isUsed }) => isUsed);
    if (varied.length === 0) throw formError('Tick an input to vary.');
    const constraints = limits
      .filter(({ isUsed }) => isUsed)
      .map(({ term, min, max }) => {
        if (Number.isNaN(min) && Number.isNaN(max)) throw formError(`Give ${term.name} a limit.`);
        return { output: term.name, min: optionalNumber(min), max: optionalNumber(max) };
      });
    await call('session_optimize', {
      session_id: session.session_id,
      minimize,
      vary: varied.map(({ term }) => term.name),
      bounds: Object.fromEntries(varied.map(({ term, min, max }) => [term.name, { min, max }])),
      constraints,
      method,
      max_iterations: optionalNumber(iterations),
      timeout: 0,
    });
    useDesign.setState({ side: 'optimization', error: null });
    showPanel('design');
    closeDialog();
  }

  return (
    <FormDialog
      title="Optimise"
      hint="It starts from the present inputs. Limits are signed: a downward deflection needs a lower one."
      width={680}
      submitLabel="Start"
      closeLabel="Cancel"
      onSubmit={start}
    >
      <ChoiceField label="Minimise" options={namedOptions(outputs)} {...field('minimize')} />
      <Spans label="Vary" verb="Vary" spans={bounds} onChange={setBounds} />
      <hr />
      <Spans
        label="Limit"
        verb="Limit"
        placeholder="No limit"
        spans={limits}
        onChange={setLimits}
      />
      <hr />
      <ChoiceField label="Gradients" options={optionsOf(METHODS)} {...field('method')} />
      <NumberField
        label="Iterations"
        rule="count"
        placeholder="Automatic"
        unit="At most"
        {...field('iterations')}
      />
    </FormDialog>
  );
}

export function OptimizeDialog() {
  const session = useShownSession();
  return session && <OptimizeForm session={session} />;
}
