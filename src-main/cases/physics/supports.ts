import { activeAxes, AXIS_NAMES } from './assignments';
import { hasRotations } from './element-kinds';
import { setting, unlessSupplied, within, type Finding, type Source } from './field';
import { freeMotions, type FreeMotion } from './free-motion';
import { isForce, STOCK_CONDITION } from './load-readers';
import {
  fixedBits,
  hasStrayPart,
  holdsOverTime,
  pathOf,
  tiesOf,
  type Hold,
  type Model,
} from './model';
import { members, remember } from './mesh-questions';

const listed = (names: string[]) => names.join(', ').replace(/, (?=[^,]*$)/, ' and ');

/** The first process that fixes one of the variables, or else the place for one. */
export function placeOfHolds(model: Model, variables: string[]): Source {
  const first = model.assignments.find(
    ({ variable, fixed }) => variables.includes(variable) && fixed.includes(true),
  );
  const stage = model.at.slice(0, model.at.indexOf('solver_settings'));
  return first ? within(first.process) : { file: model.file, at: [...stage, 'processes'] };
}

function isLoadedAlong(model: Model, axes: number[], holds: Hold[]): boolean {
  const { mesh } = model;
  const held = holds.filter(({ variable }) => variable === 'DISPLACEMENT');
  return model.assignments.filter(isForce).some((load) => {
    const path = pathOf(model, load.part) ?? '';
    const across = activeAxes(load).filter((axis) => axes.includes(axis));
    if (load.variable === 'VOLUME_ACCELERATION') return false;
    return remember(mesh, ['loaded across', path, across, held], () => {
      const bits = fixedBits(mesh, held);
      return members(mesh, path, 'nodes').some((node) =>
        across.some((axis) => !(bits[node] & (1 << axis))),
      );
    });
  });
}

function describeMotion(model: Model, motion: FreeMotion, holds: Hold[], when: string) {
  const { name, translations, rotations, mayBeHeld } = motion;
  const isLinear = model.solver.analysis_type === 'linear';
  if (motion.kind === 'across') {
    const axes = listed(motion.axes.map((axis) => AXIS_NAMES[axis]));
    if (!isLinear && !isLoadedAlong(model, motion.axes, holds)) return undefined;
    return {
      isSure: isLinear && isLoadedAlong(model, motion.axes, holds),
      type: 'NoStiffness',
      message: `Nothing resists motion in ${axes} of ${name}: trusses and membranes have no stiffness across themselves until they are in tension.`,
      hint: `Fix DISPLACEMENT in ${axes} on all its nodes, or use beams or shells to carry a load that way.`,
    };
  }
  if (motion.kind === 'hinge') {
    if (mayBeHeld && !isLinear) return undefined;
    return {
      isSure: !mayBeHeld,
      type: 'Mechanism',
      message: `Nothing keeps ${name} from moving against the rest${when}: it is joined only at nodes, along an edge, or in some directions.`,
      hint: 'Support it, brace it, or join it over a face.',
    };
  }
  const free = [...translations, ...rotations];
  return {
    isSure: translations.length > 0 || !mayBeHeld,
    type: 'RigidBodyMotion',
    message: motion.isUnsupported
      ? `There are no supports on ${name}${when}: rigid-body motion is free.`
      : `The supports of ${name} leave rigid-body motion${when}: ${listed(free)} ${free.length > 1 ? 'are' : 'is'} free.`,
    hint: when
      ? 'Let the supports last to "End". Kratos leaves out the very end of an interval that starts at 0.'
      : 'Fix DISPLACEMENT in more directions or at more nodes, or tie it to a supported body. Otherwise Kratos gives arbitrary displacements without a word.',
  };
}

/** Static equilibrium has one solution only if no body can move without strain. */
export function checkSupports(model: Model): Finding[] {
  const { mesh, dimension, roots } = model;
  if (!/^(static|prebuckling)$/.test(model.solverType) || hasStrayPart(model)) return [];
  const strange = mesh.conditions.find(({ name }) => !STOCK_CONDITION.test(name));
  const isInContact = 'contact_settings' in model.solver;
  const isDriven = model.period === null;
  const unknown =
    model.unknown ?? strange?.name ?? (isInContact ? 'contact' : isDriven ? 'the coupling' : null);
  const variables = ['DISPLACEMENT', 'ROTATION'];
  for (const { holds, when } of holdsOverTime(model, variables)) {
    const question = { root: roots[0], dimension, holds, ties: tiesOf(model) };
    const motions = remember(mesh, ['motions', question], () => freeMotions(mesh, question));
    const findings = motions.flatMap((motion) => {
      const described = describeMotion(model, motion, holds, when);
      if (!described) return [];
      const { isSure, ...words } = described;
      return unlessSupplied(unknown, {
        severity: isSure ? 'error' : 'warning',
        ...words,
        source: placeOfHolds(model, variables),
        model_part: motion.model_part,
        mesh_ids: motion.mesh_ids,
      });
    });
    if (findings.length > 0) return findings;
  }
  return [];
}

export function checkRotationDofs(model: Model): Finding[] {
  const block = model.mesh.elements.find(hasRotations);
  const isListed = String(model.solver.auxiliary_dofs_list).includes('ROTATION');
  if (!block || model.solver.rotation_dofs === true || isListed) return [];
  const source = within(model, 'rotation_dofs');
  return [
    {
      severity: 'error',
      type: 'MissingRotationDofs',
      message: `${block.name} has rotations, but the solver does not add them.`,
      hint: 'Set rotation_dofs to true.',
      source,
      fixes: [setting('Set rotation_dofs to true', source, true)],
    },
  ];
}
