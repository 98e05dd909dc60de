import type { WorkbenchError } from '../../platform/errors';
import type { Stage } from '../definition';
import type { RunRecord } from '../record';
import type { StageOutput, StageStatus } from '../schema';
import type { PipelineServices } from '../services';

export interface FinishedStage {
  status: StageStatus;
  folder: string;
  output: StageOutput;
}

/** What a stage works with. */
export interface StageWork<Settings extends Stage = Stage> {
  name: string;
  stage: Settings;
  record: RunRecord;
  services: PipelineServices;
  /** By name, the stages whose outputs it takes. */
  inputs: Map<string, FinishedStage>;
  folder: string;
  /** Aborts when the run is cancelled. */
  signal: AbortSignal;
  update(changes: Pick<Partial<StageStatus>, 'summary' | 'job_id' | 'study_id'>): void;
}

/** A stage that fails may still have numbers to show. */
export interface StageResult {
  output: StageOutput;
  failure?: WorkbenchError;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}
