import { useState } from 'react';
import { call } from '../client/call';
import type { CaseCondition, CaseDescription } from '../client/types';
import { Checkbox, ChoiceField, NumberField, useFields } from '../shell/controls/fields';
import { closeForm, presentIdOf } from '../stores/setup';
import { argumentsOf, draftOf } from './condition-draft';
import { KIND_FORMS, type FormKind } from './condition-kinds';
import { AXES, AxesField, DirectionField } from './direction-field';
import { usePlace } from './place';
import { PlaceField } from './place-field';
import { QuantityField } from './quantity-field';
import { saveChange } from './save-change';
import { SetupPanel } from './setup-panel';
import { factsOf, StageField, targetOf } from './stages';
import { UnitsQuestion } from './units-question';

interface ConditionFormProps {
  description: CaseDescription;
  kind: FormKind;
  edited?: CaseCondition;
}

/** A plane model moves along x and y, and turns about z. */
function axesFor(kind: FormKind, isPlane: boolean) {
  if (!isPlane) return AXES;
  return kind === 'moment' || kind === 'fix_rotation' ? AXES.slice(2) : AXES.slice(0, 2);
}

export function ConditionForm({ description, kind, edited }: ConditionFormProps) {
  const form = KIND_FORMS[kind];
  const stages = description.stages.filter((each) => each.analysis_type === form.physics);
  const [stage, setStage] = useState(
    edited?.stage ?? (stages.length === 1 ? stages[0].name : null),
  );
  const isPlane = factsOf(description, stage).solver?.domain_size === 2;
  const axes = axesFor(kind, isPlane);
  const { vector } = form;
  const amount = (isPlane && form.planeAmount) || form.amount;
  const [draft, field] = useFields(draftOf(kind, edited?.arguments ?? {}, axes));
  const wholeModel = form.isOnBody ? description.meshes.at(0)?.model_part : null;
  const place = usePlace(form.partName, edited?.model_part ?? wholeModel ?? null);

  async function save() {
    const given = { ...targetOf(description, stage), ...argumentsOf(kind, draft, amount), kind };
    await saveChange(`${edited ? 'Changed' : 'Added'}: ${form.title}.`, async () => {
      const replace = edited && (await presentIdOf(edited, description));
      const { part, warnings } = await place.resolve();
      const reply = await call('add_boundary_condition', { ...given, model_part: part, replace });
      return { notes: reply.notes, warnings: [...warnings, ...reply.warnings] };
    });
    closeForm();
  }

  return (
    <SetupPanel
      title={form.title}
      hint={form.hint}
      submitLabel={edited ? 'Save' : 'Add'}
      onSubmit={save}
    >
      {(amount ?? vector) && (
        <UnitsQuestion
          description={description}
          takesTemperature={form.hasAmbient ?? amount?.dimension === 'temperature'}
        />
      )}
      {!edited && <StageField stages={stages} value={stage} onChange={setStage} />}
      <PlaceField place={place} />
      {kind === 'tie' && (
        <ChoiceField
          label="Moves with"
          options={[{ id: '', label: 'Itself, as one' }, ...place.parts]}
          {...field('to')}
        />
      )}
      {amount && (
        <QuantityField
          label={amount.label}
          dimension={amount.dimension}
          placeholder={`e.g. ${amount.example}`}
          {...field('amount')}
        />
      )}
      {form.direction && (
        <DirectionField label={form.direction} axes={axes} {...field('direction')} />
      )}
      {vector &&
        axes.map((axis, index) => (
          <QuantityField
            key={axis}
            label={`${vector.label} ${axis.toUpperCase()}`}
            dimension={vector.dimension}
            placeholder={vector.example}
            value={draft.vector[index]}
            onChange={(text) => field('vector').onChange(draft.vector.with(index, text))}
          />
        ))}
      {form.components && (
        <AxesField label={form.components} axes={axes} {...field('components')} />
      )}
      {form.hasAmbient && (
        <QuantityField
          label="Ambient"
          dimension="temperature"
          placeholder="e.g. 20 degC"
          {...field('ambient')}
        />
      )}
      {(amount ?? vector) && kind !== 'initial_temperature' && (
        <Checkbox label="Only for a time" {...field('isTimed')} />
      )}
      {draft.isTimed && (
        <>
          <NumberField label="From" {...field('start')} />
          <NumberField label="Until" placeholder="The end" {...field('end')} />
        </>
      )}
    </SetupPanel>
  );
}
