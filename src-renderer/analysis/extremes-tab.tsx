import { useState } from 'react';
import type { Output } from '../client/types';
import { headingOf } from '../plots/curve-plot';
import { modelParts } from '../sharing/model-parts';
import { Choice } from '../shell/controls/choice';
import { useCase } from '../stores/case';
import { goToStep } from '../stores/timeline';
import { attempt } from '../stores/toasts';
import { useView } from '../stores/view';
import { unitOf } from '../viewer/units';
import { Answered, describeOrigin } from './answered';
import { NumberTable } from './number-table';
import { centerOn } from './places';
import { formatPoint } from './point-input';
import { titleOf, type FieldTabProps } from './shown-field';
import { SpanChoice, useIsOverTime } from './span-choice';
import { timingOf, type Subject } from './subject';
import { useAnswer } from './use-answer';

type Extremes = Output<'results_extremes'>;
type Extreme = NonNullable<Extremes['max']>;

/** No part can have an empty name. */
const WHOLE_MODEL = '';

function describeEntity({ node_id, element_id, condition_id }: Extreme): string {
  if (node_id !== undefined) return `Node ${node_id}`;
  if (element_id !== undefined) return `Element ${element_id}`;
  return condition_id === undefined ? '' : `Condition ${condition_id}`;
}

function visit(subject: Subject, extreme: Extreme, isOverTime: boolean) {
  const { node_id, node_index, element_id, coordinates, step } = extreme;
  const { content } = subject;
  const piece = content.pieces.indexOf(subject.piece);
  const kind = element_id === undefined ? 'node' : 'element';
  const id = node_id ?? element_id;
  if ((id ?? node_index) !== undefined) {
    useView.setState({ probe: { kind, id, index: node_index, piece }, livePick: kind });
  }
  const changesStep = isOverTime && step !== undefined && content.source.kind === 'run';
  if (changesStep) goToStep(step, content.frame.stage);
  attempt(centerOn(changesStep ? { ...subject, moment: { step } } : subject, coordinates));
}

export function ExtremesTab({ subject, field }: FieldTabProps) {
  const [chosen, setChosen] = useState(WHOLE_MODEL);
  const lengthUnit = useCase((state) => unitOf('LENGTH', state.description));
  const isOverTime = useIsOverTime(subject);
  const root = subject.piece.modelPart?.split('.')[0];
  const parts = modelParts()
    .map(({ fullName }) => fullName)
    .filter((name) => name.startsWith(`${root}.`));
  const part = parts.includes(chosen) ? chosen : WHOLE_MODEL;
  const query = {
    ...subject.run,
    variable: field.name,
    association: field.variable.association,
    parts: part ? [part] : undefined,
    all_steps: isOverTime,
  };
  const answer = useAnswer('results_extremes', query, ...timingOf(subject, isOverTime));

  function rowsOf(reply: Extremes) {
    const { max, min } = reply.parts.at(0) ?? reply;
    return Object.entries({ Maximum: max, Minimum: min }).map(([label, extreme]) => {
      if (!extreme) return { label, cells: ['none'] };
      const { value, coordinates, step, time, mode } = extreme;
      const when = describeOrigin({
        file: subject.piece.path,
        stage: subject.run.stage,
        step,
        time,
        mode,
      });
      return {
        label,
        cells: [field.unit.convert(value), describeEntity(extreme), formatPoint(coordinates), when],
        onPress: () => visit(subject, extreme, isOverTime),
      };
    });
  }

  const headings = [
    titleOf(field),
    headingOf('Value', field.unit.label),
    'At',
    headingOf('Position', lengthUnit),
    'When',
  ];
  return (
    <>
      <div className="analysis-tools">
        <Choice
          label="Part to search"
          value={part}
          options={[WHOLE_MODEL, ...parts].map((id) => ({ id, label: id || 'Whole model' }))}
          onChange={setChosen}
        />
        <SpanChoice subject={subject} />
      </div>
      <Answered answer={answer}>
        {(reply) => (
          <div className="fill scroll">
            <NumberTable label="Extremes" headings={headings} rows={rowsOf(reply)} />
            <p className="table-note">
              Of the field in the view, its inside included. A click on a row goes there.
            </p>
          </div>
        )}
      </Answered>
    </>
  );
}
