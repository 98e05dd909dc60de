import { nodesOfCell } from '../../mesh/cells';
import { pointAt } from '../../mesh/query/bounds';
import type { Vector3 } from '../../platform/arrays';
import { WorkbenchError } from '../../platform/errors';
import type { ModelFacts } from '../model-facts';
import type { IntegralQuery } from './arguments';
import { partsOnBoundary } from './boundary-parts';
import type { CellPoint } from './cell-points';
import { referenceOf } from './flow-reference';
import { isAllAmong, sharedNodeWarnings } from './held-nodes';
import { union, type Findings, type Model } from './model';
import type { Sums } from './schema';
import { dot, lengthOf } from './vectors';
import { wrenchOf } from './wrench';

const HINT = 'Lift and drag need the result of a flow.';

/** The nodal forces of the fluid on some faces. */
type ForcesOn = (faces: Uint32Array) => Float64Array;

function addPressure(
  model: Model,
  forces: Float64Array,
  faces: Uint32Array,
  pressureAt: (point: CellPoint) => number,
) {
  model.integrate({ cells: model.faces.cells, indices: faces }, (point, around) => {
    const pressure = around * pressureAt(point);
    point.shape.forEach((weight, place) => {
      for (let axis = 0; axis < 3; axis++) {
        forces[3 * point.node(place) + axis] += weight * pressure * point.normal[axis];
      }
    });
  });
  return forces;
}

function fromReactions(model: Model, { boundary }: ModelFacts): ForcesOn {
  model.needNodal('VELOCITY', 3, HINT);
  const pressure = model.needNodal('PRESSURE', 1, HINT);
  const reactions = model.needReactions('REACTION', 3);
  const held = model.faces.within(boundary.supported_nodes);
  return (faces) => {
    // A node on the rim also carries the pressure on the held faces next door, such as an inlet's.
    const own = new Set(faces);
    const others = held.filter((face) => !own.has(face));
    const forces = reactions.map((value) => -value);
    return addPressure(model, forces, others, (point) => -point.interpolate(pressure));
  };
}

function fromPressureCoefficient(model: Model, dynamicPressure: number): ForcesOn {
  const name = 'PRESSURE_COEFFICIENT';
  const coefficient = model.needNodal(
    name,
    1,
    `Project ${name} with compute_nodal_value_process, and list it in the output.`,
  );
  const pressureAt = (point: CellPoint) => dynamicPressure * point.interpolate(coefficient);
  return (faces) => addPressure(model, new Float64Array(3 * model.nodeCount), faces, pressureAt);
}

function wallsOf(model: Model, { boundary }: ModelFacts, names?: string[]) {
  const parts = partsOnBoundary(model, names);
  if (names) return parts;
  const velocity = model.needNodal('VELOCITY', 3, HINT);
  const walls = parts.filter(
    (part) =>
      isAllAmong(part, boundary.supported_nodes) &&
      part.nodes.every((node) => lengthOf(pointAt(velocity, node)) === 0),
  );
  if (walls.length > 0) return walls;
  throw new WorkbenchError(
    'InvalidArguments',
    'No part is a wall at rest, so the body must be named.',
    {
      hint: `Choose its parts from ${parts.map(({ name }) => name).join(', ')}.`,
    },
  );
}

export function sumLiftAndDrag(model: Model, query: IntegralQuery): Findings {
  const facts = model.needFacts('its walls');
  const far = facts.boundary.free_stream;
  const forcesOn = far
    ? fromPressureCoefficient(model, 0.5 * far.density * dot(far.velocity, far.velocity))
    : fromReactions(model, facts);
  const walls = wallsOf(model, facts, query.parts);
  const about: Vector3 = query.about ?? [0, 0, 0];
  const reference = referenceOf(model, query);
  const { speed, density, area } = reference;
  const unitForce = speed && density && area && 0.5 * density * speed ** 2 * area;

  const sum = (faces: Uint32Array): Sums => {
    const nodes = union(Array.from(faces, (face) => nodesOfCell(model.faces.cells, face)));
    const { force, moment } = wrenchOf({ xyz: model.xyz, forces: forcesOn(faces) }, nodes, about);
    const drag = dot(force, reference.flow_direction);
    const lift = dot(force, reference.lift_direction);
    const coefficients = unitForce && {
      drag_coefficient: drag / unitForce,
      lift_coefficient: lift / unitForce,
    };
    return { drag, lift, ...coefficients, force, moment };
  };

  const warnings = far ? [] : sharedNodeWarnings(walls.map(({ nodes }) => nodes));
  for (const { name } of far
    ? []
    : walls.filter((wall) => !isAllAmong(wall, facts.boundary.supported_nodes))) {
    warnings.push(
      `The velocity is not fixed all over ${name}, so its reactions may miss some of the force.`,
    );
  }
  if (facts.is_axisymmetric) warnings.push('On a ring, only the axial force is a resultant.');
  const missing = Object.entries({ speed, density, area })
    .filter(([, value]) => value === null)
    .map(([name]) =>
      name === 'area' && !facts.is_axisymmetric && model.isPlane ? 'area (the chord)' : name,
    );
  if (missing.length > 0)
    warnings.push(`For coefficients, give a reference ${missing.join(' and ')}.`);
  return {
    convention: `The force of the fluid on the parts: ${far ? 'pressure only, without friction' : 'minus their reactions, with pressure and friction'}.${model.depthNote}`,
    parts: walls.map(({ name, faces }) => ({ part: name, ...sum(faces) })),
    total: sum(union(walls.map(({ faces }) => faces))),
    about,
    reference,
    warnings,
  };
}
