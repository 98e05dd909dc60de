import { z } from 'zod';
import { idListSchema, MAX_LISTED, pointSchema, selectorSchema } from '../../mesh/select/selector';
import { pathArgument } from '../../platform/arguments';

const MOST_PICKS = 2000;

export const selectionKindSchema = z.enum(['nodes', 'edges', 'faces', 'elements']);

export const pickArguments = {
  near: pointSchema.nullish().describe('The one nearest to this point'),
  ids: idListSchema.nullish().describe('Of nodes or elements'),
  node_lists: z
    .array(idListSchema.min(2).max(15))
    .max(MAX_LISTED)
    .nullish()
    .describe('Each edge by two of its node ids, or each face by three or more'),
  selector: selectorSchema.nullish().describe('Those whose nodes it all selects'),
  cad_faces: z.array(z.int()).max(MAX_LISTED).nullish().describe('Tags of CAD faces'),
  grow: z
    .enum(['angle', 'cad_face'])
    .nullish()
    .describe('Spread from those: while neighbours turn by at most `angle`, or over the CAD face'),
  angle: z.number().min(0).max(180).nullish().describe('Degrees; 30 by default'),
};

const pickSchema = z.strictObject({
  ...pickArguments,
  remove: z.boolean().optional().describe('Take these out of the selection'),
  skip_missing: z.boolean().optional().describe('Pass over node_lists that name nothing'),
});

export const picksSchema = z.array(pickSchema).max(MOST_PICKS);

export const measureSchema = z.object({
  kind: z.enum(['length', 'area', 'volume']),
  value: z.number(),
});

/** What the engineer has picked in the window. */
export const pickedSchema = z.object({
  path: pathArgument,
  kind: selectionKindSchema,
  count: z.number(),
  measure: measureSchema.nullable(),
  picks: picksSchema,
});

export type SelectionKind = z.infer<typeof selectionKindSchema>;
export type MeshPick = z.infer<typeof pickSchema>;
export type Picked = z.infer<typeof pickedSchema>;

export interface SelectionQuery {
  kind: SelectionKind;
  picks: MeshPick[];
}
