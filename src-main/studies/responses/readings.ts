// One response in one result file.
import type { Compute } from '../../platform/compute-process';
import { WorkbenchError } from '../../platform/errors';
import { alternativesHint } from '../../platform/suggest';
import type { DerivedTasks } from '../../results/derived/tasks';
import { totalsOf } from '../../results/integrals/table';
import type { IntegralTasks } from '../../results/integrals/tasks';
import type { ModeTasks } from '../../results/modes/tasks';
import type { Probe } from '../../results/reply-schema';
import { entityIndex } from '../../results/sampling/history';
import type { ResultTasks } from '../../results/tasks';
import type { StudyResponse } from '../specification';

export type ResponseCompute = Compute<ResultTasks & DerivedTasks & IntegralTasks & ModeTasks>;
export type PointResponse = Extract<StudyResponse, { point: number[] }>;
type ExtremeResponse = Extract<StudyResponse, { kind: 'max' | 'min' }>;
type IntegralResponse = Extract<StudyResponse, { kind: 'integral' }>;

export interface Reading {
  value: number;
  /** Where it was read, and all of a vector. */
  details?: object;
  warnings: string[];
}

export function noValue(message: string, hint: string): WorkbenchError {
  return new WorkbenchError('InvalidResult', message, { hint });
}

function componentOf(probe: Probe, { variable, component }: PointResponse): number {
  const values = [probe.value].flat().map((value) => value ?? NaN);
  if (!values.every(Number.isFinite))
    throw noValue(`${variable} has no value there.`, probe.warnings.join(' '));
  if (component === 'magnitude') return Math.hypot(...values);
  const value = component === undefined && values.length > 1 ? undefined : values[component ?? 0];
  if (value !== undefined) return value;
  throw noValue(
    `${variable} has ${values.length === 1 ? 'one component' : `${values.length} components`}.`,
    `Give component: from 0 to ${values.length - 1}, or "magnitude".`,
  );
}

export async function readPoint(
  response: PointResponse,
  file: string,
  compute: ResponseCompute,
): Promise<Reading> {
  const { variable, association, interpolate, point, max_distance = Infinity } = response;
  const probe = await compute.run('probeResult', {
    file,
    variable,
    association,
    interpolate,
    place: { point: [point[0], point[1], point.at(2) ?? 0] },
  });
  const { coordinates, distance_from_query, value, warnings } = probe;
  if (distance_from_query > max_distance) {
    throw noValue(
      `The nearest value is ${distance_from_query.toPrecision(4)} from the point, beyond max_distance.`,
      'Move the point, or set interpolate.',
    );
  }
  const place = { entity_index: entityIndex(probe), coordinates, distance_from_query };
  const details = { variable, association, ...place, value };
  return { value: componentOf(probe, response), details, warnings };
}

export async function readExtreme(
  { kind, variable, association, part }: ExtremeResponse,
  file: string,
  compute: ResponseCompute,
): Promise<Reading> {
  const parts = part === undefined ? [] : [part];
  const found = await compute.run('resultExtremes', { file, variable, association, parts });
  const { [kind]: extreme, non_finite_count } = found.parts.at(0) ?? found.whole;
  if (!extreme)
    throw noValue(`${variable} has no finite value there.`, 'results_summary counts them.');
  const { value, ...details } = extreme;
  const warnings = [...found.caveats];
  if (non_finite_count > 0)
    warnings.push(`${non_finite_count} values of ${variable} are NaN or infinite, and left out.`);
  return { value, details, warnings };
}

export async function readIntegral(
  { quantity, parts, variable, column }: IntegralResponse,
  file: string,
  compute: ResponseCompute,
): Promise<Reading> {
  const query = { quantity, parts, variable };
  const found = await compute.run('integrateResult', { file, query });
  const totals = totalsOf(found);
  const wanted = column ?? quantity;
  if (Object.hasOwn(totals, wanted)) return { value: totals[wanted], warnings: found.warnings };
  throw noValue(
    `The totals have no column ${wanted}.`,
    alternativesHint(wanted, Object.keys(totals), 'columns'),
  );
}
