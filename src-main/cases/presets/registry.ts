import { z } from 'zod';
import { placeholdersSchema } from '../templates/placeholders';
import { presetSizeSchema, referenceSchema } from './schema';

const FILES = import.meta.glob<unknown>('./*.json', {
  base: '../../../templates/presets',
  import: 'default',
  eager: true,
});

const values = z.record(z.string(), z.unknown());

const facts = z.object({
  title: z.string(),
  description: z.string(),
  /** Also one of list_examples. */
  is_example: z.boolean().default(false),
  size: presetSizeSchema,
  reference: referenceSchema,
  /** Calls that follow. Their paths start at the case's folder. */
  steps: z.array(z.object({ command: z.string(), arguments: values })).default([]),
});

/** "{{name}}" in `mesh` and `conditions` is one of `settings`, or a placeholder of the template. */
const fromTemplate = facts.extend({
  template: z.string(),
  settings: placeholdersSchema,
  overrides: values,
  mesh: values,
  conditions: z.array(values),
  /** Inputs and outputs for workbench.json, with placeholders too. */
  interface: values.optional(),
  /** Those that its steps need, beside the template's. */
  extra_applications: z.array(z.string()).default([]),
  /** The template's own supports, inlets and walls are left out. */
  replaces_conditions: z.boolean().default(false),
});

/** The command gets `arguments`, the caller's overrides on top, and a `directory`. */
const fromCommand = facts.extend({
  command: z.string(),
  arguments: values,
  physics: z.string(),
  required_applications: z.array(z.string()),
});

const presetsSchema = z.record(z.string(), z.union([fromTemplate, fromCommand]));

export type TemplatePreset = z.infer<typeof fromTemplate>;
export type CommandPreset = z.infer<typeof fromCommand>;
export type Preset = TemplatePreset | CommandPreset;

/** In the order of the files' names. */
export const PRESETS = Object.fromEntries(
  Object.values(FILES).flatMap((file) => Object.entries(presetsSchema.parse(file))),
);
