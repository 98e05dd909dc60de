// The values of a case that can become inputs.
import type { InputDeclaration } from '../../src-main/cases/interface/declarations';
import type { CaseDescription } from '../client/types';
import { shortPart } from './declare';

export interface InputChoice {
  label: string;
  name: string;
  /** Gives the unit of its bounds. */
  variable?: string;
  declaration: InputDeclaration;
}

const AXES = ['x', 'y', 'z'] as const;

function materialChoices({ materials }: CaseDescription): InputChoice[] {
  return materials.flatMap(({ model_part, variables }) =>
    Object.keys(variables)
      .filter((variable) => typeof variables[variable] === 'number')
      .map((variable) => ({
        label: `${variable} of ${shortPart(model_part)}`,
        name: materials.length > 1 ? `${variable} ${shortPart(model_part)}` : variable,
        variable,
        declaration: { kind: 'material', variable, model_part },
      })),
  );
}

function conditionChoices({ processes }: CaseDescription): InputChoice[] {
  const loadsFirst = ['load', 'support', 'other'].flatMap((wanted) =>
    processes.filter(({ role }) => role === wanted),
  );
  return loadsFirst.flatMap(({ variable, model_part, parameters: { value, modulus } }) => {
    if (!variable || !model_part) return [];
    const components = Array.isArray(value)
      ? AXES.filter((_, axis) => typeof value[axis] === 'number')
      : [];
    const whole = typeof (modulus ?? value) === 'number' ? [undefined] : [];
    return [...whole, ...components].map((component): InputChoice => {
      const quantity = component ? `${variable} ${component.toUpperCase()}` : variable;
      return {
        label: `${quantity} on ${shortPart(model_part)}`,
        name: `${quantity} ${shortPart(model_part)}`,
        variable,
        declaration: { kind: 'condition', variable, model_part, component },
      };
    });
  });
}

const FREE_STREAM: InputChoice[] = [
  { label: 'Angle of attack, in degrees', name: 'alpha_deg', declaration: { kind: 'alpha_deg' } },
  { label: 'Mach number', name: 'mach', declaration: { kind: 'mach' } },
];

export function inputChoices(description: CaseDescription, parts: string[]): InputChoice[] {
  const shapes = parts
    .filter((part) => part.includes('.'))
    .map((model_part): InputChoice => {
      const part = shortPart(model_part);
      const declaration = { kind: 'x_surface', model_part } as const;
      return { label: `Shape of ${part}`, name: `shape ${part}`, declaration };
    });
  const values =
    description.analysis_type === 'potential_flow'
      ? FREE_STREAM
      : [...materialChoices(description), ...conditionChoices(description)];
  return [...values, ...shapes];
}
