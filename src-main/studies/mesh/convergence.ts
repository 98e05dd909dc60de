import { vector3Schema } from '../../platform/arrays';
import type { Measured, MeshConvergence, Variant } from '../schema';
import type { MeshSpecification, StudyResponse } from '../specification';
import { extrapolate, noEstimate } from './richardson';

type Level = Pick<Variant, 'mesh' | 'outcome' | 'responses'>;
type Value = Extract<Measured, { value: number }>;
type Comparisons = NonNullable<Variant['comparisons']>;
type Tolerances = Pick<MeshSpecification, 'atol' | 'rtol' | 'time_atol'>;

/** Of an element's size. */
const SAME_PLACE = 1e-6;

/** A run that did not converge says nothing about its mesh. */
function valueOf(level: Level | undefined, name: string): Value | undefined {
  if (!level || level.outcome === 'not_converged' || !Object.hasOwn(level.responses, name))
    return undefined;
  const measured = level.responses[name];
  return 'value' in measured ? measured : undefined;
}

function endTogether(one: Value, other: Value, { time_atol }: Tolerances): boolean {
  const [a, b] = [one, other].map(({ samples }) => samples.at(-1)?.time ?? 0);
  return Math.abs(a - b) <= time_atol;
}

function compare(one: Value | undefined, reference: Value | undefined, tolerances: Tolerances) {
  if (!one || !reference) return { error: 'A level has no converged value.' };
  if (!endTogether(one, reference, tolerances)) return { error: 'The runs end at other times.' };
  const absolute_difference = Math.abs(one.value - reference.value);
  const scale = Math.abs(reference.value);
  return {
    absolute_difference,
    relative_difference: scale === 0 ? null : absolute_difference / scale,
    within_tolerance: absolute_difference <= tolerances.atol + tolerances.rtol * scale,
  };
}

function travelOf(values: Value[]): number {
  const [first, ...others] = values.flatMap(({ samples }) => [
    vector3Schema.safeParse(samples.at(-1)?.coordinates).data ?? [],
  ]);
  return Math.max(...others.map((place) => Math.hypot(...place.map((x, i) => x - first[i]))));
}

function convergenceOf(response: StudyResponse, levels: Level[], tolerances: Tolerances) {
  const usable = levels.flatMap((level, index) => {
    const measured = valueOf(level, response.name);
    return measured && level.mesh ? [{ ...measured, mesh: level.mesh, index }] : [];
  });
  const finest = usable.slice(-3);
  if (finest.length < 3) {
    const message = `An order needs converged runs on three meshes, and there are ${usable.length}.`;
    return noEstimate('too_few_levels', message);
  }
  const last = finest[2];
  if (!finest.every((one) => endTogether(one, last, tolerances)))
    return noEstimate('too_few_levels', 'The three finest runs end at other times.');
  const travel = 'point' in response ? travelOf(finest) : 0;
  if (travel > SAME_PLACE * last.mesh.element_size) {
    return noEstimate(
      'point_moves',
      `The nearest node or cell centre moves by ${travel.toPrecision(2)} between the meshes, which would pass for an order. Read a nodal variable with interpolate, or at a corner of the model.`,
    );
  }
  const samples = finest.map(({ mesh, value }) => ({ size: mesh.element_size, value }));
  const found = extrapolate(samples, last.mesh.order);
  const remarks = [found.message];
  if (found.verdict !== 'exact' && finest.every(({ value }) => Math.abs(value) <= tolerances.atol))
    remarks.push('All three values are within atol of zero, and may be only rounding.');
  if (last.index < levels.length - 1)
    remarks.push(`This stops at level ${last.index}: the finer ones have no converged value.`);
  return { ...found, message: remarks.join(' ') };
}

/** For each level, how it differs from the one before and the finest; for each response, its trend. */
export function meshComparisons(
  tolerances: Tolerances,
  responses: StudyResponse[],
  levels: Level[],
): { comparisons: Comparisons[]; convergence: Record<string, MeshConvergence> } {
  const byName = <Found>(find: (response: StudyResponse) => Found) =>
    Object.fromEntries(responses.map((response) => [response.name, find(response)]));
  const comparisons = levels.map((level, index) =>
    byName(({ name }) => ({
      previous:
        index === 0
          ? { error: 'No level comes before the first.' }
          : compare(valueOf(level, name), valueOf(levels[index - 1], name), tolerances),
      finest: compare(valueOf(level, name), valueOf(levels.at(-1), name), tolerances),
    })),
  );
  const convergence = byName((response) => convergenceOf(response, levels, tolerances));
  return { comparisons, convergence };
}
