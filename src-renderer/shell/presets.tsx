import { Activity, Box, Building2, Flame, Layers, Link2, Plane, Spline } from 'lucide-react';
import { Thermometer, Triangle, Waves, type LucideIcon } from 'lucide-react';
import { useState } from 'react';
import type { Output } from '../client/types';
import { useQuery } from '../client/use-query';
import { createCase } from '../stores/case-actions';
import { useExamples } from '../stores/examples';
import { attempt } from '../stores/toasts';
import { useWorkbench } from '../stores/workbench';
import { Notice } from './controls/feedback';
import { formatCount } from './format';

type Preset = Output<'list_presets'>['presets'][number];

const COUPLED = 'Stages and coupling';
const GROUPS: Record<string, string> = {
  structural: 'Structures',
  thermal: 'Heat',
  fluid: 'Flow',
  potential_flow: 'Flow',
};

/** By the template's name; the first that fits. */
const ICONS: [RegExp, LucideIcon][] = [
  [/modal|dynamic/, Activity],
  [/shell/, Layers],
  [/beam/, Building2],
  [/truss/, Triangle],
  [/nonlinear|buckling/, Spline],
  [/thermal_stress|thermo/, Flame],
  [/thermal/, Thermometer],
  [/potential/, Plane],
  [/fluid/, Waves],
  [/structural/, Box],
];

function groupOf({ physics, template }: Preset): string {
  return (template && GROUPS[physics]) || COUPLED;
}

function PresetCard({ preset, onCreate }: { preset: Preset; onCreate?(): void }) {
  const { title, description, template, size, required_applications } = preset;
  const kratos = useWorkbench((state) => state.kratos);
  const missing = required_applications
    .filter((name) => kratos?.state === 'ready' && !kratos.applications.includes(name))
    .map((name) => name.replace(/Application$/, ''));
  const Icon = ICONS.find(([pattern]) => pattern.test(template ?? ''))?.[1] ?? Link2;
  const facts = [
    formatCount(size.dofs, 'DOF'),
    size.seconds < 1 ? 'under a second' : `about ${Math.round(size.seconds)} s`,
    missing.length > 0 && `needs ${missing.join(', ')}`,
  ];
  return (
    <button className="example" disabled={!onCreate} onClick={onCreate}>
      <Icon size={18} aria-hidden />
      <strong>{title}</strong>
      <span>{description}</span>
      <span className="example-size numeric">{facts.filter(Boolean).join(' · ')}</span>
    </button>
  );
}

export function Presets() {
  const { data, error } = useQuery('list_presets', {});
  const [isCreating, setCreating] = useState(false);

  function create({ name, reference }: Preset) {
    setCreating(true);
    const remember = (folder: string) => useExamples.setState({ [folder]: reference });
    attempt(
      createCase({ preset: name })
        .then(remember)
        .finally(() => setCreating(false)),
    );
  }

  const groups = [...new Set([...Object.values(GROUPS), COUPLED])]
    .map((name) => ({ name, presets: data?.presets.filter((one) => groupOf(one) === name) ?? [] }))
    .filter(({ presets }) => presets.length > 0);
  return (
    <section aria-label="Examples">
      <h2>Start from an example</h2>
      {error && <Notice tone="error" title={error.message} hint={error.hint} />}
      {groups.map(({ name, presets }) => (
        <div key={name} role="group" aria-label={name}>
          <h3>{name}</h3>
          <div className="examples">
            {presets.map((preset) => (
              <PresetCard
                key={preset.name}
                preset={preset}
                onCreate={isCreating ? undefined : () => create(preset)}
              />
            ))}
          </div>
        </div>
      ))}
    </section>
  );
}
