import { z } from 'zod';
import { pathArgument } from '../../platform/arguments';
import { boundsSchema } from '../../platform/arrays';
import { unitSystemSchema } from '../../platform/unit-systems';
import { meshProblemSchema } from '../problem-schema';
import { meshSummarySchema } from '../summary-schema';
import { workWaitArgument } from '../work';
import { typeName } from '../writing';

export const lengthUnitSchema = z.enum(['m', 'cm', 'mm', 'um', 'in', 'ft']);

/** `structural` takes surface cells in space as shells and lines as trusses. */
export const physicsSchema = z.enum(['structural', 'thermal', 'fluid', 'generic']);

/** A file, from the caller's disk or sent along. */
export const meshSourceArguments = {
  name: z.string().describe("A bare file name; its extension tells the file's format"),
  content: z.string().optional(),
  encoding: z.string().default('text').describe('Of content: text or base64'),
  path: pathArgument.optional().describe('A local file, in place of content'),
  run_script: z.boolean().default(false).describe('Allow a .geo file to run: it is a program'),
};

/** How a file becomes a model. */
export const preparationArguments = {
  length_unit: lengthUnitSchema
    .optional()
    .describe("Of the file's coordinates; unscaled if absent"),
  units: unitSystemSchema.default('SI').describe('The system to scale into, given length_unit'),
  physics: physicsSchema.optional().describe('Chooses the types; an .mdpa keeps its own if absent'),
  element_name: typeName.optional(),
  condition_name: typeName.optional(),
};

/** How CAD is meshed. Sizes are in the file's own length unit. */
export const meshingArguments = {
  size: z.number().positive().optional().describe("CAD: element size, in the file's length unit"),
  size_min: z.number().positive().optional(),
  order: z.literal([1, 2]).optional().describe('CAD: 1 for linear cells, 2 for quadratic ones'),
  dim: z.literal([2, 3]).optional().describe('CAD: 2 meshes only surfaces'),
  quads: z.boolean().optional().describe('CAD: quadrilaterals in place of triangles, in 2D'),
};

/** What a file holds, before anything is meshed or stored. */
export const meshPreviewSchema = z.object({
  name: z.string(),
  kind: z.enum(['mesh', 'cad']),
  format: z.string(),
  dim: z.number(),
  bounding_box: boundsSchema.describe("In the file's own length unit"),
  declared_unit: lengthUnitSchema.nullable().describe('What the file says of itself, if anything'),
  nodes: z.number().describe('An estimate for CAD'),
  elements: z.number().describe('An estimate for CAD'),
  groups: z.array(z.string()),
  cad: z
    .object({
      size: z
        .number()
        .describe('The size that the estimate is for; a suggestion if none was given'),
      solids: z.number(),
      faces: z.number(),
    })
    .nullable(),
});

export const uploadArguments = z.object({
  ...meshSourceArguments,
  ...preparationArguments,
  ...meshingArguments,
  overwrite: z.boolean().default(false).describe('Replace a stored mesh of this name'),
  wait_seconds: workWaitArgument,
});

export const uploadFactsSchema = z.object({
  format: z.string(),
  bytes: z.number().describe('Of the uploaded file'),
  sha256: z.string().describe('Of the uploaded file'),
  uploaded_at: z.number(),
  units: unitSystemSchema.nullable(),
  physics: physicsSchema.nullable(),
});

const meshFactsSchema = z.object({
  dim: z.number(),
  nodes: z.number(),
  elements: z.number(),
  geometry_order: z.number(),
  boundaries: z.record(z.string(), z.number()).describe('Faces or edges in each group'),
  groups: z.array(z.string()).describe('Every sub model part'),
  bounding_box: boundsSchema,
  from_cad: z.boolean(),
});

export const storedMeshSchema = z.object({
  name: z.string(),
  path: z.string().describe('The .mdpa that was made of it, which the mdpa_* tools take'),
  ...uploadFactsSchema.shape,
  ...meshFactsSchema.shape,
});

export const inspectedMeshSchema = storedMeshSchema.extend({
  quality: z.object({
    min: z.number().nullable().describe('Scaled Jacobian: 1 is ideal, 0 or less is unusable'),
    mean: z.number().nullable(),
    max_aspect_ratio: z.number().nullable(),
    invalid: z.number(),
  }),
  summary: meshSummarySchema,
  warnings: z.array(z.string()).describe('What the import repaired, and what is still wrong'),
  problems: z.array(meshProblemSchema),
});

export type LengthUnit = z.infer<typeof lengthUnitSchema>;
export type Physics = z.infer<typeof physicsSchema>;
export type MeshPreview = z.infer<typeof meshPreviewSchema>;
export type UploadOptions = Omit<z.infer<typeof uploadArguments>, 'content'>;
export type MeshFacts = z.infer<typeof meshFactsSchema>;
export type StoredMesh = z.infer<typeof storedMeshSchema>;
export type InspectedMesh = z.infer<typeof inspectedMeshSchema>;

declare module '../../platform/events' {
  interface EventPayloads {
    'mesh_store.changed': { name: string };
  }
}
