import type { Kratos } from '../kratos/kratos';
import type { ToolWorkers } from '../kratos/tool-worker';
import type { ComputeProcess } from '../platform/compute-process';
import type { EventLog } from '../platform/events';
import type { PathPolicy } from '../platform/paths';
import type { SharedFiles } from '../platform/shared-files';
import type { UnitSystem } from '../platform/unit-systems';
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
  /** Null for a folder that is no case, or one that does not say. */
  unitsOfCase: (folder: string) => Promise<UnitSystem | null>;
  /** The new texts, by file, of the case files that name a part of this mesh. */
  textsAfterRename: (mesh: string, from: string, to: string) => Promise<Record<string, string>>;
}
