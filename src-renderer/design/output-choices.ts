// What can be declared as an output, by kind of analysis.
import type { OutputDeclaration } from '../../src-main/cases/interface/declarations';
import type { CaseDescription } from '../client/types';

export interface OutputChoice {
  id: OutputDeclaration['kind'];
  label: string;
  variables?: string[];
  part?: 'needed' | 'optional';
}

function structuralChoices({ solver }: CaseDescription): OutputChoice[] {
  const axes = ['X', 'Y', 'Z'].slice(0, solver?.domain_size ?? 3);
  const turns = axes.length === 2 ? ['Z'] : axes;
  const components = (linear: string, angular: string) => [
    ...axes.map((axis) => `${linear}_${axis}`),
    ...turns.map((axis) => `${angular}_${axis}`),
  ];
  const reactions = components('REACTION', 'REACTION_MOMENT');
  return [
    { id: 'point', label: 'Value at a point', variables: components('DISPLACEMENT', 'ROTATION') },
    { id: 'mass', label: 'Mass', part: 'optional' },
    { id: 'compliance', label: 'Compliance' },
    { id: 'reaction', label: 'Reaction', variables: reactions, part: 'needed' },
    { id: 'smooth_max_stress', label: 'Smooth maximum of stress', part: 'optional' },
    { id: 'f_surface', label: 'Forces on a surface', part: 'needed' },
  ];
}

const THERMAL: OutputChoice[] = [
  { id: 'point', label: 'Value at a point', variables: ['TEMPERATURE'] },
  { id: 'mean_temperature', label: 'Mean temperature', part: 'optional' },
  { id: 'reaction', label: 'Heat flow', variables: ['REACTION_FLUX'], part: 'needed' },
  { id: 'mass', label: 'Mass', part: 'optional' },
];

const POTENTIAL_FLOW: OutputChoice[] = [
  { id: 'cl', label: 'Lift coefficient' },
  { id: 'f_surface', label: 'Forces on a surface', part: 'needed' },
];

export function outputChoices(description: CaseDescription | null): OutputChoice[] {
  if (description?.analysis_type === 'structural') return structuralChoices(description);
  if (description?.analysis_type === 'thermal') return THERMAL;
  return description?.analysis_type === 'potential_flow' ? POTENTIAL_FLOW : [];
}
