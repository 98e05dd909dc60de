import type { CaseDescription } from '../client/types';
import { ChoiceField } from '../shell/controls/fields';
import { formError } from '../shell/controls/form-dialog';
import { parametersPathOf } from '../stores/setup';

/** Where a change goes. In a multi-stage case, the person must have chosen the stage. */
export function targetOf(description: CaseDescription, stage: string | null) {
  if (description.stages.length > 0 && stage === null) throw formError('Choose the stage.');
  return { parameters_file: parametersPathOf(description), stage };
}

/** The physics and solver of a stage, or of the case. */
export function factsOf(description: CaseDescription, stage: string | null) {
  return description.stages.find(({ name }) => name === stage) ?? description;
}

interface StageFieldProps {
  stages: CaseDescription['stages'];
  value: string | null;
  onChange(stage: string): void;
}

export function StageField({ stages, ...choice }: StageFieldProps) {
  if (stages.length === 0) return null;
  const options = stages.map(({ name }) => ({ id: name, label: name }));
  return <ChoiceField label="Stage" placeholder="Choose…" options={options} {...choice} />;
}
