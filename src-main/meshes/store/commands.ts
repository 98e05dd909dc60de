import { copyFile } from 'node:fs/promises';
import { z } from 'zod';
import { defineCommand } from '../../platform/command';
import { errorSchema, toFailure } from '../../platform/errors';
import { isCadFile, previewCad } from '../cad/import';
import { unitsAt } from '../case-units';
import { previewMeshFile } from '../formats/import';
import type { MeshServices } from '../services';
import { meshPath, overwriteArgument, refuseOtherExtension, WRITTEN_LISTS } from '../writing';
import type { MeshStore } from './mesh-store';
import {
  inspectedMeshSchema,
  meshingArguments,
  meshPreviewSchema,
  meshSourceArguments,
  storedMeshSchema,
  uploadArguments,
} from './schema';
import { sourceOf } from './source';

const storedName = z.string().describe('A name from list_meshes');

export function storeCommands(services: MeshServices, store: MeshStore) {
  const { home, files, works } = services;

  const preview = defineCommand({
    name: 'preview_mesh',
    description:
      'What a mesh or CAD file holds, without storing it: size, unit, groups, and for CAD an estimate of the elements.',
    toolset: 'meshes',
    effect: 'read',
    runsCode: (input) => input.run_script === true,
    input: z.object({ ...meshSourceArguments, ...meshingArguments }),
    output: meshPreviewSchema,
    paths: ['path'],
    async handler(input, { signal, reportProgress }) {
      const progress = { signal, report: (message: string) => reportProgress(() => message) };
      const { name, use } = sourceOf(input, home);
      const found = await use((source) =>
        isCadFile(name)
          ? previewCad(services, source.file, input, progress)
          : previewMeshFile(services, source, progress),
      );
      return { ...found, name };
    },
  });

  const upload = defineCommand({
    name: 'upload_mesh',
    description:
      'Store any mesh or CAD file (.msh, .mdpa, .vtu, .inp, .step…) as a Kratos model for create_project. Groups become parts. Give length_unit and physics.',
    toolset: 'meshes',
    core: true,
    effect: 'destructive',
    // A file's content is too long to review as an argument. A script must be seen before it runs.
    approval: ({ content, run_script }) => (content && !run_script ? 'diff' : 'call'),
    input: uploadArguments,
    output: inspectedMeshSchema,
    paths: ['path'],
    verbatim: WRITTEN_LISTS,
    async handler(input, context) {
      const { name, use } = sourceOf(input, home);
      const { content: _content, ...options } = input;
      if (!input.overwrite) store.refuseTaken(name);
      return works.run(
        `Importing ${name}`,
        context,
        (progress) => use((source) => store.add(source, options, context.actor, progress)),
        input.wait_seconds,
      );
    },
  });

  const list = defineCommand({
    name: 'list_meshes',
    description: 'The meshes in the store, with size, order, boundary groups and sha256.',
    toolset: 'meshes',
    effect: 'read',
    input: z.object({}),
    output: z.object({
      meshes: z.array(storedMeshSchema),
      unreadable: z.array(z.object({ name: z.string(), error: errorSchema })),
    }),
    async handler() {
      const meshes = [];
      const unreadable = [];
      for (const name of await store.names()) {
        try {
          meshes.push(storedMeshSchema.parse(await store.get(name)));
        } catch (error) {
          unreadable.push({ name, error: toFailure(error).error });
        }
      }
      return { meshes, unreadable };
    },
  });

  const inspect = defineCommand({
    name: 'inspect_mesh',
    description: 'A stored mesh in full: counts, groups, quality, and what its import repaired.',
    toolset: 'meshes',
    effect: 'read',
    input: z.object({ name: storedName }),
    output: inspectedMeshSchema,
    verbatim: WRITTEN_LISTS,
    handler: ({ name }) => store.inspect(name),
  });

  const remove = defineCommand({
    name: 'delete_mesh',
    description: 'Remove a mesh from the store. Cases made of it keep their own copy.',
    toolset: 'meshes',
    effect: 'destructive',
    input: z.object({ name: storedName }),
    output: z.object({ deleted: z.string() }),
    handler: async ({ name }, { actor }) => ({ deleted: await store.delete(name, actor) }),
  });

  const copy = defineCommand({
    name: 'copy_mesh',
    description: 'Write a stored mesh as an .mdpa file, such as the mesh of an existing case.',
    toolset: 'meshes',
    effect: 'destructive',
    approval: 'diff',
    input: z.object({ name: storedName, output: meshPath, overwrite: overwriteArgument }),
    output: z.object({ written_to: z.string() }),
    paths: ['output'],
    async handler({ name, output, overwrite }, { actor }) {
      const stored = await store.get(name);
      refuseOtherExtension(output);
      await unitsAt(services, output, stored.units);
      await files.claimOutput(actor, output, overwrite);
      await files.write(actor, output, (draft) => copyFile(stored.path, draft));
      return { written_to: output };
    },
  });

  return [preview, upload, list, inspect, remove, copy] as const;
}
