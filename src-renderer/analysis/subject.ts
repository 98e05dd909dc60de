import type { Input } from '../client/types';
import type { ResultContent, ResultPiece } from '../stores/content';
import { shownSession, type ResultSource } from '../stores/results';

type Source = Omit<Input<'results_summary'>, 'variable'>;

/** The result that the viewport shows, as the tools name it. */
export interface Subject {
  content: ResultContent;
  piece: ResultPiece;
  /** The run, session or files, and the mesh. */
  run: Source;
  /** Added to `run`, it names the step on show. */
  moment: Source;
  /** Changes when `moment` holds new values. */
  revision: number;
  /** Changes when the run has new steps. */
  growth: number;
}

export function subjectOf(content: ResultContent, chosenPiece: number | null): Subject {
  const { source, frame, pieces } = content;
  const piece = pieces[chosenPiece ?? -1] ?? pieces.find(({ field }) => field) ?? pieces[0];
  const model_part = piece.modelPart ?? undefined;
  const revision = frame.revision ?? 0;
  const common = { content, piece, revision, growth: revision + source.frames.length };
  if (source.kind === 'session') {
    return { ...common, run: { session_id: source.sessionId, model_part }, moment: {} };
  }
  if (source.kind === 'files') {
    return {
      ...common,
      run: { file: source.frames[0].files[0].path },
      moment: { file: piece.path },
    };
  }
  return {
    ...common,
    run: { job_id: source.jobId, stage: frame.stage, model_part },
    moment: frame.mode === undefined ? { step: frame.step ?? undefined } : { mode: frame.mode },
  };
}

export function unconvergedStepsOf(source: ResultSource, stage?: number): Set<unknown> {
  if (source.kind === 'session') return new Set(shownSession()?.unconverged_steps);
  const failed = source.frames.filter(
    (frame) => frame.converged === false && frame.stage === stage,
  );
  return new Set(failed.map(({ step }) => step));
}

/** The last two arguments of `useAnswer`, for a question about one step or about all of them. */
export function timingOf({ moment, revision, growth }: Subject, isOverTime: boolean) {
  return isOverTime ? ([{}, growth] as const) : ([moment, revision] as const);
}
