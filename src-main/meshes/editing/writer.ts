import type { CommandContext } from '../../platform/command';
import type { EditRequest, Saved } from '../mesh-files';
import type { MeshServices } from '../services';
import { writeMesh, WRITTEN_LISTS } from '../writing';
import type { writerTasks } from './tasks';

type Tasks = typeof writerTasks;
type OptionsOf<Name extends keyof Tasks> = Parameters<Tasks[Name]>[0]['options'];
type ResultOf<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>['result'];

interface Target {
  path: string;
  output?: string | null;
  overwrite: boolean;
}

/** What every command that edits a mesh declares, with a handler that runs the task. */
export function writer<Name extends keyof Tasks>({ compute, files }: MeshServices, task: Name) {
  type Task = (request: EditRequest<unknown>) => Promise<Saved<ResultOf<Name>>>;
  const client = compute.client<Record<string, Task>>();
  return {
    toolset: 'meshes',
    effect: 'write',
    approval: 'diff',
    paths: ['path', 'output'],
    verbatim: [...WRITTEN_LISTS, 'node_ids', 'tables', 'properties'],
    handler: (
      input: Target & OptionsOf<Name>,
      { actor }: CommandContext,
      companions?: Record<string, string>,
    ) => {
      const { path, output, overwrite, ...options } = input;
      return writeMesh(
        files,
        actor,
        { path, output, overwrite },
        (destination) => client.run(task, { ...destination, source: path, options }),
        companions,
      );
    },
  } as const;
}

/** For a command that makes another mesh, and so needs leave even to replace its own source. */
export function copyWriter<Name extends keyof Tasks>(services: MeshServices, task: Name) {
  const { handler, ...declared } = writer(services, task);
  return {
    ...declared,
    async handler(input: Target & OptionsOf<Name> & { output: string }, context: CommandContext) {
      if (!input.overwrite) await services.files.claimOutput(context.actor, input.output, false);
      return handler(input, context);
    },
  };
}
