import path from 'node:path';
import { z } from 'zod';
import { pathArgument } from '../../platform/arguments';
import { defineCommand } from '../../platform/command';
import { WorkbenchError } from '../../platform/errors';
import { outputUnitsArgument, unitsAt } from '../case-units';
import type { MeshServices } from '../services';
import { preparationArguments } from '../store/schema';
import { meshSummarySchema } from '../summary-schema';
import {
  meshPath,
  overwriteArgument,
  typeName,
  writeMesh,
  WRITTEN_LISTS,
  writtenSchema,
} from '../writing';
import { exportMeshFile } from './export';
import { formatOf } from './file-formats';
import { importMeshFile } from './import';

const fileFormat = z.string().nullish().describe("meshio's name for it; by extension if absent");

const importResultSchema = z.object({
  format: z.string(),
  dim: z.number(),
  scale: z.number().describe('What the coordinates were multiplied by'),
  repairs: z.object({
    inverted_elements: z.number(),
    inward_conditions: z.number(),
    reversed_shells: z.number(),
  }),
});

function importMesh(services: MeshServices) {
  return defineCommand({
    name: 'mesh_import',
    description:
      'Convert a mesh file (Gmsh, VTK, Abaqus, Nastran, MED, STL…) to .mdpa. The top dimension gives elements, lower ones conditions, groups parts. Repairs inverted cells. Types are generic without physics.',
    toolset: 'meshes',
    effect: 'destructive',
    approval: 'diff',
    input: z.object({
      source: pathArgument,
      output: meshPath,
      ...preparationArguments,
      units: outputUnitsArgument,
      element_name: typeName.nullish(),
      condition_name: typeName.nullish(),
      property_id: z.int().min(0).max(0xffff_ffff).default(1),
      file_format: fileFormat,
      overwrite: overwriteArgument,
    }),
    output: writtenSchema(importResultSchema),
    paths: ['source', 'output'],
    verbatim: WRITTEN_LISTS,
    async handler({ source, output, overwrite, element_name, condition_name, ...rest }, context) {
      const options = {
        ...rest,
        units: await unitsAt(services, output, rest.units),
        element_name: element_name ?? undefined,
        condition_name: condition_name ?? undefined,
      };
      return services.works.run(`Import of ${path.basename(source)}`, context, (progress) =>
        writeMesh(services.files, context.actor, { output, overwrite }, (destination) =>
          importMeshFile(services, source, options, destination, progress),
        ),
      );
    },
  });
}

function exportMesh(services: MeshServices) {
  return defineCommand({
    name: 'mesh_export',
    description:
      'Convert an .mdpa to another format. .msh (Gmsh), .vtu, .vtk, .inp, .med, .xdmf and .npz keep the parts. Refuses to lose cells.',
    toolset: 'meshes',
    effect: 'destructive',
    approval: 'diff',
    input: z.object({
      path: meshPath,
      output: pathArgument,
      file_format: fileFormat,
      overwrite: overwriteArgument,
      linearize_unsupported: z
        .boolean()
        .default(false)
        .describe('Keep only the corners of cells that the format lacks'),
    }),
    output: z.object({
      written_to: z.string(),
      mesh: meshSummarySchema,
      warnings: z.array(z.string()),
    }),
    paths: ['path', 'output'],
    verbatim: ['properties_ids'],
    async handler(
      { path: source, output, file_format, overwrite, linearize_unsupported },
      context,
    ) {
      const { files, works } = services;
      const format = formatOf(output, file_format);
      if (format === 'mdpa' || output.endsWith('.mdpa')) {
        throw new WorkbenchError('UnsupportedFormat', 'An export does not write .mdpa files.', {
          hint: 'Name a file such as mesh.msh or mesh.vtu.',
        });
      }
      await files.markRead(context.actor, source);
      await files.claimOutput(context.actor, output, overwrite);
      const request = { source, format, linearize: linearize_unsupported };
      return works.run(`Export to ${path.basename(output)}`, context, async (progress) => {
        const { result } = await files.write(context.actor, output, (file) =>
          exportMeshFile(services, { ...request, file }, progress),
        );
        return { written_to: output, ...result };
      });
    },
  });
}

export function formatCommands(services: MeshServices) {
  return [importMesh(services), exportMesh(services)] as const;
}
