import path from 'node:path';
import { z } from 'zod';
import { pathArgument } from '../../platform/arguments';
import { defineCommand } from '../../platform/command';
import type { MeshServices } from '../services';
import { preparationArguments } from '../store/schema';
import {
  meshPath,
  overwriteArgument,
  typeName,
  writeMesh,
  WRITTEN_LISTS,
  writtenSchema,
} from '../writing';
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
      element_name: typeName.nullish(),
      condition_name: typeName.nullish(),
      property_id: z.int().min(0).max(0xffff_ffff).default(1),
      file_format: fileFormat,
      overwrite: overwriteArgument,
    }),
    output: writtenSchema(importResultSchema),
    paths: ['source', 'output'],
    verbatim: WRITTEN_LISTS,
    handler({ source, output, overwrite, element_name, condition_name, ...rest }, context) {
      const options = {
        ...rest,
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

export function formatCommands(services: MeshServices) {
  return [importMesh(services)] as const;
}
