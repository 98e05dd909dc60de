import { z } from 'zod';
import { MAX_ID } from '../../mesh/edit/members';
import { selectorSchema } from '../../mesh/select/selector';
import { pathArgument } from '../../platform/arguments';
import { defineCommand } from '../../platform/command';
import type { MeshServices } from '../services';
import {
  meshPath,
  outputArguments,
  overwriteArgument,
  typeName,
  writeMesh,
  WRITTEN_LISTS,
  writtenSchema,
} from '../writing';
import { cellQualitySchema, qualityMetricSchema, qualityReportSchema } from './schema';
import type { TopologyTasks } from './tasks';

const MAX_LAYERS = 100_000;

const worstArgument = z.int().min(0).max(1000).describe('How many of the worst cells to list');
const typeNames = z.record(z.string(), typeName);

function quality({ compute, files }: MeshServices) {
  return defineCommand({
    name: 'mdpa_quality',
    description:
      'Size, aspect ratio, angles and scaled Jacobian for each element and condition type, with the worst and the invalid cells.',
    toolset: 'meshes',
    effect: 'read',
    input: z.object({ path: meshPath, worst: worstArgument.default(5) }),
    output: qualityReportSchema,
    paths: ['path'],
    verbatim: ['worst_ids', 'ids'],
    async handler({ path: file, worst }, { actor }) {
      await files.markRead(actor, file);
      return compute.client<TopologyTasks>().run('reportQuality', { file, worst });
    },
  });
}

function cellQuality({ compute, files }: MeshServices) {
  return defineCommand({
    name: 'mesh_cell_quality',
    description:
      'One quality value for each element, with a histogram and where the worst and the inverted elements are.',
    toolset: 'meshes',
    effect: 'read',
    input: z.object({
      path: meshPath,
      metric: qualityMetricSchema.default('scaled_jacobian'),
      worst: worstArgument.default(10),
    }),
    output: cellQualitySchema,
    paths: ['path'],
    hasArrays: true,
    async handler({ path: file, metric, worst }, { actor }) {
      await files.markRead(actor, file);
      return compute.client<TopologyTasks>().run('rateCells', { file, metric, worst });
    },
  });
}

function extractBoundary({ compute, files }: MeshServices) {
  return defineCommand({
    name: 'mdpa_extract_boundary',
    description:
      'Put outward conditions on the free faces of solids, or the free edges of surface cells, and those in a sub model part.',
    toolset: 'meshes',
    effect: 'destructive',
    approval: 'diff',
    input: z.object({
      path: meshPath,
      condition_name: z
        .union([typeName, typeNames])
        .describe('A type, or one for each number of nodes: {"3": …, "4": …}'),
      sub_model_part: z.string().describe('Dotted path without the root; created if missing'),
      element_part: z.string().nullish().describe("The boundary of this part's elements alone"),
      selector: selectorSchema.nullish().describe('Keeps the sides whose nodes are all selected'),
      property_id: z.int().min(0).max(MAX_ID).default(1),
      reuse_existing: z
        .boolean()
        .default(false)
        .describe('Where a side has such a condition already, take it and add none'),
      ...outputArguments,
    }),
    output: writtenSchema(
      z.object({
        conditions_created: z.number(),
        condition_ids: z.array(z.number()).describe('The first and the last; empty if none'),
        part: z.string(),
        conditions_reused: z.number(),
        conditions_doubled: z.number().describe('New ones on sides that had a condition'),
      }),
    ),
    paths: ['path', 'output'],
    verbatim: WRITTEN_LISTS,
    handler({ path, output, overwrite, ...options }, { actor }) {
      return writeMesh(files, actor, { path, output, overwrite }, (destination) =>
        compute
          .client<TopologyTasks>()
          .run('extractBoundary', { source: path, options, ...destination }),
      );
    },
  });
}

function extrude({ compute, files }: MeshServices) {
  return defineCommand({
    name: 'mdpa_extrude',
    description:
      'Sweep a mesh in the x-y plane along z: triangles to prisms, quadrilaterals to hexahedra, lines to quadrilaterals. Parts are carried, and the caps become zmin and zmax.',
    toolset: 'meshes',
    effect: 'destructive',
    approval: 'diff',
    input: z.object({
      path: meshPath,
      output: pathArgument.describe('The .mdpa file to write'),
      heights: z
        .array(z.number())
        .min(1)
        .max(MAX_LAYERS)
        .describe('The thickness of each layer; all negative to go downward'),
      z0: z.number().default(0).describe('Where the first layer starts'),
      element_names: typeNames.nullish().describe('New type by old; its 3D kin by default'),
      condition_names: typeNames.nullish().describe('New type by old; its 3D kin by default'),
      cap_condition_names: typeNames
        .nullish()
        .describe('Type by number of nodes, as {"4": …}. Without it the caps hold only nodes'),
      overwrite: overwriteArgument,
    }),
    output: writtenSchema(z.object({ layers: z.number() })),
    paths: ['path', 'output'],
    verbatim: WRITTEN_LISTS,
    async handler({ path, output, overwrite, ...options }, { actor }) {
      // This is another mesh, so it needs leave even to replace its own source.
      if (!overwrite) await files.claimOutput(actor, output, false);
      return writeMesh(files, actor, { path, output, overwrite }, (destination) =>
        compute
          .client<TopologyTasks>()
          .run('extrudeMesh', { source: path, options, ...destination }),
      );
    },
  });
}

export function topologyCommands(services: MeshServices) {
  return [
    quality(services),
    cellQuality(services),
    extractBoundary(services),
    extrude(services),
  ] as const;
}
