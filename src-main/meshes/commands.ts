import { z } from 'zod';
import { describePage, pageArguments, pageSchema } from '../platform/arguments';
import { defineCommand } from '../platform/command';
import type { Compute } from '../platform/compute-process';
import type { SharedFiles } from '../platform/shared-files';
import { checkWithKratos, kratosReadSchema, type ReadWithKratos } from './kratos-read';
import { meshProblemSchema } from './problem-schema';
import { meshSummarySchema } from './summary-schema';
import { meshSurfaceSchema, surfaceFilterSchema } from './surface-schema';
import type { MeshTasks } from './tasks';
import { meshPath, refuseOtherExtension, typeName, verdict } from './writing';

export interface MeshDependencies {
  compute: Compute<MeshTasks>;
  files: SharedFiles;
  readWithKratos: ReadWithKratos;
}

export const gridArguments = {
  kind: z.enum(['line', 'rectangle', 'box']),
  size: z.array(z.number().positive()).min(1).max(3).describe('One length for each axis'),
  divisions: z.array(z.int().positive()).min(1).max(3).describe('Cells along each axis'),
  element_name: typeName
    .nullish()
    .describe(
      'Structural by default. Thermal and fluid: Element2D3N or Element3D4N, with triangles',
    ),
  condition_name: typeName
    .nullish()
    .describe(
      'Suits the element by default. A line has none unless named, e.g. PointLoadCondition2D1N',
    ),
  triangles: z.boolean().default(false).describe('Triangles, or tetrahedra in a box'),
};

export function gridRequest(given: z.output<z.ZodObject<typeof gridArguments>>) {
  const { element_name, condition_name, ...grid } = given;
  return {
    ...grid,
    elementName: element_name ?? undefined,
    conditionName: condition_name ?? undefined,
  };
}

function createStructuredMesh({ compute, files }: MeshDependencies) {
  return defineCommand({
    name: 'mdpa_create_structured_mesh',
    description:
      'Write a structured mesh from the origin, replacing the file. Parts: domain, plus start/end (line), left/right/bottom/top (rectangle) or xmin…zmax (box). Boundaries face outward.',
    toolset: 'meshes',
    core: true,
    effect: 'destructive',
    approval: 'diff',
    input: z.object({ path: meshPath, ...gridArguments }),
    output: meshSummarySchema.extend({ written_to: z.string() }),
    paths: ['path'],
    verbatim: ['properties_ids'],
    async handler({ path: file, ...grid }, { actor }) {
      refuseOtherExtension(file);
      const { result } = await files.write(actor, file, (draft) =>
        compute.run('createStructuredMesh', { file: draft, ...gridRequest(grid) }),
      );
      return { written_to: file, ...result };
    },
  });
}

function inspect({ compute, files }: MeshDependencies) {
  return defineCommand({
    name: 'mdpa_inspect',
    description: 'Counts, types, bounding box, sub model parts and data blocks of a mesh.',
    toolset: 'meshes',
    core: true,
    effect: 'read',
    input: z.object({ path: meshPath }),
    output: meshSummarySchema,
    paths: ['path'],
    verbatim: ['properties_ids'],
    async handler({ path: file }, { actor }) {
      await files.markRead(actor, file);
      return compute.run('inspectMesh', { file });
    },
  });
}

function validate({ compute, files, readWithKratos }: MeshDependencies) {
  return defineCommand({
    name: 'mdpa_validate',
    description:
      'Check a mesh more strictly than Kratos: numbers, row lengths, ids, inverted elements, stray nodes and conditions, empty parts.',
    toolset: 'meshes',
    effect: 'read',
    input: z.object({
      path: meshPath,
      deep: z.boolean().default(false).describe('Also let Kratos read it'),
    }),
    output: z.object({
      valid: z.boolean(),
      issues: z.array(z.string()),
      warnings: z.array(z.string()),
      problems: z.array(meshProblemSchema),
      kratos_read: kratosReadSchema.optional(),
    }),
    paths: ['path'],
    verbatim: ['ids'],
    async handler({ path: file, deep }, { actor }) {
      await files.markRead(actor, file);
      const { problems } = await compute.run('validateMesh', { file });
      if (!deep) return verdict(problems);
      if (problems.some(({ code }) => code === 'unreadable')) {
        const error = 'Not tried, since the file is malformed.';
        return { ...verdict(problems), kratos_read: { read_ok: false, error } };
      }
      const kratos = await checkWithKratos(
        readWithKratos,
        file,
        await compute.run('inspectMesh', { file }),
      );
      return { ...verdict([...problems, ...kratos.problems]), kratos_read: kratos.kratosRead };
    },
  });
}

function getNodes({ compute, files }: MeshDependencies) {
  return defineCommand({
    name: 'mdpa_get_nodes',
    description: 'Ids and coordinates of the nodes of a mesh, in id order.',
    toolset: 'meshes',
    effect: 'read',
    input: z.object({
      path: meshPath,
      sub_model_part: z.string().nullish().describe('Dotted path without the root'),
      node_ids: z.array(z.int().min(0)).max(100_000).nullish(),
      ...pageArguments(100),
    }),
    output: pageSchema.extend({
      nodes: z.array(z.object({ id: z.number(), x: z.number(), y: z.number(), z: z.number() })),
      missing_ids: z.array(z.number()).describe('Asked for, but not in the mesh or part'),
    }),
    paths: ['path'],
    verbatim: ['missing_ids'],
    async handler({ path: file, sub_model_part, node_ids, offset, limit }, { actor }) {
      await files.markRead(actor, file);
      const query = {
        part: sub_model_part ?? undefined,
        ids: node_ids ?? undefined,
        offset,
        limit,
      };
      const { count, nodes, missingIds } = await compute.run('listMeshNodes', { file, ...query });
      return { ...describePage(count, offset, limit), nodes, missing_ids: missingIds };
    },
  });
}

function surface({ compute, files }: MeshDependencies) {
  return defineCommand({
    name: 'mesh_surface',
    description: 'The triangles, lines and points that draw a mesh and each of its parts.',
    toolset: 'meshes',
    effect: 'read',
    input: z.object({ path: meshPath, ...surfaceFilterSchema.shape }),
    output: meshSurfaceSchema,
    paths: ['path'],
    hasArrays: true,
    async handler({ path: file, ...filter }, { actor }) {
      await files.markRead(actor, file);
      return compute.run('meshSurface', { file, ...filter });
    },
  });
}

export function meshCommands(deps: MeshDependencies) {
  return [
    createStructuredMesh(deps),
    inspect(deps),
    validate(deps),
    getNodes(deps),
    surface(deps),
  ] as const;
}
