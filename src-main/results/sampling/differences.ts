import type { Association, Field, Grid } from '../../mesh/grid';
import { boundsOf, pointAt } from '../../mesh/query/bounds';
import { locatorOf, valueAt } from '../../mesh/query/locate';
import type { Vector3 } from '../../platform/arrays';
import { WorkbenchError } from '../../platform/errors';
import { chooseField, sitesOf } from '../probe';
import type { Errors, Worst } from './schema';

export interface Limits {
  atol: number;
  rtol: number;
}

export interface FieldQuery extends Limits {
  variable: string;
  association?: Association;
  interpolate?: boolean;
}

export interface Differences extends Errors {
  association: Association;
  component_max_absolute_error: number[];
  worst: Omit<Worst, 'time'> | null;
}

/** Legacy files round their coordinates to seven digits. */
const SAME_PLACE = 1e-6;

/** `candidateAt` gives the other result's components at a place of the reference, if it has any. */
export function differences(
  { association, components, values }: Omit<Field, 'name'>,
  candidateAt: (index: number) => ArrayLike<number> | undefined,
  siteOf: (index: number) => Vector3,
  { atol, rtol }: Limits,
): Differences {
  const largest = Array.from({ length: components }, () => 0);
  let worst: Differences['worst'] = null;
  let [compared, failures, nonFinite, outside, squares, scale] = [0, 0, 0, 0, 0, 0];
  for (let index = 0; index < values.length / components; index++) {
    const others = candidateAt(index);
    if (!others) outside++;
    else if (others.length !== components) throw unlikeComponents(components, others.length);
    for (let component = 0; others && component < components; component++) {
      const reference = values[index * components + component];
      const candidate = others[component];
      // An element that has no such value, in either result.
      if (association === 'cell' && Number.isNaN(reference) && Number.isNaN(candidate)) continue;
      compared++;
      const error = Math.abs(candidate - reference);
      if (!Number.isFinite(error)) {
        nonFinite++;
        continue;
      }
      if (error > atol + rtol * Math.abs(reference)) failures++;
      squares += error ** 2;
      scale = Math.max(scale, Math.abs(reference));
      largest[component] = Math.max(largest[component], error);
      if (worst && error <= worst.absolute_error) continue;
      worst = {
        entity_index: index,
        component,
        absolute_error: error,
        coordinates: siteOf(index),
        reference_value: reference,
        candidate_value: candidate,
      };
    }
  }
  return {
    association,
    passed: compared > 0 && failures + nonFinite === 0,
    failure_count: failures + nonFinite,
    compared_components: compared,
    max_absolute_error: Math.max(...largest),
    rms_error: Math.sqrt(squares / Math.max(1, compared - nonFinite)),
    max_reference: scale,
    non_finite_count: nonFinite,
    outside_count: outside,
    component_max_absolute_error: largest,
    worst,
  };
}

function unlikeComponents(reference: number, candidate: number): WorkbenchError {
  const message = `The variable has ${reference} components in the reference, and ${candidate} in the candidate.`;
  return new WorkbenchError('InvalidArguments', message, { hint: 'Name one component.' });
}

function meshDifference(reference: Grid, candidate: Grid): string | undefined {
  const [ours, theirs] = [reference.nodes.coordinates, candidate.nodes.coordinates];
  if (ours.length !== theirs.length)
    return `they have ${ours.length / 3} and ${theirs.length / 3} nodes`;
  const { min, max } = boundsOf(ours);
  const tolerance = SAME_PLACE * Math.max(...[...min, ...max].map(Math.abs));
  const moved = ours.findIndex((value, i) => Math.abs(value - theirs[i]) > tolerance);
  if (moved >= 0) return `the node at index ${Math.floor(moved / 3)} lies elsewhere`;
  const isSame = (column: 'types' | 'connectivity') =>
    Buffer.compare(bytesOf(reference.cells[column]), bytesOf(candidate.cells[column])) === 0;
  return isSame('types') && isSame('connectivity') ? undefined : 'their cells differ';
}

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** At the reference's nodes, or its cells' centres. */
export function compareFields(reference: Grid, candidate: Grid, query: FieldQuery): Differences {
  const anywhere = { variable: query.variable, place: { entityIndex: 0 } };
  const field = chooseField(reference, { ...anywhere, association: query.association });
  const other = chooseField(candidate, { ...anywhere, association: field.association });
  const sites = sitesOf(reference, field.association);
  const siteOf = (index: number) => pointAt(sites, index);
  const difference = meshDifference(reference, candidate);
  if (!difference) {
    const { values, components } = other;
    const inRow = (index: number) => values.subarray(index * components, (index + 1) * components);
    return differences(field, inRow, siteOf, query);
  }
  if (!query.interpolate) {
    throw new WorkbenchError('MeshesDiffer', `The meshes are not the same: ${difference}.`, {
      hint: "Give interpolate: true to compare at the reference's nodes.",
    });
  }
  const locator = locatorOf(candidate);
  let lastCell: number | undefined;
  const interpolated = (index: number) => {
    const location = locator.locate(siteOf(index), lastCell);
    lastCell = location?.cell;
    return location && valueAt(other, location);
  };
  return differences(field, interpolated, siteOf, query);
}
