import { useState } from 'react';
import { describeError } from '../client/call';
import type { Variable } from '../client/types';
import { modelParts } from '../sharing/model-parts';
import { Button } from '../shell/controls/button';
import { Choice } from '../shell/controls/choice';
import { Notice } from '../shell/controls/feedback';
import { isNumber } from '../shell/controls/number-input';
import { Segments } from '../shell/controls/segments';
import { Modal } from '../shell/dialogs/modal';
import { selectResults, useContent } from '../stores/content';
import { closeDialog } from '../stores/layout';
import { addWatch } from '../stores/session-actions';
import { useView } from '../stores/view';
import { isVector, variableLabel } from '../viewer/fields';
import './add-watch.css';

type Measure = 'point' | 'reaction_sum' | 'max' | 'min';

const MEASURES: { id: Measure; label: string }[] = [
  { id: 'point', label: 'At a node' },
  { id: 'reaction_sum', label: 'Reaction sum' },
  { id: 'max', label: 'Maximum' },
  { id: 'min', label: 'Minimum' },
];

function quantitiesFor(measure: Measure, variables: Variable[]) {
  const fitting = variables
    .filter((variable) => variable.components === 1 || isVector(variable))
    .filter(({ association }) => association === 'point' || measure === 'max' || measure === 'min')
    .filter(({ name }) => measure !== 'reaction_sum' || name.startsWith('REACTION'));
  return fitting.flatMap((variable) => {
    const { name, association } = variable;
    const suffixes = isVector(variable) ? variable.component_names.map((axis) => `_${axis}`) : [];
    return ['', ...suffixes].map((suffix) => {
      const label = variableLabel({ ...variable, name: name + suffix });
      const isLength = suffix === '' && isVector(variable);
      return {
        id: label,
        label: isLength ? `${label} (magnitude)` : label,
        name: name + suffix,
        association,
      };
    });
  });
}

/** Keeps what is typed, so that a mistyped limit blocks the watch rather than vanishing from it. */
function NumberField(props: {
  label: string;
  text: string;
  hint?: string;
  onChange(text: string): void;
}) {
  const { label, text, hint, onChange } = props;
  return (
    <label>
      {label}
      <input
        className="input numeric"
        value={text}
        placeholder={hint}
        aria-invalid={text !== '' && !isNumber(text)}
        onChange={(event) => onChange(event.target.value.trim())}
      />
    </label>
  );
}

const toLimit = (text: string) => (text === '' ? undefined : Number(text));

export function AddWatchDialog() {
  const variables = useContent((state) => selectResults(state)?.variables) ?? [];
  const probe = useView((view) => view.probe);
  const parts = modelParts().map(({ fullName }) => ({ id: fullName, label: fullName }));
  const [measure, setMeasure] = useState<Measure>('point');
  const [quantityId, setQuantityId] = useState('');
  const [part, setPart] = useState(parts.at(0)?.id);
  const [node, setNode] = useState(probe?.kind === 'node' ? String(probe.id ?? '') : '');
  const [above, setAbove] = useState('');
  const [below, setBelow] = useState('');
  const [error, setError] = useState<string | null>(null);
  const quantities = quantitiesFor(measure, variables);
  const quantity = quantities.find(({ id }) => id === quantityId) ?? quantities.at(0);
  const hasLimits = [above, below].every((text) => text === '' || isNumber(text));
  const isComplete = quantity && hasLimits && (measure !== 'point' || isNumber(node));

  function add() {
    const isExtreme = measure === 'max' || measure === 'min';
    addWatch({
      ...(isExtreme ? { kind: 'extreme', extreme: measure } : { kind: measure }),
      variable: quantity?.name,
      location: quantity?.association === 'cell' ? 'elements' : 'nodes',
      model_part: part,
      node_id: measure === 'point' ? Number(node) : undefined,
      stop_when: above || below ? { above: toLimit(above), below: toLimit(below) } : undefined,
    }).then(closeDialog, (failure) => setError(describeError(failure).message));
  }

  return (
    <Modal title="Add a watch" width={440} onClose={closeDialog}>
      <p className="soft">It is recorded and plotted from the next step on.</p>
      <Segments label="Measure" value={measure} options={MEASURES} onChange={setMeasure} />
      <div className="watch-form">
        <div>
          Variable
          <Choice
            label="Variable"
            placeholder="None"
            value={quantity?.id ?? null}
            options={quantities}
            onChange={setQuantityId}
          />
        </div>
        <div>
          Part
          <Choice label="Part" value={part ?? null} options={parts} onChange={setPart} />
        </div>
        {measure === 'point' && <NumberField label="Node" text={node} onChange={setNode} />}
        <NumberField label="Stop above" hint="Never" text={above} onChange={setAbove} />
        <NumberField label="Stop below" hint="Never" text={below} onChange={setBelow} />
      </div>
      {error && <Notice tone="error" title={error} />}
      <footer>
        <Button variant="primary" isDisabled={!isComplete} onPress={add}>
          Add
        </Button>
      </footer>
    </Modal>
  );
}
