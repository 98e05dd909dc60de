import { z } from 'zod';
import { WorkbenchError } from '../../platform/errors';
import { alternativesHint } from '../../platform/suggest';
import { conditionSchema } from '../boundary-conditions';
import { PLACEHOLDER_TYPES } from './placeholders';

const FILES = import.meta.glob<unknown>('./**/*.json', {
  base: '../../../templates',
  import: 'default',
  eager: true,
});

const byDimension = z.object({ 2: z.string(), 3: z.string() });

const templateSchema = z.object({
  description: z.string(),
  analysis_type: z.string(),
  model_part_name: z.string(),
  required_applications: z.array(z.string()),
  solver_module: z.string(),
  mesh: z.object({ simplices: z.boolean(), element: byDimension, condition: byDimension }),
  placeholders: z.record(
    z.string(),
    z.object({
      type: z.enum(PLACEHOLDER_TYPES),
      default: z.unknown(),
      default_3d: z.unknown().optional(),
      default_mm: z.unknown().optional(),
    }),
  ),
});

const exampleSchema = z.object({
  title: z.string(),
  description: z.string(),
  template: z.string(),
  overrides: z.record(z.string(), z.unknown()),
  mesh: z.object({ size: z.array(z.number()), divisions: z.array(z.number()) }),
  conditions: z.array(conditionSchema),
});

export type Template = z.infer<typeof templateSchema>;

export const TEMPLATES = z.record(z.string(), templateSchema).parse(FILES['./registry.json']);
export const EXAMPLES = z.record(z.string(), exampleSchema).parse(FILES['./examples.json']);

export function templateFile(template: string, name: string): unknown {
  return FILES[`./${template}/${name}`];
}

export function lookUp<Entry>(entries: Record<string, Entry>, name: string, noun: string): Entry {
  if (Object.hasOwn(entries, name)) return entries[name];
  throw new WorkbenchError('NotFound', `There is no ${noun} "${name}".`, {
    status: 404,
    hint: alternativesHint(name, Object.keys(entries), `${noun}s`),
  });
}
