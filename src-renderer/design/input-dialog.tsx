import { modelParts } from '../sharing/model-parts';
import { ChoiceField, NumberField, optionalNumber } from '../shell/controls/fields';
import { TextField, useFields } from '../shell/controls/fields';
import { FormDialog } from '../shell/controls/form-dialog';
import { useCase } from '../stores/case';
import { unitOf } from '../viewer/units';
import { addDeclaration, useName } from './declare';
import { inputChoices } from './input-choices';

export function InputDialog() {
  const description = useCase((state) => state.description);
  const parts = modelParts().map(({ fullName }) => fullName);
  const choices = description ? inputChoices(description, parts) : [];
  const [{ index, min, max }, field] = useFields({ index: 0, min: NaN, max: NaN });
  const choice = choices.at(index);
  const name = useName(choice?.name ?? '');
  const isShape = choice?.declaration.kind === 'x_surface';
  const bound = { placeholder: 'Automatic', unit: unitOf(choice?.variable ?? '', description) };

  async function add() {
    if (!choice) return;
    const bounds = isShape ? {} : { min: optionalNumber(min), max: optionalNumber(max) };
    const key = name.value.trim();
    await addDeclaration(key, { inputs: { [key]: { ...choice.declaration, ...bounds } } });
  }

  return (
    <FormDialog
      title="Add an input"
      hint="A value of the case to slide, differentiate by, or optimise."
      submitLabel="Add"
      closeLabel="Cancel"
      canSubmit={choice !== undefined}
      onSubmit={add}
    >
      <ChoiceField
        label="Value"
        placeholder="The case has none"
        options={choices.map(({ label }, id) => ({ id, label }))}
        {...field('index')}
      />
      <TextField label="Name" {...name} />
      {!isShape && <NumberField label="Least" {...bound} {...field('min')} />}
      {!isShape && <NumberField label="Greatest" {...bound} {...field('max')} />}
    </FormDialog>
  );
}
