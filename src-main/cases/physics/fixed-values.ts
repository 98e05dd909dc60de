// Whether what a process fixes is the solver's to fix, and stays so.
import { AXES, nameOf, type Assignment } from './assignments';
import { unlessSupplied, within, type Finding, type Physics } from './field';
import { memberMask, members, remember } from './mesh-questions';
import { pathOf, type Model } from './model';

const FOREIGN_UNKNOWNS: Record<Physics, string[]> = {
  structural: ['TEMPERATURE'],
  thermal: ['DISPLACEMENT', 'ROTATION'],
  fluid: ['TEMPERATURE', 'DISPLACEMENT', 'ROTATION'],
};

function foreignConditions(model: Model): Finding[] {
  const { physics, solver, solverType } = model;
  if (!physics || model.isCoupled) return [];
  const foreign = [...FOREIGN_UNKNOWNS[physics], ...(solverType === 'static' ? ['VELOCITY'] : [])];
  // The solver's settings can add unknowns.
  const added = JSON.stringify([solver.auxiliary_dofs_list, solver.convection_diffusion_variables]);
  const supports = model.assignments
    .filter(({ variable, fixed }) => fixed.includes(true) && foreign.includes(variable))
    .filter(({ variable }) => !added.includes(`"${variable}`))
    .map((one) => ({
      process: one.process,
      message: `${nameOf(one)} cannot be fixed: this ${physics} solver does not solve for it.`,
      hint: 'Remove the process, or set "constrained" to false if it only gives a value.',
    }));
  const faces = model.processes
    .filter(({ module }) => module === 'apply_thermal_face_process' && physics !== 'thermal')
    .map((process) => ({
      process,
      message: `A ${physics} solver has no convection or radiation on ${process.parameters.model_part_name}.`,
      hint: 'Remove the process, or solve for the temperature too, as thermo_mechanical does.',
    }));
  return [...supports, ...faces].map(({ process, ...texts }) =>
    unlessSupplied(model.unknown, {
      severity: 'error',
      type: 'WrongPhysics',
      ...texts,
      source: within(process),
    }),
  );
}

function undoes(model: Model, later: Assignment, earlier: Assignment): boolean {
  const listOf = ({ process }: Assignment) => process.at.slice(0, -1).join();
  // A zero that gives way is a support that was released on purpose; a formula may be equal.
  const isLost = (axis: number) =>
    earlier.fixed[axis] &&
    later.fixed[axis] &&
    earlier.values[axis] !== 0 &&
    !Number.isNaN(later.values[axis]) &&
    later.values[axis] !== earlier.values[axis];
  const competes =
    later.variable === earlier.variable &&
    AXES.some(isLost) &&
    listOf(later) === listOf(earlier) &&
    later.interval[0] <= earlier.interval[0] &&
    later.interval[1] >= earlier.interval[1];
  if (!competes) return false;
  const [path, other] = [pathOf(model, earlier.part), pathOf(model, later.part)];
  if (path === undefined || other === undefined) return false;
  return remember(model.mesh, ['nodes within', path, other], () => {
    const isOther = memberMask(model.mesh, [other], 'nodes');
    const nodes = members(model.mesh, path, 'nodes');
    return nodes.length > 0 && nodes.every((node) => isOther[node]);
  });
}

function replacedValues(model: Model): Finding[] {
  return model.assignments.flatMap((earlier, index): Finding[] => {
    const later = model.assignments.slice(index + 1).find((one) => undoes(model, one, earlier));
    if (!later) return [];
    return [
      {
        severity: 'warning',
        type: 'ReplacedSupport',
        message: `The value of ${nameOf(earlier)} never acts: a later process on ${later.part} fixes another.`,
        hint: 'Remove one of the two, or let each fix other components.',
        source: within(earlier.process),
        model_part: earlier.part,
      },
    ];
  });
}

export function checkFixedValues(model: Model): Finding[] {
  return [...foreignConditions(model), ...replacedValues(model)];
}
