import { z } from 'zod';

const pair = z.array(z.number()).length(2);

/** A mesh that the workbench generates itself. */
export const meshRecipeSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('grid'),
    size: z.array(z.number()),
    divisions: z.array(z.number()),
    origin_part: z.string().optional(),
    triangles: z.boolean().optional(),
  }),
  z.object({ kind: z.literal('quarter_ring'), radii: pair, divisions: pair }),
  z.object({
    kind: z.literal('plate_with_hole'),
    radius: z.number(),
    half_width: z.number(),
    divisions: pair,
  }),
  z.object({
    kind: z.literal('roof'),
    radius: z.number(),
    length: z.number(),
    degrees: z.number(),
    divisions: pair,
  }),
  z.object({ kind: z.literal('naca0012'), chord: z.number(), divisions: pair }),
  z.object({ kind: z.literal('aerofoil'), chord: z.number(), divisions: pair }),
  z.object({
    kind: z.literal('heat_sink'),
    fins: z.int().min(1),
    fin: pair,
    gap: z.number(),
    base: z.number(),
    divisions: pair,
  }),
  z.object({
    kind: z.literal('frame'),
    joints: z.array(z.array(z.number()).length(3)),
    members: z.array(pair),
    divisions: z.number().default(1),
    parts: z.record(z.string(), z.array(z.number())),
  }),
]);

export type MeshRecipe = z.infer<typeof meshRecipeSchema>;
