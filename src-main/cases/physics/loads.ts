import { activeAxes, nameOf, type Assignment } from './assignments';
import { parameterOf, setting, unlessSupplied, within, type Finding } from './field';
import { isForce, LOADS } from './load-readers';
import { ignored, misdirectedPressure, unreadLoad, type Fault } from './load-targets';
import { hasMaterialValue, lacksMass } from './materials';
import { memberMask, members, remember, tally } from './mesh-questions';
import { fixedBits, holdsOverTime, pathOf, type Model } from './model';
import { pressureStiffness } from './pressure-stiffness';
import { everActs } from './steps';
import { placeOfHolds } from './supports';

const IN_VOLUME = /^(VOLUME_ACCELERATION|BODY_FORCE|HEAT_FLUX)$/;

type Check = (model: Model, load: Assignment, path: string) => Fault | undefined;

const ofOtherPhysics: Check = ({ physics, isCoupled }, load) => {
  if (!physics || isCoupled || LOADS[physics].includes(load.variable)) return undefined;
  return ignored(
    load,
    `a ${physics} solver does not read it`,
    `It reads ${LOADS[physics].join(', ')}.`,
  );
};

const fixedLoad: Check = (_, load) => {
  // The upgrade rules mend self weight.
  if (!load.fixed.includes(true) || load.variable === 'VOLUME_ACCELERATION') return undefined;
  const source = parameterOf(load.process, 'constrained');
  return {
    severity: 'error',
    type: 'FixedLoad',
    message: `The process would fix ${nameOf(load)}, which is no unknown, and Kratos would stop.`,
    hint: 'Set constrained to false.',
    source,
    fixes: [setting('Set constrained to false', source, false)],
  };
};

const outOfPlane: Check = ({ dimension }, load) => {
  const axes = activeAxes(load);
  const lost = axes.filter((axis) =>
    isForce(load) ? axis === 2 : load.variable === 'POINT_MOMENT' && axis < 2,
  );
  if (dimension !== 2 || lost.length === 0) return undefined;
  const hint = 'Forces in 2D lie along x and y, and moments about z.';
  if (lost.length === axes.length)
    return ignored(load, 'it acts out of the plane of a 2D case', hint);
  const message = `The case is 2D, so the share of ${nameOf(load)} that is out of plane would be ignored.`;
  return { severity: 'warning', type: 'IgnoredLoad', message, hint };
};

const outOfTime: Check = (model, load) => {
  const { times } = model;
  if (!times || everActs(load.interval, times)) return undefined;
  const [first, last] = [times[1], times[times.length - 1]].map((time) =>
    Number(time.toPrecision(6)),
  );
  const hint = `The steps run from t = ${first} to ${last}. Change the interval, time_step or end_time.`;
  // A run cut short of its later loads is common, and its answer is right.
  const isAlone = !model.isCoupled && !model.assignments.some((other) => drives(model, other));
  return {
    ...ignored(load, 'no step falls in its interval', hint),
    severity: isAlone ? 'error' : 'warning',
    source: parameterOf(load.process, 'interval'),
  };
};

const weightless: Check = (model, load, path) => {
  const part = load.variable === 'VOLUME_ACCELERATION' ? lacksMass(model, path) : undefined;
  if (!part) return undefined;
  const fault = ignored(
    load,
    `${part.name} has no DENSITY above zero`,
    'Give its material a DENSITY.',
  );
  return { ...fault, severity: part.isAll ? 'error' : 'warning' };
};

const onSupports: Check = (model, load, path) => {
  const { mesh } = model;
  const isHeat = load.variable.endsWith('HEAT_FLUX');
  if (!isHeat && (!isForce(load) || model.physics !== 'structural')) return undefined;
  const axes = activeAxes(load).filter((axis) => axis < model.dimension);
  const isHeld = holdsOverTime(model, [isHeat ? 'TEMPERATURE' : 'DISPLACEMENT']).every(
    ({ holds }) =>
      remember(mesh, ['all fixed', path, axes, holds], () => {
        const bits = fixedBits(mesh, holds);
        const nodes = members(mesh, path, 'nodes');
        return (
          nodes.length > 0 && nodes.every((node) => axes.every((axis) => bits[node] & (1 << axis)))
        );
      }),
  );
  if (!isHeld) return undefined;
  const message = `${nameOf(load)} acts only on fixed unknowns, so it changes nothing but reactions.`;
  const hint = 'Check the parts of the load and of the supports.';
  return { severity: 'warning', type: 'LoadOnSupport', message, hint };
};

/** Parts of which one holds the other are compared by name elsewhere, without the mesh. */
const replaced: Check = (model, load, path) => {
  const { mesh, assignments } = model;
  const kind = load.on;
  if (kind === 'other') return undefined;
  for (const later of assignments.slice(assignments.indexOf(load) + 1)) {
    const other = pathOf(model, later.part);
    const [a, b] = [`${load.part}.`, `${later.part}.`];
    const competes =
      later.variable === load.variable &&
      later.on === kind &&
      later.interval[0] < load.interval[1] &&
      later.interval[1] > load.interval[0] &&
      activeAxes(load).some((axis) => later.values[axis] !== null);
    if (!competes || other === undefined || a.startsWith(b) || b.startsWith(a)) continue;
    const { count, mesh_ids } = remember(mesh, ['shared', path, other, kind], () => {
      const isOther = memberMask(mesh, [other], kind);
      const shared = members(mesh, path, kind).filter((index) => isOther[index]);
      return tally(mesh, kind, shared);
    });
    // Neighbours share the nodes of their rim, where a distributed load can have only one value.
    const isRim = kind === 'nodes' && !load.variable.startsWith('POINT_');
    if (count === 0 || (isRim && count < members(mesh, path, kind).length)) continue;
    if (
      IN_VOLUME.test(load.variable) &&
      load.values.every((value, axis) => value === later.values[axis])
    )
      continue;
    const message = `${nameOf(load)} is replaced, not added to, by the one on ${later.part}: they share ${count} of its ${kind}.`;
    const hint = 'Give each part conditions of its own, or combine the two into one load.';
    return { severity: 'warning', type: 'ReplacedLoad', message, hint, mesh_ids };
  }
  return undefined;
};

// Only the first fault of a load is told, since the others tend to follow from it.
const CHECKS = [
  ofOtherPhysics,
  unreadLoad,
  fixedLoad,
  outOfPlane,
  outOfTime,
  weightless,
  onSupports,
  replaced,
  misdirectedPressure,
  pressureStiffness,
];

function drives({ times }: Model, assignment: Assignment): boolean {
  return activeAxes(assignment).length > 0 && everActs(assignment.interval, times);
}

function checkUnloaded(model: Model): Finding[] {
  const { mesh } = model;
  const isLoadable = /^(static|dynamic|prebuckling)$/.test(model.solverType);
  const mayBeLoaded =
    model.isCoupled ||
    model.unknown !== null ||
    model.assignments.some((one) => activeAxes(one).length > 0) ||
    hasMaterialValue(model, /PRESTRESS|ACCELERATION|TEMPERATURE/) ||
    [mesh.nodalData, mesh.elementalData, mesh.conditionalData, mesh.constraints].flat().length > 0;
  if (!isLoadable || mayBeLoaded) return [];
  const message = 'Nothing loads the structure, so every result will be zero.';
  const hint = 'Add a load, self weight or a prescribed displacement.';
  return [{ severity: 'warning', type: 'NoLoad', message, hint, source: placeOfHolds(model, []) }];
}

export function checkLoads(model: Model): Finding[] {
  const { physics, isCoupled } = model;
  // Beside other solvers, each judges only its own loads.
  const variables = isCoupled && physics ? LOADS[physics] : Object.values(LOADS).flat();
  const findings = model.assignments.flatMap((load) => {
    const path = pathOf(model, load.part);
    const isLoad = variables.includes(load.variable) && activeAxes(load).length > 0;
    if (!isLoad || path === undefined) return [];
    for (const check of CHECKS) {
      const fault = check(model, load, path);
      if (!fault) continue;
      const finding = { source: within(load.process), model_part: load.part, ...fault };
      return unlessSupplied(model.unknown, finding);
    }
    return [];
  });
  return [...findings, ...checkUnloaded(model)];
}
