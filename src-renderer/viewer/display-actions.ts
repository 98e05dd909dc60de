// The palette's entries for how results are drawn.
import type { JobStatus } from '../client/types';
import type { Action } from '../shell/actions';
import { useCase } from '../stores/case';
import { jobsOfCase, useJobs } from '../stores/jobs';
import { showDialog } from '../stores/layout';
import { hasResults, shownJob, useResults } from '../stores/results';
import { useView, type ViewState } from '../stores/view';

const USUAL_BANDS = 10;

const showsResults = () => hasResults(useResults.getState());

/** The open case's runs, but for the one on show. */
export function comparableJobs(): JobStatus[] {
  const jobs = jobsOfCase(useJobs.getState().jobs, useCase.getState().description?.case_dir);
  return jobs.filter(({ job_id }) => job_id !== shownJob()?.job_id);
}

function viewChange(title: string, change: (view: ViewState) => Partial<ViewState>): Action {
  const run = () => useView.setState((view) => ({ mode: 'results', ...change(view) }));
  return { title, isAvailable: showsResults, run };
}

function unitChange(title: string, displayUnits: ViewState['displayUnits']): Action {
  const isAvailable = () => showsResults() && Boolean(useCase.getState().description?.units);
  return { ...viewChange(title, () => ({ displayUnits })), isAvailable };
}

export const DISPLAY_ACTIONS = {
  toggleBands: viewChange('Colour bands', ({ bands }) => ({ bands: bands ? null : USUAL_BANDS })),
  toggleAllSteps: viewChange('Colour range over all steps', ({ spansAllSteps }) => ({
    spansAllSteps: !spansAllSteps,
    lockedRange: null,
  })),
  toggleExtremes: viewChange('Minimum and maximum markers', ({ showsExtremes }) => ({
    showsExtremes: !showsExtremes,
  })),
  toggleHover: viewChange('Values under the pointer', ({ showsHover }) => ({
    showsHover: !showsHover,
  })),
  toggleCurved: viewChange('Curved quadratic faces', ({ isCurved }) => ({ isCurved: !isCurved })),
  toggleUndeformed: viewChange('Undeformed model behind the deformed', ({ undeformed }) => ({
    undeformed: undeformed === 'none' ? 'outline' : 'none',
  })),
  engineeringUnits: unitChange('Show results in MPa, mm and kN', {
    stress: 'MPa',
    length: 'mm',
    force: 'kN',
  }),
  caseUnits: unitChange("Show results in the case's units", {}),
  compare: {
    title: 'Compare with another run…',
    isAvailable: () => showsResults() && comparableJobs().length > 0,
    run: () => showDialog('compare'),
  },
  stopComparing: {
    title: 'Stop comparing',
    isAvailable: () => useView.getState().comparedJobId !== null,
    run: () => useView.setState({ comparedJobId: null }),
  },
} satisfies Record<string, Action>;
