import { pointAt } from '../../mesh/query/bounds';
import { Locator } from '../../mesh/remesh/locator';
import type { RemeshPlan } from '../../mesh/remesh/plan';
import { elementSizes, type Simplices } from '../../mesh/remesh/simplices';
import { expressionAtNodes, hessianSizes, regionDistances } from '../../mesh/remesh/sizes';
import { Transfer } from '../../mesh/remesh/transfer';
import { WorkbenchError } from '../../platform/errors';
import type { RemeshOptions } from './remesh-schema';

/** A solved scalar, at the points of its result file. */
export interface PointField {
  coordinates: Float64Array;
  values: Float64Array;
}

/** Text results hold about seven digits. */
const MATCH_TOLERANCE = 1e-5;

const STRATEGY_ARGUMENTS = {
  levelset: ['region', 'distance_expression', 'transition_distance'],
  hessian: [
    'field_variable',
    'field_expression',
    'field_results',
    'field_series',
    'field_time',
    'field_step',
  ],
} as const;

const refuse = (message: string, hint: string) =>
  new WorkbenchError('InvalidArguments', message, { hint });

/** An argument that would be ignored is refused, since its caller expects an effect. */
export function checkStrategy(options: RemeshOptions): void {
  const { strategy, region } = options;
  const isGiven = (name: keyof RemeshOptions) => (options[name] ?? null) !== null;
  for (const [owner, names] of Object.entries(STRATEGY_ARGUMENTS)) {
    const stray = owner === strategy ? undefined : names.find(isGiven);
    if (stray) throw refuse(`${strategy} takes no ${stray}.`, `Set strategy to "${owner}".`);
  }
  const needOne = (one: keyof RemeshOptions, other: keyof RemeshOptions) => {
    if (isGiven(one) !== isGiven(other)) return;
    throw refuse(`${strategy} needs either ${one} or ${other}.`, 'Give exactly one of them.');
  };
  if (strategy === 'levelset') needOne('region', 'distance_expression');
  if (strategy === 'hessian') needOne('field_expression', 'field_results');
  if (isGiven('field_results') && !isGiven('field_variable')) {
    throw refuse('field_results needs field_variable.', 'results_summary lists the variables.');
  }
  if (region?.type !== 'box') return;
  if (region.min.length !== region.max.length || region.min.some((low, i) => low > region.max[i])) {
    throw refuse("The box's min does not lie below its max.", 'Give both for the same axes.');
  }
}

export function settingsOf(options: RemeshOptions, old: Simplices) {
  const { strategy, min_size, max_size, interpolation_error, feature_angle } = options;
  const largest = max_size ?? Math.max(elementSizes(old).mean, min_size ?? 0);
  const minimal_size = min_size ?? largest / 4;
  if (minimal_size > largest) {
    throw refuse(`min_size ${minimal_size} is above max_size ${largest}.`, 'Swap or correct them.');
  }
  const maximal_size = strategy === 'uniform' ? minimal_size : largest;
  const transition_distance = options.transition_distance ?? 3 * maximal_size;
  const sizes = { minimal_size, maximal_size, transition_distance };
  return { strategy, ...sizes, interpolation_error, feature_angle };
}

/** The order of a result's points is not that of the mesh, so they are matched by place. */
export function fieldOnNodes({ mesh, old }: RemeshPlan, field: PointField): Float64Array {
  const points = Locator.ofPoints(field.coordinates);
  const scale = old.coordinates.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return Float64Array.from(mesh.nodes.ids, (id, node) => {
    const value = field.values[points.find(pointAt(old.coordinates, node))];
    if (points.distance > MATCH_TOLERANCE * scale) {
      const hint = 'Give a result of the whole of this very mesh, in its undeformed place.';
      throw refuse(`The result has no point at node ${id}.`, hint);
    }
    if (Number.isFinite(value)) return value;
    throw refuse(`The result is ${value} at node ${id}.`, 'Give a result that is a solution.');
  });
}

/** The edge length wanted at each node of a pass's mesh. */
export function sizesAt(
  current: Simplices,
  plan: RemeshPlan,
  options: RemeshOptions,
  field?: PointField,
): Float64Array {
  const { coordinates } = current;
  const { minimal_size: least, maximal_size: most, ...settings } = settingsOf(options, plan.old);
  const curved = (mesh: Simplices, values: Float64Array) =>
    hessianSizes(mesh, values, settings.interpolation_error).map((size) =>
      Math.max(least, Math.min(most, size)),
    );
  const graded = (distances: Float64Array) =>
    distances.map(
      (gap) => least + (most - least) * Math.min(1, Math.abs(gap) / settings.transition_distance),
    );
  const { region, distance_expression, field_expression } = options;
  if (region) return graded(regionDistances(coordinates, region));
  if (distance_expression) return graded(expressionAtNodes(coordinates, distance_expression));
  if (field_expression) return curved(current, expressionAtNodes(coordinates, field_expression));
  if (!field) return new Float64Array(coordinates.length / 3).fill(least);
  // On a finer mesh a solved field shows the kinks of the old cells, so its own mesh judges it.
  const sizes = curved(plan.old, fieldOnNodes(plan, field));
  return new Transfer(plan.old, plan.locator, coordinates).field(sizes);
}
