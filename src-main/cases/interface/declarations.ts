// The named inputs and outputs of a case, as workbench.json declares them.

import { z } from 'zod';

export const interfaceNameSchema = z
  .string()
  .regex(/^\p{L}[\p{L}\p{N}_]{0,63}$/u, 'Use letters, digits and _, starting with a letter');

const part = z.string().min(1).describe('A model part, by its full name');
const bounds = {
  min: z.number().optional().describe('For sliders and optimising'),
  max: z.number().optional(),
};

export const inputDeclarationSchema = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('material'),
    variable: z.string().describe('Such as YOUNG_MODULUS, CONDUCTIVITY, THICKNESS or CROSS_AREA'),
    model_part: part.optional().describe('As the materials file names it; needless if it has one'),
    ...bounds,
  }),
  z.strictObject({
    kind: z.literal('condition'),
    variable: z.string().describe("The load or support's, such as LINE_LOAD or TEMPERATURE"),
    model_part: part,
    component: z.enum(['x', 'y', 'z']).optional().describe('Of a vector value; else its modulus'),
    ...bounds,
  }),
  z.strictObject({ kind: z.literal('alpha_deg'), ...bounds }),
  z.strictObject({ kind: z.literal('mach'), ...bounds }),
  z.strictObject({ kind: z.literal('x_surface'), model_part: part, ...bounds }),
]);

export const outputDeclarationSchema = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('point'),
    variable: z.string().describe('One unknown, such as DISPLACEMENT_Y or TEMPERATURE'),
    point: z.array(z.number()).min(2).max(3).describe('In the undeformed mesh; it moves with it'),
  }),
  z.strictObject({ kind: z.literal('compliance') }),
  z.strictObject({ kind: z.literal('mass'), model_part: part.optional() }),
  z.strictObject({
    kind: z.literal('reaction'),
    variable: z.string().describe('Such as REACTION_Y or REACTION_FLUX'),
    model_part: part,
  }),
  z.strictObject({
    kind: z.literal('smooth_max_stress'),
    model_part: part.optional(),
    exponent: z.number().min(2).max(100).default(8).describe('Of the p-norm of von Mises stress'),
  }),
  z.strictObject({ kind: z.literal('mean_temperature'), model_part: part.optional() }),
  z.strictObject({ kind: z.literal('cl') }),
  z.strictObject({ kind: z.literal('f_surface'), model_part: part }),
]);

export const declarationsSchema = z.object({
  inputs: z.record(interfaceNameSchema, inputDeclarationSchema).default({}),
  outputs: z.record(interfaceNameSchema, outputDeclarationSchema).default({}),
});

export type InputDeclaration = z.infer<typeof inputDeclarationSchema>;
export type OutputDeclaration = z.infer<typeof outputDeclarationSchema>;
export type Declarations = z.infer<typeof declarationsSchema>;
