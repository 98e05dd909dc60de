import type { Kratos } from '../kratos/kratos';
import type { ToolWorkers } from '../kratos/tool-worker';
import type { ComputeProcess } from '../platform/compute-process';
import type { EventLog } from '../platform/events';
import type { PathPolicy } from '../platform/paths';
import type { SharedFiles } from '../platform/shared-files';
import type { MeshWorks } from './work';

/** What the mesh commands work with. */
export interface MeshServices {
  home: string;
  events: EventLog;
  paths: PathPolicy;
  files: SharedFiles;
  compute: ComputeProcess;
  kratos: Kratos;
  tools: ToolWorkers;
  works: MeshWorks;
}
