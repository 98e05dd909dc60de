import type { Cases } from '../cases/cases';
import type { ReadyCases } from '../cases/presets/ready-cases';
import type { jobCommands } from '../jobs/commands';
import type { Jobs } from '../jobs/jobs';
import type { MeshServices } from '../meshes/services';
import type { Command, CommandContext, CommandTypes } from '../platform/command';
import type { FileTasks } from '../platform/file-tasks';
import type { studyCommands } from '../studies/commands';

export type StageTools = CommandTypes<
  [...ReturnType<typeof jobCommands>, ...ReturnType<typeof studyCommands>]
>;

export interface PipelineServices extends MeshServices {
  cases: Cases;
  ready: ReadyCases;
  jobs: Jobs;
  /** The commands that stages call. */
  commands: readonly Command[];
}

export function hashFiles({ compute }: PipelineServices, files: string[]): Promise<string[]> {
  return compute.client<FileTasks>().run('hashFiles', { files });
}

/** For work that goes on after the call that asked for it. */
export function detachedContext(actor: CommandContext['actor']): CommandContext {
  return { actor, signal: new AbortController().signal, reportProgress() {} };
}
