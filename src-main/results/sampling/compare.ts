import { WorkbenchError } from '../../platform/errors';
import type { Probe, Provenance } from '../reply-schema';
import type { Series } from '../series';
import { differences, type Differences, type Limits } from './differences';
import { entityIndex } from './history';
import type { Errors, StepComparison } from './schema';

/** Two single results are compared whatever their times. */
export function pairSteps(reference: Series, candidate: Series, tolerance: number) {
  const [ours, theirs] = [reference, candidate].map(({ steps }) =>
    steps.map(({ provenance }) => provenance),
  );
  const refuse = (problem: string) =>
    new WorkbenchError('TimesDiffer', `The times do not pair one to one: ${problem}.`, {
      hint: 'Raise time_atol, list the files to compare, or name one moment of each, as in {job_id, time}.',
    });
  if (ours.length !== theirs.length)
    throw refuse(`the reference has ${ours.length} steps, and the candidate ${theirs.length}`);
  return ours.map((one, i): [Provenance, Provenance] => {
    const gap = Math.abs((one.time ?? NaN) - (theirs[i].time ?? NaN));
    const isFree = reference.isOneMoment && candidate.isOneMoment;
    if (isFree || gap <= tolerance) return [one, theirs[i]];
    throw refuse(
      `${one.time ?? 'an unknown time'} stands against ${theirs[i].time ?? 'an unknown time'}`,
    );
  });
}

export function compareProbes(
  reference: Probe,
  candidate: Probe,
  limits: Limits,
): Differences & Partial<StepComparison> {
  const numbers = ({ value }: Probe) => Float64Array.from([value].flat(), (one) => one ?? NaN);
  const values = numbers(reference);
  const field = { association: reference.association, components: values.length, values };
  const isOutside = reference.inside === false || candidate.inside === false;
  const candidateAt = () => (isOutside ? undefined : numbers(candidate));
  const found = differences(field, candidateAt, () => reference.coordinates, limits);
  return {
    ...found,
    worst: found.worst && { ...found.worst, entity_index: entityIndex(reference) ?? 0 },
    reference_value: reference.value,
    candidate_value: candidate.value,
    reference_entity_index: entityIndex(reference),
    candidate_entity_index: entityIndex(candidate),
    reference_coordinates: reference.coordinates,
    candidate_coordinates: candidate.coordinates,
  };
}

export function overAllSteps(steps: Errors[]): Errors {
  const sum = (of: (step: Errors) => number) => steps.reduce((total, step) => total + of(step), 0);
  const most = (of: (step: Errors) => number) =>
    steps.reduce((top, step) => Math.max(top, of(step)), 0);
  const finite = (step: Errors) => step.compared_components - step.non_finite_count;
  const squares = sum((step) => step.rms_error ** 2 * finite(step));
  return {
    passed: steps.every(({ passed }) => passed),
    failure_count: sum((step) => step.failure_count),
    compared_components: sum((step) => step.compared_components),
    max_absolute_error: most((step) => step.max_absolute_error),
    rms_error: Math.sqrt(squares / Math.max(1, sum(finite))),
    max_reference: most((step) => step.max_reference),
    non_finite_count: sum((step) => step.non_finite_count),
    outside_count: sum((step) => step.outside_count),
  };
}

export function comparisonWarnings(errors: Errors): string[] {
  const warnings = [];
  if (errors.compared_components === 0)
    warnings.push('Nothing could be compared, so it has not passed.');
  if (errors.outside_count > 0)
    warnings.push(
      `${errors.outside_count} places lie outside the other mesh, and were not compared.`,
    );
  if (errors.non_finite_count > 0) {
    warnings.push(
      `${errors.non_finite_count} values are NaN or infinite. They count as failures, and the errors leave them out.`,
    );
  }
  return warnings;
}
