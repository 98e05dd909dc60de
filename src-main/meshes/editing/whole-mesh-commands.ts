import { z } from 'zod';
import { pointSchema } from '../../mesh/select/selector';
import { pathArgument } from '../../platform/arguments';
import { defineCommand } from '../../platform/command';
import type { MeshServices } from '../services';
import { meshPath, outputArguments, overwriteArgument, writtenSchema } from '../writing';
import { byMemberKind, includeArgument, newId, nodeArguments, partPath } from './schema';
import { copyWriter, writer } from './writer';

const newFileArguments = {
  output: pathArgument.describe('The .mdpa file to write'),
  overwrite: overwriteArgument,
};

const idChanges = z.record(z.string(), z.number()).describe("The other mesh's ids that changed");

const mergedSchema = z.object({
  node_offset: z.number(),
  element_offset: z.number(),
  condition_offset: z.number(),
  geometry_offset: z.number(),
  constraint_offset: z.number(),
  merge: z.object({ merged: z.number(), degenerate_entities: z.number() }).optional(),
  coincident_nodes: z.number().describe('At the place of a node of the first mesh, but not joined'),
  united_parts: z.array(z.string()),
  new_property_ids: idChanges,
  new_table_ids: idChanges,
});

export function wholeMeshCommands(services: MeshServices) {
  const transform = defineCommand({
    ...writer(services, 'transformMesh'),
    name: 'mdpa_transform',
    description:
      'Translate, rotate, scale or mirror a mesh, or some of its nodes. Reflections keep elements positive and conditions outward.',
    input: z.object({
      path: meshPath,
      operation: z.enum(['translate', 'rotate', 'scale', 'mirror']),
      ...nodeArguments,
      vector: pointSchema.nullish().describe('translate'),
      angle: z.number().nullish().describe('rotate: degrees, right-handed'),
      axis: pointSchema.nullish().describe('rotate: z by default'),
      origin: pointSchema.nullish().describe('rotate, scale: the point that stays'),
      factors: z
        .union([z.number(), z.array(z.number()).min(1).max(3)])
        .nullish()
        .describe('scale: one, or one for each axis'),
      point: pointSchema.nullish().describe('mirror: on the plane, the origin by default'),
      normal: pointSchema.nullish().describe('mirror'),
      ...outputArguments,
    }),
    output: writtenSchema(z.object({ nodes: z.number(), reoriented_entities: z.number() })),
  });

  const merge = defineCommand({
    ...copyWriter(services, 'mergeMeshes'),
    name: 'mdpa_merge',
    description:
      "Write two meshes as one. The other's ids are offset, and parts of equal name unite.",
    paths: ['path', 'other', 'output'],
    input: z.object({
      path: meshPath,
      other: meshPath,
      merge_tolerance: z
        .number()
        .min(0)
        .nullish()
        .describe('Join each node of the other to the nearest of the first within this distance'),
      ...newFileArguments,
    }),
    output: writtenSchema(mergedSchema),
  });

  const renumber = defineCommand({
    ...writer(services, 'renumberMesh'),
    name: 'mdpa_renumber',
    description:
      'Number the nodes, entities and constraints of a mesh without gaps, in their present order.',
    input: z.object({ path: meshPath, start: newId.default(1), ...outputArguments }),
    output: writtenSchema(
      byMemberKind(z.object({ first: z.number(), last: z.number() }).partial()),
    ),
  });

  const extract = defineCommand({
    ...copyWriter(services, 'extractMeshPart'),
    name: 'mdpa_extract',
    description:
      'Write one sub model part as a mesh of its own, with its ids, data and constraints.',
    input: z.object({
      path: meshPath,
      sub_model_part: partPath,
      include: includeArgument,
      ...newFileArguments,
    }),
    output: writtenSchema(z.object({ extracted: z.string() })),
  });

  return [transform, merge, renumber, extract] as const;
}
