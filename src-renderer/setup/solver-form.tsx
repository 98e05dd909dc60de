import { useState } from 'react';
import { call } from '../client/call';
import type { CaseDescription } from '../client/types';
import { useQuery } from '../client/use-query';
import { optionsOf } from '../shell/controls/choice';
import { ChoiceField, NumberField, optionalNumber } from '../shell/controls/fields';
import { closeForm } from '../stores/setup';
import { timeUnitOf } from '../viewer/units';
import { saveChange } from './save-change';
import { SetupPanel } from './setup-panel';
import { factsOf, StageField, targetOf } from './stages';

const ANALYSES = { linear: 'Linear', non_linear: 'Nonlinear' };
const PRESENT = 'present';

/** Only what the person has touched is written. */
interface Changes {
  endTime?: number;
  timeStep?: number;
  analysis?: keyof typeof ANALYSES;
  preset?: string;
}

interface LinearSolverProps {
  present: string | null | undefined;
  value: string | undefined;
  onChange(preset: string | undefined): void;
}

function LinearSolverField({ present, value, onChange }: LinearSolverProps) {
  const { data: presets = {} } = useQuery('list_linear_solver_presets', {});
  const serial = Object.keys(presets).filter((name) => presets[name].parallelism === 'serial');
  return (
    <ChoiceField
      label="Linear solver"
      note={value && String(presets[value].description)}
      options={[
        { id: PRESENT, label: `As it is (${present?.split('.').at(-1) ?? 'default'})` },
        ...serial.map((name) => ({ id: name, label: name })),
      ]}
      value={value ?? PRESENT}
      onChange={(id) => onChange(id === PRESENT ? undefined : id)}
    />
  );
}

export function SolverForm({ description }: { description: CaseDescription }) {
  const [stage, setStage] = useState<string | null>(description.stages.at(0)?.name ?? null);
  const [changes, setChanges] = useState<Changes>({});
  const change = (more: Changes) => setChanges({ ...changes, ...more });
  const { solver, analysis_type: physics } = factsOf(description, stage);
  const unit = timeUnitOf({ ...description, solver });
  const isNonlinear = solver?.nonlinear ?? null;
  const presentAnalysis = isNonlinear ? 'non_linear' : 'linear';

  async function save() {
    const { endTime = NaN, timeStep = NaN, analysis, preset } = changes;
    await saveChange('Changed the solver settings.', async () => {
      await call('project_update_solver', {
        ...targetOf(description, stage),
        end_time: optionalNumber(endTime),
        time_step: optionalNumber(timeStep),
        settings: analysis && { analysis_type: analysis },
        linear_solver_preset: preset,
      });
    });
    closeForm();
  }

  return (
    <SetupPanel
      title="Solver settings"
      submitLabel="Save"
      canSubmit={Object.values(changes).some((value) => value !== undefined)}
      onSubmit={save}
    >
      <StageField
        stages={description.stages}
        value={stage}
        onChange={(chosen) => {
          setStage(chosen);
          setChanges({});
        }}
      />
      <NumberField
        label="End time"
        unit={unit}
        placeholder="As it is"
        value={changes.endTime ?? solver?.end_time ?? NaN}
        onChange={(endTime) => change({ endTime })}
      />
      <NumberField
        label="Time step"
        rule="positive"
        unit={unit}
        placeholder="As it is"
        note={/static/i.test(solver?.solver_type ?? '') && 'In statics, time counts load steps.'}
        value={changes.timeStep ?? solver?.time_step ?? NaN}
        onChange={(timeStep) => change({ timeStep })}
      />
      {(physics === 'structural' || physics === 'thermal') && (
        <ChoiceField
          label="Analysis"
          placeholder="Kratos' default"
          note={
            physics === 'structural'
              ? 'Nonlinear iterates in each step. Large deflections also need elements made for them.'
              : 'Radiation needs Nonlinear.'
          }
          options={optionsOf(ANALYSES)}
          value={changes.analysis ?? (isNonlinear === null ? null : presentAnalysis)}
          onChange={(analysis) => change({ analysis })}
        />
      )}
      {physics !== 'fsi' && (
        <LinearSolverField
          present={solver?.linear_solver}
          value={changes.preset}
          onChange={(preset) => change({ preset })}
        />
      )}
    </SetupPanel>
  );
}
