// How results are drawn, in the words of view_set and view_get.
import { call } from '../client/call';
import type { ViewRequest } from '../client/types';
import { useCase } from '../stores/case';
import { useComparison } from '../stores/comparison';
import type { ResultContent } from '../stores/content';
import { storeJobs } from '../stores/jobs';
import { shownJob } from '../stores/results';
import { useSetup } from '../stores/setup';
import { lockRange, useView } from '../stores/view';
import { appearanceOf, sweepsOf } from '../viewer/appearance';

export function describeDisplay(results: ResultContent | null) {
  const view = useView.getState();
  const { jobId, content: beside } = useComparison.getState();
  const { step = null, time = null } = beside?.frame ?? {};
  const rangeKind = results && appearanceOf(results, view).rangeKind;
  const sweeps = results && rangeKind === 'all_steps' ? sweepsOf(results) : null;
  return {
    range_kind: rangeKind,
    range_files_left_out: sweeps ? sweeps.pending + sweeps.unreadable : 0,
    bands: view.bands ?? 0,
    undeformed: view.undeformed,
    curved: view.isCurved,
    extremes: view.showsExtremes,
    units: view.displayUnits,
    compared: jobId ? { job_id: jobId, step, time } : null,
  };
}

function checkUnits(units: NonNullable<ViewRequest['units']>) {
  if (Object.keys(units).length > 0 && !useCase.getState().description?.units) {
    throw new Error("The case's units are unknown, so nothing can be converted.");
  }
  if (units.temperature && !useSetup.getState().temperature) {
    throw new Error("The case's temperature scale is unknown, so it cannot be converted.");
  }
}

async function checkComparable(job_id: string) {
  const job = await call('job_status', { job_id });
  if (job.source_case_dir !== useCase.getState().description?.case_dir) {
    throw new Error('Only a run of the open case can stand beside its results.');
  }
  if (job_id === shownJob()?.job_id) throw new Error('That run is the one on show. Name another.');
  storeJobs([job]);
}

export async function applyDisplay(request: ViewRequest, shown: () => Promise<ResultContent>) {
  const { range, bands, units, compare_job_id: compared } = request;
  if (units) checkUnits(units);
  if (compared) await checkComparable(compared);
  const results = range || compared ? await shown() : null;
  if (range) useView.setState({ spansAllSteps: range === 'all_steps', lockedRange: null });
  if (results && Array.isArray(range)) lockRange(results, range);
  useView.setState((view) => ({
    bands: bands === undefined ? view.bands : bands || null,
    undeformed: request.undeformed ?? view.undeformed,
    isCurved: request.curved ?? view.isCurved,
    showsExtremes: request.extremes ?? view.showsExtremes,
    displayUnits: units ?? view.displayUnits,
    comparedJobId: compared === undefined ? view.comparedJobId : compared,
  }));
}
