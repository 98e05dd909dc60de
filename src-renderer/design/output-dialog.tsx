import type { OutputDeclaration } from '../../src-main/cases/interface/declarations';
import { useProbedPoint } from '../analysis/point-input';
import type { Vector3 } from '../client/types';
import { modelParts } from '../sharing/model-parts';
import { ChoiceField, NumberField, TextField } from '../shell/controls/fields';
import { useFields, VectorField } from '../shell/controls/fields';
import { FormDialog } from '../shell/controls/form-dialog';
import { useCase } from '../stores/case';
import { unitOf } from '../viewer/units';
import { addDeclaration, shortPart, useName } from './declare';
import { outputChoices } from './output-choices';

const WHOLE_MODEL = { id: '', label: 'The whole model' };

interface Draft {
  variable: string;
  part: string;
  point: Vector3;
  exponent: number;
}

function declarationOf(kind: OutputDeclaration['kind'], draft: Draft): OutputDeclaration {
  const { variable, part, point, exponent } = draft;
  if (kind === 'point') return { kind, variable, point };
  if (kind === 'compliance' || kind === 'cl') return { kind };
  if (kind === 'reaction') return { kind, variable, model_part: part };
  if (kind === 'f_surface') return { kind, model_part: part };
  const model_part = part || undefined;
  return kind === 'smooth_max_stress' ? { kind, model_part, exponent } : { kind, model_part };
}

export function OutputDialog() {
  const description = useCase((state) => state.description);
  const picked = useProbedPoint();
  const choices = outputChoices(description);
  const [values, field] = useFields({
    kind: choices.at(0)?.id ?? 'point',
    variable: '',
    part: '',
    point: picked ?? ([NaN, NaN, description?.solver?.domain_size === 2 ? 0 : NaN] as Vector3),
    exponent: 8,
  });
  const { kind } = values;
  const choice = choices.find(({ id }) => id === kind);
  const variables = choice?.variables ?? [];
  const variable = variables.find((each) => each === values.variable) ?? variables.at(0) ?? '';
  const parts = modelParts()
    .filter(({ fullName }) => fullName.includes('.'))
    .map(({ fullName }) => ({ id: fullName, label: shortPart(fullName) }));
  const support = description?.processes.find(({ role }) => role === 'support')?.model_part;
  const likelyPart = choice?.part === 'needed' ? (support ?? parts.at(0)?.id) : '';
  const part = values.part || (likelyPart ?? '');
  const name = useName(variable || kind);

  function add() {
    const key = name.value.trim();
    const declaration = declarationOf(kind, { ...values, variable, part });
    return addDeclaration(key, { outputs: { [key]: declaration } });
  }

  return (
    <FormDialog
      title="Add an output"
      hint="A result to follow, estimate the error of, minimise or limit."
      submitLabel="Add"
      closeLabel="Cancel"
      canSubmit={choice !== undefined}
      onSubmit={add}
    >
      <ChoiceField
        label="Result"
        placeholder="This kind of analysis has none"
        options={choices}
        {...field('kind')}
      />
      {variable && (
        <ChoiceField
          label="Variable"
          options={variables.map((id) => ({ id, label: id }))}
          {...field('variable')}
          value={variable}
        />
      )}
      {choice?.part && (
        <ChoiceField
          label="Part"
          options={choice.part === 'optional' ? [WHOLE_MODEL, ...parts] : parts}
          {...field('part')}
          value={part}
        />
      )}
      {choice?.id === 'point' && (
        <VectorField
          label="Point"
          axes={description?.solver?.domain_size ?? 3}
          unit={unitOf('LENGTH', description)}
          note={picked ? 'From the point picked in the view.' : 'Or first click it in the view.'}
          {...field('point')}
        />
      )}
      {kind === 'smooth_max_stress' && (
        <NumberField
          label="Exponent"
          rule="positive"
          note="From 2 to 100. A higher one comes closer to the peak, and is less smooth."
          {...field('exponent')}
        />
      )}
      <TextField label="Name" {...name} />
    </FormDialog>
  );
}
