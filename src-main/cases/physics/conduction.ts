import { numberAt, stringAt } from '../../platform/json';
import { activeAxes } from './assignments';
import { bodiesOf, describeElements } from './bodies';
import { parameterOf, setting, unlessSupplied, within, type Finding, type Process } from './field';
import { appliedMaterials, hasMaterialValue } from './materials';
import { extentsOf, members, remember } from './mesh-questions';
import {
  hasStrayPart,
  heldNodes,
  holdsOverTime,
  pathOf,
  tiesOf,
  type Hold,
  type Model,
} from './model';
import { placeOfHolds } from './supports';

const EXCHANGES = [
  { flag: 'add_ambient_convection', value: 'convection_coefficient' },
  { flag: 'add_ambient_radiation', value: 'emissivity' },
];

export function thermalElement({ solver }: Model): string {
  return stringAt(solver, 'element_replace_settings', 'element_name') ?? 'EulerianConvDiff';
}

function thermalFaces({ processes }: Model): Process[] {
  return processes.filter(({ module }) => module === 'apply_thermal_face_process');
}

function exchangesHeat({ parameters }: Process): boolean {
  return EXCHANGES.some(({ flag, value }) => parameters[flag] === true && parameters[value] !== 0);
}

function floatingBody(model: Model, holds: Hold[]) {
  const { mesh, roots } = model;
  const ties = tiesOf(model);
  return remember(mesh, ['floating', roots[0], holds, ties], () => {
    const { count, ofNode, ofElement } = bodiesOf(mesh, ties);
    const isHeld = new Uint8Array(count);
    for (const hold of holds) for (const node of heldNodes(mesh, hold)) isHeld[ofNode[node]] = 1;
    const body = isHeld.indexOf(0);
    return body < 0 ? null : describeElements(mesh, roots[0], (one) => ofElement[one] === body);
  });
}

/** Steady conduction fixes temperatures only up to a constant, unless something anchors them. */
export function checkTemperatureLevel(model: Model): Finding[] {
  const isDriven = model.period === null || model.at.some((key) => `${key}`.includes('_domain_'));
  const isSteady = thermalElement(model).startsWith('LaplacianElement');
  if (!isSteady || isDriven || hasStrayPart(model)) return [];
  if (hasMaterialValue(model, /^(CONVECTION_COEFFICIENT|EMISSIVITY)$/)) return [];
  const variable =
    stringAt(model.solver, 'convection_diffusion_variables', 'unknown_variable') ?? 'TEMPERATURE';
  const exchanging = thermalFaces(model)
    .filter(exchangesHeat)
    .map(({ parameters }) => pathOf(model, stringAt(parameters, 'model_part_name')) ?? '')
    .map((where) => ({ variable, axis: 0, where }));
  for (const { holds, when } of holdsOverTime(model, [variable])) {
    const body = floatingBody(model, [...holds, ...exchanging]);
    if (!body) continue;
    return [
      unlessSupplied(model.unknown, {
        severity: 'error',
        type: 'NoTemperatureReference',
        message: `Nothing sets the level of ${variable} in ${body.name}${when}, so its steady state is not unique.`,
        hint: 'Fix a temperature on it, or add convection or radiation.',
        source: placeOfHolds(model, [variable]),
        model_part: body.model_part,
        mesh_ids: body.mesh_ids,
      }),
    ];
  }
  return [];
}

export function checkThermalFaces(model: Model): Finding[] {
  const condition = stringAt(model.solver, 'element_replace_settings', 'condition_name') ?? '';
  return thermalFaces(model).flatMap((process): Finding[] => {
    const { parameters } = process;
    const part = stringAt(parameters, 'model_part_name') ?? '';
    const path = pathOf(model, part);
    if (path === undefined) return [];
    const common = { type: 'IgnoredLoad', model_part: part };
    const switchedOff = EXCHANGES.filter(
      ({ flag, value }) => parameters[flag] !== true && (numberAt(parameters, value) ?? 0) > 0,
    ).map(({ flag, value }): Finding => {
      const message = `${value} on ${part} would be ignored: ${flag} is not true.`;
      const hint = `Set ${flag} to true, or ${value} to 0.`;
      const fixes = [setting(`Set ${flag} to true`, parameterOf(process, flag), true)];
      return {
        ...common,
        severity: 'warning',
        message,
        hint,
        source: parameterOf(process, value),
        fixes,
      };
    });
    const isBare = members(model.mesh, path, 'conditions').length === 0;
    const isDeaf = /^(Flux|Line|Surface)Condition/.test(condition);
    if (!exchangesHeat(process) || (!isBare && !isDeaf)) return switchedOff;
    const reason = isBare ? 'the part has no conditions' : `${condition} does not read it`;
    const message = `Heat exchange on ${part} would be ignored: ${reason}.`;
    const hint = isBare
      ? 'Give the part conditions on its faces.'
      : 'Set condition_name to ThermalFace.';
    return [{ ...common, severity: 'error', message, hint, source: within(process) }];
  });
}

/** The share of the way to the steady state that the run leaves, at worst. */
function unsettledShare(model: Model): number {
  const length = Math.hypot(...extentsOf(model.mesh));
  const settlingTimes = appliedMaterials(model).map(({ values }) => {
    const capacity = Number(values.DENSITY ?? NaN) * Number(values.SPECIFIC_HEAT ?? NaN);
    return (capacity * length ** 2) / Number(values.CONDUCTIVITY);
  });
  const { times } = model;
  if (settlingTimes.length === 0) return 1;
  const slowest = Math.max(...settlingTimes);
  if (slowest === 0) return 0;
  return times ? (1 + (times[1] - times[0]) / slowest) ** -(times.length - 1) : 1;
}

export function checkThermalElement(model: Model): Finding[] {
  const element = thermalElement(model);
  const source = within(model, 'element_replace_settings', 'element_name');
  if (model.solverType === 'transient' && element.startsWith('LaplacianElement')) {
    const message =
      'LaplacianElement stores no heat, so every step of this transient case is a steady state.';
    const fixes = [setting('Use EulerianConvDiff', source, 'EulerianConvDiff')];
    return [
      {
        severity: 'warning',
        type: 'SteadyElement',
        message,
        hint: 'Use EulerianConvDiff.',
        source,
        fixes,
      },
    ];
  }
  const isTransient = /EulerianConv|EulerianDiffusion/.test(element);
  if (model.solverType !== 'stationary' || !isTransient || unsettledShare(model) < 1e-3) return [];
  const flows = model.assignments.some(
    (one) => /VELOCITY/.test(one.variable) && activeAxes(one).length > 0,
  );
  const hasFlowData = model.mesh.nodalData.some(({ variable }) => variable.includes('VELOCITY'));
  const mayFlow =
    flows ||
    hasFlowData ||
    hasMaterialValue(model, /VELOCITY/) ||
    model.at.includes('fluid_domain_solver_settings');
  const isReplaceable = !mayFlow && !element.startsWith('Axisym');
  return [
    unlessSupplied(model.unknown, {
      severity: isReplaceable && !model.isCoupled ? 'error' : 'warning',
      type: 'TransientElement',
      message: `The solver is stationary, but its element, ${element}, is transient: it takes one time step at a time, far from the steady state.`,
      hint: isReplaceable
        ? 'Set element_replace_settings.element_name to LaplacianElement.'
        : 'Make time_step and end_time far longer than the heat takes to settle.',
      source,
      fixes: isReplaceable
        ? [setting('Use LaplacianElement', source, 'LaplacianElement')]
        : undefined,
    }),
  ];
}
