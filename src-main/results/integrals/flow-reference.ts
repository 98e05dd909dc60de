import { pointAt } from '../../mesh/query/bounds';
import type { Vector3 } from '../../platform/arrays';
import { WorkbenchError } from '../../platform/errors';
import type { IntegralQuery } from './arguments';
import type { Model } from './model';
import type { Reference } from './schema';
import { cross, dot, lengthOf, plus, scaled } from './vectors';

/** The mean velocity over the faces through which a prescribed flow enters. */
function inflowVelocity(model: Model, supports: Uint32Array): Vector3 | undefined {
  const velocity = model.nodal('VELOCITY');
  if (!velocity) return undefined;
  let sum: Vector3 = [0, 0, 0];
  let area = 0;
  model.integrate(
    { cells: model.faces.cells, indices: model.faces.within(supports) },
    (point, around) => {
      const here: Vector3 = [0, 0, 0];
      for (let axis = 0; axis < 3; axis++) here[axis] = point.interpolate(velocity, 3, axis);
      if (dot(here, pointAt(point.normal, 0)) >= -1e-6 * lengthOf(here) * point.size) return;
      sum = plus(sum, here, around * point.size);
      area += around * point.size;
    },
  );
  return area > 0 ? scaled(sum, 1 / area) : undefined;
}

function unit(vector: Vector3, fault: string): Vector3 {
  if (lengthOf(vector) > 1e-9) return scaled(vector, 1 / lengthOf(vector));
  throw new WorkbenchError('InvalidArguments', fault, {
    hint: 'Give flow_direction and lift_direction as two vectors that are not parallel.',
  });
}

function directions(query: IntegralQuery, stream: Vector3) {
  const flow = unit(
    query.flow_direction ?? scaled(stream, 1 / lengthOf(stream)),
    'flow_direction has no length.',
  );
  const up = query.lift_direction ?? cross([0, 0, 1], flow);
  const lift = unit(plus(up, flow, -dot(up, flow)), 'Lift needs a direction across the flow.');
  return { flow_direction: flow, lift_direction: lift };
}

/** What was given, and else what the case tells. A size is never guessed. */
export function referenceOf(model: Model, query: IntegralQuery): Reference {
  const { boundary, groups, is_axisymmetric } = model.needFacts('its walls');
  const { free_stream: far } = boundary;
  const stream = far?.velocity ?? inflowVelocity(model, boundary.supported_nodes);
  const isMoving = stream !== undefined && lengthOf(stream) > 0;
  const origin = far ? 'the free stream' : 'the mean velocity at the inlet';
  const densities = [...new Set(groups.map(({ material }) => material.DENSITY))];
  const density = far?.density || (densities.length === 1 && densities[0]) || null;

  const assumed = [];
  if (!query.flow_direction)
    assumed.push(`Drag is along ${isMoving ? origin : 'X, as no inlet was found'}.`);
  if (!query.lift_direction) assumed.push('Lift is along the flow turned left about Z.');
  if (!query.reference_speed && isMoving) assumed.push(`The speed is that of ${origin}.`);
  if (!query.reference_density && density) assumed.push("The density is the fluid's.");
  if (!query.reference_area && far?.chord) assumed.push("The area is the case's reference chord.");
  const area = query.reference_area ?? (far?.chord || null);
  const isAreaChord = model.isPlane && !is_axisymmetric;
  return {
    ...directions(query, isMoving ? stream : [1, 0, 0]),
    speed: query.reference_speed ?? (isMoving ? lengthOf(stream) : null),
    density: query.reference_density ?? density,
    area,
    length: query.reference_length ?? (isAreaChord ? area : null),
    assumed,
  };
}
