import { useState } from 'react';
import { Choice } from '../shell/controls/choice';
import { NumberInput } from '../shell/controls/number-input';
import { formatNumber } from '../shell/format';
import { useCase } from '../stores/case';
import { Answered, describeOrigin } from './answered';
import { FromTimeInput } from './frequency';
import { PointInput } from './point-input';
import { SpanChoice, useIsOverTime } from './span-choice';
import { useAnalysis } from './store';
import { timingOf, type Subject } from './subject';
import { TotalsHistory } from './totals-history';
import { TotalsTable } from './totals-table';
import { QUANTITY_LABELS, quantitiesFor, type Totals } from './totals-units';
import { useAnswer } from './use-answer';

/** No part can have an empty name. */
const ALL_PARTS = '';
const MOST_STEPS = 10_000;
const REFERENCES = { speed: 'Speed', density: 'Density', area: 'Area', length: 'Length' } as const;

function ReferenceInputs({ used, isOverTime }: { used: Totals['reference']; isOverTime: boolean }) {
  const reference = useAnalysis((state) => state.reference);
  const isPlane = useCase((state) => state.description?.solver?.domain_size === 2);
  const names = Object.keys(REFERENCES) as (keyof typeof REFERENCES)[];
  // Only the Strouhal number needs a length.
  return names
    .filter((name) => isOverTime || name !== 'length')
    .map((name) => {
      const key = `reference_${name}` as const;
      const label = name === 'area' && isPlane ? 'Chord' : REFERENCES[name];
      const assumed = used?.[name];
      return (
        <label key={name} className="analysis-field">
          {label}
          <NumberInput
            label={`Reference ${label.toLowerCase()}`}
            value={String(reference[key] ?? '')}
            placeholder={assumed ? formatNumber(assumed) : ''}
            width={60}
            onCommit={(value) =>
              useAnalysis.setState({ reference: { ...reference, [key]: value ?? undefined } })
            }
          />
        </label>
      );
    });
}

/** The names outlast a reply, so that the list does not empty while the next is awaited. */
function usePartNames(totals: Totals | undefined): string[] {
  const [names, setNames] = useState<string[]>([]);
  if (totals && totals.available_parts !== names) setNames(totals.available_parts);
  return names;
}

export function TotalsTab({ subject }: { subject: Subject }) {
  const description = useCase((state) => state.description);
  const { part, about, reference, fromTime, quantity: chosen } = useAnalysis();
  const { variables, variable, frame } = subject.content;
  const isMode = frame.mode !== undefined;
  const quantities = quantitiesFor(
    description,
    variables.map(({ name }) => name),
    isMode,
  );
  const quantity = quantities.find((each) => each === chosen) ?? quantities[0];
  const isOverTime = useIsOverTime(subject);
  const query = {
    ...subject.run,
    quantity,
    parts: part === null ? undefined : [part],
    ...(quantity === 'integral' && { variable: variable?.name }),
    ...(quantity === 'reaction' && about && { about }),
    ...(quantity === 'lift_drag' && reference),
    ...(isOverTime && { over_time: true, limit: MOST_STEPS, from_time: fromTime ?? undefined }),
  };
  const answer = useAnswer('results_integrate', query, ...timingOf(subject, isOverTime));
  // A refusal lists no parts, though choosing one may be the cure.
  const anySum = { ...subject.run, quantity: 'integral', variable: variable?.name } as const;
  const fallback = useAnswer('results_integrate', answer.error ? anySum : null, {}, 0);
  const partNames = usePartNames(answer.data ?? fallback.data);
  return (
    <>
      <div className="analysis-tools">
        <Choice
          label="Quantity"
          value={quantity}
          options={quantities.map((id) => ({ id, label: QUANTITY_LABELS[id] }))}
          onChange={(id) => useAnalysis.setState({ quantity: id, part: null, column: null })}
        />
        <Choice
          label="Part to sum over"
          value={part ?? ALL_PARTS}
          options={[...new Set([ALL_PARTS, part ?? ALL_PARTS, ...partNames])].map((id) => ({
            id,
            label: id || 'Usual parts',
          }))}
          onChange={(id) => useAnalysis.setState({ part: id || null })}
        />
        <SpanChoice subject={subject} />
        {isOverTime && <FromTimeInput />}
        {quantity === 'reaction' && (
          <PointInput
            label="Moments about"
            value={about ?? [0, 0, 0]}
            onChange={(point) => useAnalysis.setState({ about: point })}
          />
        )}
        {quantity === 'lift_drag' && (
          <ReferenceInputs used={answer.data?.reference} isOverTime={isOverTime} />
        )}
        {answer.data && !isOverTime && (
          <span className="analysis-origin">{describeOrigin(answer.data)}</span>
        )}
      </div>
      <Answered answer={answer}>
        {(totals) =>
          totals.history ? (
            <TotalsHistory
              history={totals.history}
              convention={totals.convention}
              liftFrequency={totals.lift_frequency}
              subject={subject}
            />
          ) : (
            <TotalsTable totals={totals} />
          )
        }
      </Answered>
    </>
  );
}
