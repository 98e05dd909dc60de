import { z } from 'zod';
import { boundsSchema } from '../platform/arrays';

const countsSchema = z.record(z.string(), z.number());

/** Counts include the members of the part's children, as in Kratos. */
const partSummarySchema = z.object({
  nodes: z.number(),
  elements: z.number(),
  conditions: z.number(),
  geometries: z.number().optional(),
  constraints: z.number().optional(),
  element_types: countsSchema,
  condition_types: countsSchema,
  get sub_model_parts() {
    return z.record(z.string(), partSummarySchema);
  },
});

const cadFactsSchema = z.object({
  source: z.string(),
  size: z.number().nullable().describe("In the mesh's units; null if a script set the sizes"),
  order: z.number(),
  faces: z.number(),
  is_script: z.boolean().describe('Meshing it again needs run_script'),
});

export const meshSummarySchema = z.object({
  num_nodes: z.number(),
  num_elements: z.number(),
  num_conditions: z.number(),
  elements_by_type: countsSchema,
  conditions_by_type: countsSchema,
  properties_ids: z.array(z.number()),
  bounding_box: boundsSchema,
  sub_model_parts: z.record(z.string(), partSummarySchema),
  num_tables: z.number(),
  elemental_data_by_variable: countsSchema,
  conditional_data_by_variable: countsSchema,
  scalar_nodal_data_by_variable: countsSchema,
  vector_nodal_data_by_variable: countsSchema,
  nodal_flags_by_variable: countsSchema,
  num_geometries: z.number().optional(),
  geometries_by_type: countsSchema.optional(),
  num_constraints: z.number().optional(),
  cad: cadFactsSchema.optional().describe('Of a mesh that remembers its CAD source'),
  has_bom: z.boolean().describe('Kratos cannot read a file that starts with a byte order mark'),
});

export type PartSummary = z.infer<typeof partSummarySchema>;
export type MeshSummary = z.infer<typeof meshSummarySchema>;
