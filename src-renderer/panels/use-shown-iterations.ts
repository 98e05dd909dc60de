import { useAnswer } from '../analysis/use-answer';
import type { PlottedStep } from '../plots/step-plot-options';
import { sessionIdOf, useResults } from '../stores/results';
import { resolveFrameIndex } from '../stores/timeline';
import { useView } from '../stores/view';

/** Of the step that the timeline has chosen, or else the newest. None if the log is silent. */
export function useShownIterations(steps: PlottedStep[], revision: number) {
  const results = useResults();
  const frameIndex = useView((view) => view.frameIndex);
  const { source } = results;
  const frames = source?.kind === 'run' && frameIndex !== null ? source.frames : [];
  const frame = frames.at(resolveFrameIndex(frames, frameIndex));
  const chosen = steps.findIndex(
    ({ step, stage }) => step === frame?.step && (frame.stage ?? stage) === stage,
  );
  const offset = chosen < 0 ? steps.length - 1 : chosen;

  const session_id = sessionIdOf(results) ?? undefined;
  const job_id = source?.kind === 'run' ? source.jobId : undefined;
  const isAsked = offset >= 0 && Boolean(job_id ?? session_id);
  const input = isAsked ? { job_id, session_id, by_criterion: true, limit: 1 } : null;
  const { data } = useAnswer('results_convergence', input, { offset }, frame ? 0 : revision);
  const found = data?.steps.at(0);
  if (!found?.criteria?.length) return null;
  return { step: found.step, converged: found.converged, criteria: found.criteria };
}
