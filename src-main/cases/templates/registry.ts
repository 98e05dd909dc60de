import path from 'node:path';
import { z } from 'zod';
import { physicsSchema } from '../../meshes/store/schema';
import { WorkbenchError } from '../../platform/errors';
import { isObject, stringAt } from '../../platform/json';
import { alternativesHint } from '../../platform/suggest';
import { meshRecipeSchema } from './mesh-recipe';
import { placeholdersSchema } from './placeholders';

const FILES = import.meta.glob<unknown>(['./registry.json', './*/*.json', '!./presets/*'], {
  base: '../../../templates',
  import: 'default',
  eager: true,
});

const SCRIPTS = import.meta.glob<string>('./*/*.py', {
  base: '../../../templates',
  query: '?raw',
  import: 'default',
  eager: true,
});

const byDimension = <Value extends z.ZodType>(value: Value) =>
  z.object({ 2: value.optional(), 3: value.optional() });

const templateSchema = z.object({
  description: z.string(),
  analysis_type: z.string(),
  model_part_name: z.string(),
  required_applications: z.array(z.string()),
  solver_module: z.string(),
  next_step: z.string().optional(),
  mesh: z.object({
    simplices: z.boolean(),
    /** The only cells that it takes. */
    cells: z.enum(['solid', 'surface', 'line']).optional(),
    /** A stored mesh gets `element` or one of `other_elements`, whatever types it has. */
    retypes: z.boolean().default(false),
    element: byDimension(z.string()),
    other_elements: z.array(z.string()).default([]),
    condition: byDimension(z.string()),
    demo: byDimension(meshRecipeSchema).optional(),
  }),
  placeholders: placeholdersSchema,
});

/** Null removes a key. Lists are patched entry by entry, and take the patch's length. */
function patched(base: unknown, patch: unknown): unknown {
  if (patch === undefined) return base;
  if (Array.isArray(base) && Array.isArray(patch)) {
    return patch.map((entry, index) => patched(base[index], entry));
  }
  if (!isObject(base) || !isObject(patch)) return patch;
  const keys = Object.keys({ ...base, ...patch }).filter((key) => patch[key] !== null);
  return Object.fromEntries(keys.map((key) => [key, patched(base[key], patch[key])]));
}

/** The files of a template that `extends` another hold only what differs. */
export function templateFile(template: string, name: string): unknown {
  const parent = stringAt(FILES[`./${template}/template.json`], 'extends');
  const own = FILES[`./${template}/${name}`];
  return parent ? patched(templateFile(parent, name), own) : own;
}

/** The names and texts of the Python files that go into a case of this template. */
export function templateScripts(template: string): string[][] {
  const own = Object.entries(SCRIPTS).filter(([file]) => file.startsWith(`./${template}/`));
  return own.map(([file, text]) => [path.basename(file), text]);
}

export type Template = z.infer<typeof templateSchema>;

export const TEMPLATES = Object.fromEntries(
  z
    .array(z.string())
    .parse(FILES['./registry.json'])
    .map((name) => [name, templateSchema.parse(templateFile(name, 'template.json'))]),
);

/** Which types the template's mesh gets. */
export function physicsOf({ analysis_type }: Template) {
  return physicsSchema.parse(analysis_type === 'potential_flow' ? 'fluid' : analysis_type);
}

export function lookUp<Entry>(entries: Record<string, Entry>, name: string, noun: string): Entry {
  if (Object.hasOwn(entries, name)) return entries[name];
  throw new WorkbenchError('NotFound', `There is no ${noun} "${name}".`, {
    status: 404,
    hint: alternativesHint(name, Object.keys(entries), `${noun}s`),
  });
}
