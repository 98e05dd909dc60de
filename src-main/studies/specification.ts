import { z } from 'zod';
import { querySchema } from '../results/integrals/arguments';

export const MAX_VARIANTS = 10_000;

const tolerances = {
  atol: z.number().min(0).default(1e-8),
  rtol: z.number().min(0).default(1e-5),
  time_atol: z.number().min(0).default(1e-12),
};

const place = {
  file: z.string().min(1).describe('A JSON file of the case'),
  pointer: z.string().describe('An existing value in it, as a JSON pointer'),
  name: z.string().min(1).max(100).optional().describe('For tables; by default its key'),
};

const parameterStudySchema = z.strictObject({
  kind: z.literal('parameter'),
  axes: z
    .array(z.strictObject({ ...place, values: z.array(z.json()).min(1).max(MAX_VARIANTS) }))
    .min(1)
    .max(50),
  combination: z.enum(['product', 'zip']).default('product').describe('The last axis is fastest'),
  ...tolerances,
});

const latinHypercubeSchema = z.strictObject({
  kind: z.literal('latin_hypercube'),
  axes: z
    .array(
      z.strictObject({
        ...place,
        min: z.number(),
        max: z.number(),
        scale: z.enum(['linear', 'log']).default('linear'),
      }),
    )
    .min(1)
    .max(50),
  samples: z.int().min(2).max(MAX_VARIANTS),
  seed: z.int().min(0).default(0),
  ...tolerances,
});

const meshStudySchema = z.strictObject({
  kind: z.literal('mesh'),
  mesh: z
    .strictObject({
      kind: z.enum(['line', 'rectangle', 'box']),
      size: z.array(z.number().positive()).min(1).max(3),
      element_name: z.string().optional(),
      condition_name: z.string().optional(),
      triangles: z.boolean().optional(),
    })
    .optional()
    .describe('With divisions: a structured grid'),
  divisions: z
    .array(z.array(z.int().min(1)).min(1).max(3))
    .min(2)
    .max(20)
    .optional(),
  sizes: z
    .array(z.number().positive())
    .min(2)
    .max(20)
    .optional()
    .describe("Or element sizes at which to remesh the CAD behind the case's mesh"),
  refinements: z
    .array(z.int().min(0).max(8))
    .min(2)
    .max(9)
    .optional()
    .describe("Or how often to halve every edge of the case's mesh, such as [0, 1, 2]"),
  ...tolerances,
});

export const specificationSchema = z.discriminatedUnion('kind', [
  parameterStudySchema,
  latinHypercubeSchema,
  meshStudySchema,
]);

const ofEveryResponse = {
  name: z.string().min(1).max(100),
  reduction: z.enum(['final', 'min', 'max']).default('final').describe('Over time'),
};

const pointResponseSchema = z.strictObject({
  ...ofEveryResponse,
  kind: z.literal('point').optional(),
  variable: z.string().min(1).max(200),
  point: z.array(z.number()).min(2).max(3),
  association: z.enum(['point', 'cell']).default('point'),
  component: z.union([z.int().min(0), z.literal('magnitude')]).optional(),
  series: z.string().optional(),
  max_distance: z.number().min(0).optional(),
  interpolate: z.boolean().optional(),
});

const extremeResponseSchema = z.strictObject({
  ...ofEveryResponse,
  kind: z.enum(['max', 'min']).describe('Over the model, or a part'),
  variable: z.string().min(1).max(200),
  association: z.enum(['point', 'cell']).optional(),
  part: z.string().optional(),
});

const integralResponseSchema = z.strictObject({
  ...ofEveryResponse,
  kind: z.literal('integral'),
  quantity: querySchema.shape.quantity,
  parts: querySchema.shape.parts,
  variable: querySchema.shape.variable,
  column: z.string().optional().describe("Which of results_integrate's totals, such as force_y"),
});

const modeResponseSchema = z.strictObject({
  ...ofEveryResponse,
  kind: z.literal('mode').describe('A frequency in Hz, or a buckling factor'),
  mode: z.int().min(1).default(1),
});

export const responseSchema = z.discriminatedUnion('kind', [
  pointResponseSchema,
  extremeResponseSchema,
  integralResponseSchema,
  modeResponseSchema,
]);

export type Specification = z.infer<typeof specificationSchema>;
export type MeshSpecification = z.infer<typeof meshStudySchema>;
export type StudyResponse = z.infer<typeof responseSchema>;
