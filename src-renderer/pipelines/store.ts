import { create } from 'zustand';
import type { PipelineEntry, RunSummary } from '../../src-main/pipelines/schema';
import type { Tone } from '../stores/job-facts';

export const STATUS_TONES = {
  pending: 'neutral',
  running: 'busy',
  succeeded: 'ok',
  cached: 'ok',
  failed: 'error',
  skipped: 'neutral',
  cancelled: 'warning',
} satisfies Record<string, Tone>;

interface PipelinesState {
  /** A pipeline's file, or an example's name. */
  source: string | null;
  /** Null for the latest. */
  runId: string | null;
  stage: string | null;
  /** These count changes, so that what is shown is asked for again. */
  runsRevision: number;
  listRevision: number;
}

export const usePipelines = create<PipelinesState>(() => ({
  source: null,
  runId: null,
  stage: null,
  runsRevision: 0,
  listRevision: 0,
}));

export const sourceOf = ({ file, name }: PipelineEntry) => file ?? name;

export function isPipelineFile(path: string): boolean {
  return /[\\/.]pipeline\.json$/i.test(path) || path === usePipelines.getState().source;
}

export function choosePipeline(source: string) {
  usePipelines.setState({ source, runId: null, stage: null });
}

export function refreshPipelines() {
  usePipelines.setState(({ runsRevision, listRevision }) => ({
    runsRevision: runsRevision + 1,
    listRevision: listRevision + 1,
  }));
}

export function receivePipelineRun({ progress }: RunSummary) {
  // A run that begins may be of a file that is not listed yet.
  if (progress.done === 0) refreshPipelines();
  else usePipelines.setState(({ runsRevision }) => ({ runsRevision: runsRevision + 1 }));
}
