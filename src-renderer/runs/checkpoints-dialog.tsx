import { call } from '../client/call';
import { joinPath } from '../client/paths';
import type { CaseDescription } from '../client/types';
import { saveChange } from '../setup/save-change';
import { Button } from '../shell/controls/button';
import { optionsOf } from '../shell/controls/choice';
import { ChoiceField, NumberField, optionalNumber, useFields } from '../shell/controls/fields';
import { FormDialog } from '../shell/controls/form-dialog';
import { useCase } from '../stores/case';
import { closeDialog } from '../stores/layout';
import { timeUnitOf } from '../viewer/units';

const MODULE = 'save_restart_process';
const CONTROLS = { step: 'Steps', time: 'Simulated time' };
const USUAL = { restart_control_type: 'step', restart_save_frequency: 10, max_files_to_keep: 3 };

function CheckpointsForm({ description }: { description: CaseDescription }) {
  const { case_dir, parameters_file, processes } = description;
  const existing = processes.find(({ python_module }) => python_module.endsWith(MODULE));
  const present = existing?.parameters ?? USUAL;
  const kept = Number(present.max_files_to_keep);
  const control: keyof typeof CONTROLS = present.restart_control_type === 'step' ? 'step' : 'time';
  const [values, field] = useFields({
    control,
    frequency: Number(present.restart_save_frequency),
    kept: kept > 0 ? kept : NaN,
  });
  const isBySteps = values.control === 'step';

  async function save() {
    await saveChange('Runs now save checkpoints.', async () => {
      await call('configure_checkpoints', {
        case_dir,
        parameters_file,
        frequency: values.frequency,
        control_type: values.control,
        max_files_to_keep: optionalNumber(values.kept),
      });
    });
    closeDialog();
  }

  async function turnOff() {
    await saveChange('Runs no longer save checkpoints.', async () => {
      await call('project_remove_process', {
        parameters_file: joinPath(case_dir, parameters_file),
        python_module: existing?.python_module,
      });
    });
    closeDialog();
  }

  return (
    <FormDialog
      title="Checkpoints"
      width={460}
      hint="A run that was stopped, or should go further, can resume from a checkpoint."
      submitLabel="Save"
      onSubmit={save}
      actions={(perform) => existing && <Button onPress={() => perform(turnOff)}>Turn off</Button>}
    >
      <ChoiceField label="Count by" options={optionsOf(CONTROLS)} {...field('control')} />
      <NumberField
        label="Save every"
        rule={isBySteps ? 'count' : 'positive'}
        unit={isBySteps ? 'steps' : timeUnitOf(description)}
        {...field('frequency')}
      />
      <NumberField label="Keep the last" rule="count" placeholder="All" {...field('kept')} />
    </FormDialog>
  );
}

export function CheckpointsDialog() {
  const description = useCase((state) => state.description);
  return description && <CheckpointsForm description={description} />;
}
