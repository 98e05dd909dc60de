import { z } from 'zod';
import { boundsSchema, float32Schema, uint32Schema, vector3Schema } from '../platform/arrays';

/** The same surface with its quadratic cells cut finely. Added points follow the drawn nodes. */
const curvedSurfaceSchema = z.object({
  starts: uint32Schema.describe('Each added point, and the end: where its nodes and weights begin'),
  nodes: uint32Schema,
  weights: float32Schema.describe('Values of the shape functions'),
  triangles: uint32Schema,
  triangle_cells: uint32Schema,
  lines: uint32Schema,
  line_cells: uint32Schema,
  edges: uint32Schema,
  outline: uint32Schema,
});

/** What a viewer draws of a mesh. Index arrays refer to `positions` unless they say otherwise. */
export const surfaceSchema = z.object({
  geometry_key: z.string().describe('Equal for equal nodes and cells, whatever the file'),
  bounds: boundsSchema,
  origin: vector3Schema.describe('Add it to a position for the true coordinates'),
  positions: float32Schema.describe('x, y, z of each drawn node'),
  node_indices: uint32Schema.describe('Each drawn node: its 0-based place in the file'),
  node_ids: uint32Schema.describe('Each drawn node: its Kratos id; empty if the file has none'),
  cell_ids: uint32Schema.describe('Each drawn cell: its element id; empty if the file has none'),
  triangles: uint32Schema.describe('The skin of solids, and shells and plane cells'),
  triangle_cells: uint32Schema.describe('Each triangle: its place among the drawn cells'),
  lines: uint32Schema.describe('Beams, trusses and cables, in pairs'),
  line_cells: uint32Schema,
  vertices: uint32Schema.describe('Cells of one node, or all nodes if there is no cell'),
  vertex_cells: uint32Schema,
  edges: uint32Schema.describe('Cell edges on the skin, in pairs'),
  outline: uint32Schema.describe('Free and sharp edges, in pairs'),
  curved: curvedSurfaceSchema.optional().describe('Of a result with few enough quadratic cells'),
});

/** A sub model part as drawn: its elements' share of the skin, and its conditions. */
const partSurfaceSchema = z.object({
  name: z.string().describe('Dotted path without the root'),
  cells: uint32Schema.describe('Its elements, as places among the drawn cells'),
  triangles: uint32Schema.describe('Its conditions that are faces'),
  lines: uint32Schema.describe('Its conditions that are edges'),
  points: uint32Schema.describe('Its point conditions, or its nodes if it holds nothing else'),
});

export const meshSurfaceSchema = surfaceSchema.extend({
  cell_indices: uint32Schema.describe('Each drawn cell: its 0-based place among the elements'),
  triangle_sides: uint32Schema.describe(
    "Each triangle: its solid's face number; 0 on a surface cell",
  ),
  triangle_cad_faces: uint32Schema.describe('Each triangle: its CAD face or 0; empty without CAD'),
  parts: z.array(partSurfaceSchema),
});

const partPaths = z.array(z.string()).max(10_000);

/** Which elements are drawn. Each is drawn whole or not at all. */
export const surfaceFilterSchema = z.object({
  clip: z
    .object({ point: vector3Schema, normal: vector3Schema })
    .optional()
    .describe('Leaves out the elements whose centre is on the side that the normal points to'),
  parts: partPaths.optional().describe('Draws only the elements of these sub model parts'),
  hidden_parts: partPaths.optional().describe('Leaves out the elements of these'),
});

export type SurfaceFilter = z.infer<typeof surfaceFilterSchema>;
export type CurvedSurface = z.infer<typeof curvedSurfaceSchema>;
export type Surface = z.infer<typeof surfaceSchema>;
export type MeshSurface = z.infer<typeof meshSurfaceSchema>;
