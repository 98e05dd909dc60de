import { z } from 'zod';
import { boundsSchema, float32Schema, uint32Schema, vector3Schema } from '../platform/arrays';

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
});

/** A sub model part as drawn: its elements' share of the skin, and its conditions. */
export const partSurfaceSchema = z.object({
  name: z.string().describe('Dotted path without the root'),
  cells: uint32Schema.describe('Its elements, as places among the drawn cells'),
  triangles: uint32Schema.describe('Its conditions that are faces'),
  lines: uint32Schema.describe('Its conditions that are edges'),
  points: uint32Schema.describe('Its point conditions, or its nodes if it holds nothing else'),
});

export const meshSurfaceSchema = surfaceSchema.extend({ parts: z.array(partSurfaceSchema) });

export type Surface = z.infer<typeof surfaceSchema>;
export type MeshSurface = z.infer<typeof meshSurfaceSchema>;
