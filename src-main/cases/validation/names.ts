// Elements, conditions, laws, variables and linear solvers that the build lacks.
import type { Component, Components } from '../../kratos/catalog/types';
import { nearestName } from '../../platform/suggest';
import type { Fix, Problem } from '../schema';
import { installFix, wheelHint } from './install-fix';
import type { Scope } from './scope';
import type { Spot } from './spot';

type Kind = keyof Components;

const KINDS: Record<Kind, { type: string; noun: string; listedBy: string }> = {
  elements: { type: 'UnknownElement', noun: 'element', listedBy: 'kratos_list_elements' },
  conditions: { type: 'UnknownCondition', noun: 'condition', listedBy: 'kratos_list_conditions' },
  laws: { type: 'UnknownLaw', noun: 'constitutive law', listedBy: 'kratos_list_constitutive_laws' },
  variables: { type: 'UnknownVariable', noun: 'variable', listedBy: 'kratos_list_variables' },
  linear_solvers: {
    type: 'UnknownLinearSolver',
    noun: 'linear solver',
    listedBy: 'list_linear_solver_presets',
  },
};

const NEEDS_MKL_OR_SUITESPARSE = /^(pardiso|super_?lu|umfpack|cholmod|spqr|mumps|pastix)/i;

/** Kratos drops what stands before the last dot, as in LinearSolversApplication.sparse_lu. */
export const shortName = (name: string) => name.slice(name.lastIndexOf('.') + 1);

function ownComponents({ catalog, inspected, installed }: Scope) {
  const needed = inspected.requiredApplications.filter((name) => installed.includes(name));
  return catalog.components(needed);
}

/** Applications import one another, so a name from any installed one is given the benefit. */
async function isRegistered(scope: Scope, kind: Kind, name: string, isStem: boolean) {
  const isIn = ({ [kind]: known }: Components) =>
    known.has(name) ||
    (isStem && [...known.keys()].some((full) => full.replace(/\dD\d+N$/, '') === name));
  return isIn(await ownComponents(scope)) || isIn(await scope.catalog.components());
}

export async function variableType(scope: Scope, name: string): Promise<string | undefined> {
  return (await ownComponents(scope)).variables.get(shortName(name))?.type;
}

function replacementFor(kind: Kind, name: string, known: Map<string, Component>, isStem: boolean) {
  if (kind === 'linear_solvers' && NEEDS_MKL_OR_SUITESPARSE.test(name)) return 'sparse_lu';
  const wantsStem = isStem && !/\dD\d+N$/.test(name);
  const names = [...known.keys()].map((full) => (wantsStem ? full.replace(/\dD\d+N$/, '') : full));
  return nearestName(name, names);
}

export interface UnknownName extends Pick<Problem, 'type' | 'message' | 'hint'> {
  /** As it would be written. */
  nearest?: string;
  install?: Fix;
}

/** `isStem`: the solver may append the dimension and node count, as in 2D3N. */
export async function explainUnknown(
  scope: Scope,
  kind: Kind,
  written: string,
  isStem = false,
): Promise<UnknownName | undefined> {
  const name = shortName(written);
  if (await isRegistered(scope, kind, name, isStem)) return undefined;
  const { type, noun, listedBy } = KINDS[kind];
  const message = `The ${noun} ${name} is not in this build of Kratos.`;
  const wheel = scope.catalog.wheelWith(kind, name);
  if (wheel && !scope.installed.includes(wheel)) {
    return { type, message, hint: wheelHint(wheel), install: installFix([wheel]) };
  }
  const known: Map<string, Component> = (await ownComponents(scope))[kind];
  const found = replacementFor(kind, name, known, isStem);
  if (!found) return { type, message, hint: `See ${listedBy} for those that it has.` };
  const application = kind === 'linear_solvers' && known.get(found)?.application;
  const nearest = application && application !== 'Core' ? `${application}.${found}` : found;
  return { type, message, hint: `Did you mean ${nearest}?`, nearest };
}

export async function checkName(scope: Scope, kind: Kind, spot: Spot, isStem = false) {
  const unknown = spot.text && (await explainUnknown(scope, kind, spot.text, isStem));
  if (!unknown) return [];
  const { type, message, hint, nearest, install } = unknown;
  return [spot.problem('error', type, message, hint, nearest ? spot.setTo(nearest) : install)];
}

const VARIABLE_KEY = new RegExp(
  `^(${[
    'variable_name|(input|output)_variable|(check|output|gauss_points_check)_variables',
    'auxiliary_(variables|dofs|reaction)_list|(nodal|element|condition)_\\w*data_(value_)?variables',
    'gauss_point_variables_\\w+|nodal_(nonhistorical_)?results|gauss_point_results',
  ].join('|')})$`,
);
// Output leaves out what it does not know, so only a likely slip is worth stopping the run.
const SKIPPED_BY_OUTPUT = /data_(value_)?variables$|^gauss_point_variables/;

/** The variables, elements and conditions that settings name, at any depth. */
export async function checkNamesIn(scope: Scope, root: Spot): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const member of root.descendants) {
    const { key } = member;
    if (VARIABLE_KEY.test(key) || member.parent.key === 'convection_diffusion_variables') {
      for (const { spot } of member.names) {
        for (const problem of await checkName(scope, 'variables', spot)) {
          const isHarmless = SKIPPED_BY_OUTPUT.test(key) && !problem.fixes;
          problems.push(isHarmless ? { ...problem, severity: 'warning' } : problem);
        }
      }
    } else if (/^(element|condition)_name$/.test(key) && /^\w+$/.test(member.text ?? '')) {
      const kind = key === 'element_name' ? 'elements' : 'conditions';
      problems.push(...(await checkName(scope, kind, member, true)));
    }
  }
  return problems;
}
