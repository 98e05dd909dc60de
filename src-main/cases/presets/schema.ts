import { z } from 'zod';

const values = z.record(z.string(), z.unknown());

export const presetSizeSchema = z.object({
  nodes: z.number(),
  elements: z.number(),
  dofs: z.number(),
  seconds: z.number().describe('Roughly, on one core'),
});

export const referenceSchema = z.object({
  quantity: z.string(),
  value: z.number().describe('Without overrides'),
  unit: z.string(),
  source: z.string(),
  tolerance: z.number().describe('Relative'),
  probe: values.describe('Arguments of results_probe, or a mode and its key in results_list'),
});

export const presetSchema = z.object({
  name: z.string(),
  title: z.string(),
  description: z.string(),
  physics: z.string(),
  template: z.string().nullable(),
  size: presetSizeSchema,
  required_applications: z.array(z.string()),
  overrides: values.describe("Defaults in SI. The template's placeholders can be overridden too"),
  reference: referenceSchema,
});

/** For those who take a case that has no folder yet, in place of `case_dir`. */
export const readyCaseArguments = z.object({
  preset: z.string().optional().describe('From list_presets, in place of case_dir'),
  overrides: values.optional().describe("Of the preset's values"),
  case: z
    .strictObject({
      parameters: values,
      materials: values.optional(),
      mesh: z.string().describe('A name from list_meshes'),
    })
    .optional()
    .describe('The documents of a case, in place of case_dir'),
});

export type PresetSummary = z.infer<typeof presetSchema>;
export type ReadyCaseArguments = z.infer<typeof readyCaseArguments>;
export type InlineCase = NonNullable<ReadyCaseArguments['case']>;
