import type { JobEvent } from '../client/types';

export type StepEvent = Extract<JobEvent, { type: 'step' }>;
type ResultEvent = Extract<JobEvent, { type: 'result' }>;

/** One stop on the timeline: the files that are drawn together. */
export interface Frame {
  files: { path: string; modelPart: string | null }[];
  step: number | null;
  time: number | null;
  converged: boolean | null;
  stage?: number;
  mode?: number;
  eigenvalue?: number;
  frequencyHz?: number;
  /** Of the live session that it was taken from. */
  revision?: number;
}

/** A run's steps and frames. It grows in place, so a step costs the same however many came first. */
export class RunHistory {
  readonly steps: StepEvent[] = [];
  readonly unconvergedSteps: StepEvent[] = [];
  readonly frames: Frame[] = [];
  eigenKind: 'vibration' | 'buckling' | null = null;
  /** The `since` of the next request for events. */
  nextSince = 0;
  private readonly frameIndices = new Map<string, number>();

  add(event: JobEvent) {
    if (event.type === 'step') this.steps.push(event);
    if (event.type === 'step' && !event.converged) this.unconvergedSteps.push(event);
    if (event.type === 'eigenvalues') this.eigenKind = event.kind;
    if (event.type === 'result' && event.source === 'workbench') this.addResult(event);
  }

  private addResult(event: ResultEvent) {
    const key = [event.stage, event.step, event.mode].join(':');
    const index = this.frameIndices.get(key) ?? this.frames.length;
    this.frameIndices.set(key, index);
    const modelPart = event.model_part ?? null;
    const earlier = this.frames.at(index);
    const otherFiles = earlier?.files.filter((file) => file.modelPart !== modelPart) ?? [];
    this.frames[index] = {
      files: [...otherFiles, { path: event.file, modelPart }],
      step: event.step,
      time: event.time,
      converged: earlier?.converged === false ? false : (event.converged ?? null),
      stage: event.stage,
      mode: event.mode,
      eigenvalue: event.eigenvalue,
      frequencyHz: event.frequency_hz,
    };
  }
}
