import type { Compute } from '../../platform/compute-process';
import type { SharedFiles } from '../../platform/shared-files';
import type { ResultDependencies } from '../commands';
import type { ProbeFile } from './history';
import type { SamplingTasks } from './tasks';

export interface SamplingDependencies extends ResultDependencies {
  sampling: Compute<SamplingTasks>;
  files: SharedFiles;
}

/** Stops a walk through many files once the caller has gone. */
export function fileProber({ compute }: ResultDependencies, signal: AbortSignal): ProbeFile {
  return (file, query) => {
    signal.throwIfAborted();
    return compute.run('probeResult', { file, ...query });
  };
}
