import { sortedUnique } from '../../mesh/columns';
import type { Mesh } from '../../mesh/model';
import { areaVector } from '../../mesh/query/measure';
import { freeSides } from '../../mesh/query/sides';
import { stringAt } from '../../platform/json';
import { AXES, numberOf } from './assignments';
import { bodiesOf, describeElements } from './bodies';
import { unlessSupplied, type Finding } from './field';
import { memberMask, meshIds, remember } from './mesh-questions';
import {
  fixedBits,
  hasStrayPart,
  heldNodes,
  holdsOf,
  pathOf,
  type Hold,
  type Model,
} from './model';
import { dot } from './row-space';
import { actsIn } from './steps';
import { placeOfHolds } from './supports';

// Inlets and outlets that are meant to balance differ this much through their facets.
const IMBALANCE = 0.05;

interface Inflow {
  path: string;
  /** A velocity, or a speed along the inward normal. A formula is null. */
  velocity: (number | null)[] | number | null;
}

interface FlowQuestion {
  velocities: Hold[];
  pressures: Hold[];
  slipping: string[];
  /** The parts on which anything at all is set. */
  tended: string[];
  inflows: Inflow[];
}

/** Each free side with its outward area vector. */
function* boundaryOf(mesh: Mesh) {
  const xyz = mesh.nodes.coordinates;
  const area = new Float64Array(3);
  for (const { cell, connectivity } of freeSides(mesh)) {
    for (let start = 0; start < connectivity.length; start += cell.nodeCount) {
      const nodes = connectivity.subarray(start, start + cell.nodeCount);
      const along = (axis: number) => xyz[3 * nodes[1] + axis] - xyz[3 * nodes[0] + axis];
      if (cell.dimension === 2) areaVector(area, xyz, cell, connectivity, start);
      else area.set([along(1), -along(0), 0]);
      yield { nodes, area: [...area] };
    }
  }
}

function inflowThrough(area: number[], velocity: Inflow['velocity']): number {
  if (!Array.isArray(velocity)) return (velocity ?? NaN) * Math.hypot(...area);
  return -dot(
    area,
    AXES.map((axis) => (area[axis] === 0 ? 0 : (velocity[axis] ?? NaN))),
  );
}

function surveyBoundary(mesh: Mesh, question: FlowQuestion) {
  const { count, ofNode } = bodiesOf(mesh, []);
  const bodies = Array.from({ length: count }, () => ({
    isOpen: false,
    hasPressure: false,
    net: 0,
    gross: 0,
  }));
  const fixed = fixedBits(mesh, question.velocities);
  const slips = memberMask(mesh, question.slipping, 'nodes');
  const isTended = memberMask(mesh, question.tended, 'nodes');
  const inflows = question.inflows.map((one) => ({
    ...one,
    has: memberMask(mesh, [one.path], 'nodes'),
  }));
  for (const hold of question.pressures) {
    for (const node of heldNodes(mesh, hold)) {
      isTended[node] = 1;
      if (ofNode[node] >= 0) bodies[ofNode[node]].hasPressure = true;
    }
  }
  const untended: number[] = [];
  for (const { nodes, area } of boundaryOf(mesh)) {
    const body = bodies[ofNode[nodes[0]]];
    const normal = AXES.filter((axis) => Math.abs(area[axis]) > 1e-9 * Math.hypot(...area));
    const isShut = (node: number) =>
      slips[node] || normal.every((axis) => fixed[node] & (1 << axis));
    if (!nodes.every(isShut)) body.isOpen = true;
    for (const node of nodes) if (!isTended[node] && !fixed[node]) untended.push(node);
    const last = inflows.findLast(({ has }) => nodes.every((node) => has[node]));
    const inflow = last ? inflowThrough(area, last.velocity) : 0;
    body.net += inflow;
    // A moving wall carries nothing in, but its facets may seem to.
    const speed = Array.isArray(last?.velocity) ? Math.hypot(...last.velocity.map(Number)) : 0;
    body.gross += Math.max(Math.abs(inflow), IMBALANCE * speed * Math.hypot(...area));
  }
  const loose = sortedUnique(Uint32Array.from(untended));
  return { bodies, untended: loose.length, mesh_ids: meshIds(mesh, 'nodes', loose) };
}

function questionOf(model: Model): FlowQuestion {
  const { times } = model;
  const pathsOf = (pattern: RegExp) =>
    model.processes
      .filter(({ module }) => pattern.test(module))
      .flatMap(({ parameters }) => pathOf(model, stringAt(parameters, 'model_part_name')) ?? []);
  // The last step, since initial values are fixed in the first.
  const active = model.assignments.filter(
    ({ interval }) => !times || actsIn(interval, times, times.length - 1),
  );
  const inflows = active
    .filter(({ variable, fixed }) => variable === 'VELOCITY' && fixed.includes(true))
    .map(({ part, values, process: { parameters } }) => {
      const sign = parameters.direction === 'automatic_inwards_normal' ? 1 : -1;
      const speed = sign * numberOf(parameters.modulus);
      const known = (value: number | null) => (Number.isNaN(value) ? null : value);
      const velocity = typeof parameters.direction === 'string' ? known(speed) : values.map(known);
      return { path: pathOf(model, part) ?? '', velocity };
    });
  const pressed = active.filter(({ variable }) => variable === 'EXTERNAL_PRESSURE');
  const slipping = pathsOf(/^apply_(slip|wall_law)_/);
  return {
    velocities: holdsOf(model, ['VELOCITY'], active),
    pressures: holdsOf(model, ['PRESSURE'], active),
    slipping,
    tended: [
      ...slipping,
      ...pathsOf(/^apply_outlet_/),
      ...pressed.flatMap(({ part }) => pathOf(model, part) ?? []),
    ],
    inflows,
  };
}

export function checkFlowBoundary(model: Model): Finding[] {
  const { mesh, roots } = model;
  const element = stringAt(model.solver, 'formulation', 'element_type') ?? '';
  if (element.includes('compressible') || hasStrayPart(model)) return [];
  const question = questionOf(model);
  const { bodies, untended, mesh_ids } = remember(mesh, ['flow', question], () =>
    surveyBoundary(mesh, question),
  );
  const source = placeOfHolds(model, ['VELOCITY', 'PRESSURE']);
  // A coupling moves walls, and sets their velocity itself.
  const hasMovingWalls = model.isCoupled && roots.length === 1;
  const isMeasured =
    !element.includes('axisym') &&
    question.velocities.every(({ where }) => typeof where === 'string');
  const findings: Finding[] = [];
  const blame = (body: number, type: string, message: string, hint: string) => {
    if (body < 0) return;
    const { model_part, mesh_ids: ids } = remember(mesh, ['body', roots[0], body], () => {
      const { ofElement } = bodiesOf(mesh, []);
      return describeElements(mesh, roots[0], (one) => ofElement[one] === body);
    });
    const finding = {
      type,
      message: `The flow in ${model_part} is closed, ${message}.`,
      hint,
      source,
    };
    const unknown = model.unknown ?? (hasMovingWalls ? 'the coupling' : null);
    findings.push(
      unlessSupplied(unknown, { severity: 'error', ...finding, model_part, mesh_ids: ids }),
    );
  };
  blame(
    bodies.findIndex(
      ({ isOpen, net, gross }) => isMeasured && !isOpen && Math.abs(net) > IMBALANCE * gross,
    ),
    'NetInflow',
    'yet what flows in differs from what flows out, which an incompressible fluid cannot do',
    'Add an outlet, with PRESSURE fixed and VELOCITY free.',
  );
  blame(
    bodies.findIndex(({ isOpen, hasPressure }) => !isOpen && !hasPressure),
    'NoPressureReference',
    'and nothing sets the level of its pressure',
    'Fix PRESSURE at one node, or add an outlet.',
  );
  if (untended > 0 && !hasMovingWalls && !model.unknown) {
    const message = `${untended} nodes on the boundary of the flow have no condition, so fluid passes freely there.`;
    const hint = 'Make them a wall, an inlet or an outlet.';
    findings.push({
      severity: 'warning',
      type: 'OpenBoundary',
      message,
      hint,
      source,
      model_part: roots[0],
      mesh_ids,
    });
  }
  return findings;
}
