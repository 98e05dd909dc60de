import { call } from '../client/call';
import { baseName } from '../client/paths';
import { coalesce, sleep, untilNextBeat } from '../client/scheduling';
import type { StudySummary, Variant } from '../client/types';
import { forgetJob } from '../runs/reproduce-actions';
import type { Action } from '../shell/actions';
import { hasCase, useCase } from '../stores/case';
import { openCase } from '../stores/case-actions';
import { showViewport } from '../stores/documents';
import { showOrOffer } from '../stores/following';
import { isActive, isVariant } from '../stores/job-facts';
import { storeJobs, useJobs } from '../stores/jobs';
import { showPanel, useLayout } from '../stores/layout';
import { showRun } from '../stores/results';
import { useView } from '../stores/view';
import { canSweepAtCursor, openStudyForm, sweepAtCursor } from './form/opening';
import { storeStudy, useStudies } from './store';

export function showStudy(id: string) {
  useStudies.setState({ chosenId: id });
  useCase.setState({ selection: `study:${id}` });
  showPanel('studies');
}

export async function revealStudy({ study_id, source_case_dir }: StudySummary) {
  if (useCase.getState().description?.case_dir !== source_case_dir) {
    await openCase(source_case_dir, undefined, { unprompted: true });
  }
  showStudy(study_id);
}

/** Variants have no events of their own, so those that were opened early are asked after. */
const refreshOpenedVariants = coalesce(async () => {
  const opened = Object.values(useJobs.getState().jobs).filter(isVariant).filter(isActive);
  const replies = await Promise.allSettled(
    opened.map(({ job_id }) => call('job_status', { job_id })),
  );
  const jobs = replies.flatMap((reply) => (reply.status === 'fulfilled' ? reply.value : []));
  if (jobs.length > 0) storeJobs(jobs);
  if (!jobs.some(isActive)) return;
  await sleep(untilNextBeat());
  refreshOpenedVariants();
});

export function receiveStudy(study: StudySummary) {
  const isNew = !(study.study_id in useStudies.getState().studies);
  storeStudy(study);
  if (!isNew || study.state !== 'running' || study.actor.kind === 'engineer') return;
  const message = `${study.actor.name} started a study of ${baseName(study.source_case_dir)}.`;
  showOrOffer(study.source_case_dir, message, () => revealStudy(study));
}

export function forgetStudy(id: string) {
  const { [id]: _gone, ...studies } = useStudies.getState().studies;
  useStudies.setState({ studies });
  const variants = Object.values(useJobs.getState().jobs).filter(
    ({ extra }) => extra.study_id === id,
  );
  for (const { job_id } of variants) forgetJob(job_id);
}

async function loadVariant({ job_id }: Variant, name: string) {
  storeJobs([await call('job_status', { job_id })]);
  refreshOpenedVariants();
  useStudies.setState(({ variantNames }) => ({
    variantNames: { ...variantNames, [job_id]: name },
  }));
  if (!useLayout.getState().isSplit) showViewport();
}

export async function openVariant(variant: Variant, name: string) {
  await loadVariant(variant, name);
  showRun(variant.job_id);
}

/** Draws it beside the run on show. */
export async function compareVariant(variant: Variant, name: string) {
  await loadVariant(variant, name);
  useView.setState({ mode: 'results', comparedJobId: variant.job_id });
}

export const STUDY_ACTIONS = {
  sweepValue: {
    title: 'Sweep this value…',
    shortcut: 'Mod+Shift+S',
    isAvailable: canSweepAtCursor,
    run: sweepAtCursor,
  },
  newStudy: { title: 'New study…', isAvailable: hasCase, run: () => openStudyForm('parameter') },
  newMeshStudy: {
    title: 'New mesh convergence study…',
    isAvailable: hasCase,
    run: () => openStudyForm('mesh'),
  },
} satisfies Record<string, Action>;
