import { z } from 'zod';
import { CONVERSION_MODES } from '../../mesh/edit/convert-cells-modes';
import { pathArgument } from '../../platform/arguments';
import { boundsSchema, vector3Schema } from '../../platform/arrays';
import { outputUnitsArgument } from '../case-units';
import { lengthUnitSchema, physicsSchema } from '../store/schema';
import { workWaitArgument } from '../work';
import { meshPath, outputArguments, overwriteArgument, typeName } from '../writing';

const ringSchema = z
  .array(z.tuple([z.number(), z.number()]))
  .min(3)
  .max(10_000);
const length = z.number().positive();
const order = z.literal([1, 2]).nullish().describe('1 for linear cells, 2 for quadratic ones');
const runScript = z
  .boolean()
  .default(false)
  .describe('Allow a .geo source to run: it is a program');

export const generateArguments = z.object({
  output: meshPath,
  kind: z.enum(['polygon', 'shape', 'file']),
  vertices: ringSchema.nullish().describe('polygon: [x, y] of each corner'),
  holes: z.array(ringSchema).max(1000).nullish(),
  shape: z.enum(['box', 'cylinder', 'sphere']).nullish(),
  shape_params: z
    .record(z.string(), z.unknown())
    .nullish()
    .describe('box: size_xyz, origin; cylinder: radius, height; sphere: radius'),
  cad_file: pathArgument.nullish().describe('STEP, IGES, BREP, or a .geo script, which is run'),
  dim: z.literal([2, 3]).default(3).describe('2 meshes only surfaces'),
  size: length.nullish().describe("Element size, in the geometry's own length unit"),
  size_min: length.nullish().describe('A tenth of size by default'),
  quads: z.boolean().default(false).describe('Quadrilaterals in place of triangles, in 2D'),
  order,
  physics: physicsSchema.nullish().describe('Chooses the types; generic by default'),
  length_unit: lengthUnitSchema
    .nullish()
    .describe('Of the geometry; by default what its file declares'),
  units: outputUnitsArgument,
  element_name: typeName.nullish(),
  condition_name: typeName.nullish(),
  property_id: z
    .int()
    .min(0)
    .max(2 ** 31)
    .default(1),
  overwrite: overwriteArgument,
  timeout: z.number().positive().max(86_400).default(300).describe('Seconds that Gmsh may take'),
  wait_seconds: workWaitArgument,
});

export const remeshArguments = z.object({
  path: meshPath,
  size: length.nullish().describe("Element size, in the mesh's units; as before by default"),
  size_min: length.nullish(),
  order,
  face_sizes: z
    .record(z.string(), length)
    .nullish()
    .describe('Smaller sizes by part or by face tag; as before by default, and {} drops them'),
  accept_loss: z.boolean().default(false).describe('Go on without what cannot be carried over'),
  run_script: runScript,
  ...outputArguments,
  wait_seconds: workWaitArgument,
});

export const convertArguments = z.object({
  path: meshPath,
  mode: z.enum(CONVERSION_MODES),
  element_name: typeName.nullish(),
  condition_name: typeName.nullish(),
  follow_cad: z
    .boolean()
    .default(true)
    .describe('Put new nodes on the CAD surface, if there is one'),
  run_script: runScript,
  ...outputArguments,
  wait_seconds: workWaitArgument,
});

export const meshedSchema = z.object({
  nodes: z.number(),
  elements: z.number(),
  conditions: z.number(),
  size: z.number().nullable().describe('Null if a script set the sizes'),
  order: z.number(),
});

export const gmshFactsSchema = z.object({
  version: z.string(),
  dim: z.number(),
  solids: z.number(),
  faces: z.number(),
});

export const remeshedSchema = meshedSchema.extend({
  lost: z.array(z.string()).describe('What accept_loss gave up'),
});

export const convertedSchema = z.object({
  elements: z.number().describe('Old cells that were converted'),
  conditions: z.number(),
  nodes_on_cad: z.number().optional().describe('New nodes that were put on the true surface'),
});

export const cadFaceSchema = z.object({
  tag: z.number(),
  type: z.string(),
  area: z.number().describe('Of the true surface where that is known, or else meshed_area'),
  meshed_area: z.number(),
  centre: vector3Schema,
  bounding_box: boundsSchema,
  parts: z.array(z.string()).describe('Those that hold all of it'),
});

export type GenerateArguments = z.infer<typeof generateArguments>;
export type RemeshArguments = z.infer<typeof remeshArguments> & {
  /** Of a series of meshes, whose local sizes and cells around curves all scale with `size`. */
  coarsestSize?: number;
};
export type ConvertArguments = z.infer<typeof convertArguments> & {
  /** The mesh that `path` is a working copy of, beside which the CAD file may lie. */
  original?: string;
};
export type CadFace = z.infer<typeof cadFaceSchema>;
