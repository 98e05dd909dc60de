import { z } from 'zod';
import { WorkbenchError } from '../../platform/errors';
import { objectAt, stringAt, type JsonObject, type JsonPath } from '../../platform/json';
import type { JsonDocument } from '../json-document';
import { processesIn, type ProcessEntry } from '../references';
import type { Stage } from './parameters-file';

export const sectionSchema = z.enum(['processes', 'output_processes']);

export const listedProcessSchema = z.object({
  section: sectionSchema,
  list: z.string(),
  index: z.number(),
  python_module: z.string().nullable(),
  process_name: z.string().nullable(),
  model_part_name: z.string().nullable(),
  variable_name: z.string().nullable(),
  interval: z.unknown(),
});

export const matchSchema = z.object({
  process_list: z.string().nullish(),
  index: z.int().min(0).nullish().describe('In process_list, from 0'),
  section: sectionSchema.nullish(),
  python_module: z.string().nullish(),
  model_part_name: z.string().nullish(),
  variable_name: z.string().nullish(),
});

type Section = z.infer<typeof sectionSchema>;

export interface FoundProcess extends ProcessEntry {
  listed: z.infer<typeof listedProcessSchema>;
}

export function processesOf({ document, at }: Stage): FoundProcess[] {
  return processesIn(document).flatMap((entry) => {
    const [section, list, index, ...deeper] = entry.at.slice(at.length);
    const isOwn = at.every((key, depth) => entry.at[depth] === key) && deeper.length === 0;
    if (!isOwn || (section !== 'processes' && section !== 'output_processes')) return [];
    const listed = {
      section,
      list: String(list),
      index: Number(index),
      python_module: stringAt(entry.block, 'python_module'),
      process_name: stringAt(entry.block, 'process_name') ?? stringAt(entry.block, 'name'),
      model_part_name: stringAt(entry.parameters, 'model_part_name'),
      variable_name: stringAt(entry.parameters, 'variable_name'),
      interval: entry.parameters.interval ?? null,
    } as const;
    return [{ ...entry, listed }];
  });
}

function describe({ listed }: FoundProcess): string {
  const { list, index, python_module, process_name, model_part_name } = listed;
  const target = model_part_name ? ` on ${model_part_name}` : '';
  return `${list}[${index}] (${python_module ?? process_name}${target})`;
}

/** Refuses a match that is empty or finds nothing, and one of several unless `takesMany`. */
export function findProcesses(stage: Stage, match: z.infer<typeof matchSchema>, takesMany = false) {
  const { process_list, index, section, python_module, model_part_name, variable_name } = match;
  const given = {
    list: process_list,
    index,
    section,
    python_module,
    model_part_name,
    variable_name,
  };
  const wanted = Object.entries(given).filter(([, value]) => (value ?? null) !== null);
  if (wanted.length === 0 || (typeof index === 'number' && !process_list)) {
    throw new WorkbenchError('ValidationError', 'That does not tell which process is meant.', {
      hint: 'Give process_list with index, or python_module, model_part_name or variable_name.',
    });
  }
  const all = processesOf(stage);
  const found = all.filter(({ listed }) =>
    wanted.every(([key, value]) => (listed as JsonObject)[key] === value),
  );
  if (found.length === 0) {
    throw new WorkbenchError('NotFound', 'No process matches.', {
      status: 404,
      hint: `The case has: ${all.slice(0, 40).map(describe).join(', ') || 'none'}.`,
    });
  }
  if (found.length > 1 && !takesMany) {
    throw new WorkbenchError('AmbiguousProcess', `${found.length} processes match.`, {
      hint: `Choose one by process_list and index: ${found.slice(0, 40).map(describe).join(', ')}.`,
    });
  }
  return found;
}

const OUTPUT_MODULE = /(?:^|\.)(vt[ku]|gid|ensight)_output_process$/;

export function usualPlace(module: string): { section: Section; list: string } {
  const format = OUTPUT_MODULE.exec(module)?.[1];
  if (format) return { section: 'output_processes', list: `${format}_output` };
  if (module === 'save_restart_process')
    return { section: 'output_processes', list: 'restart_output' };
  return { section: 'processes', list: 'list_other_processes' };
}

export function insertProcess(
  { document, at, settings }: Stage,
  place: { section: Section; list: string; position?: number | null },
  block: JsonObject,
): [JsonDocument, number] {
  const { section, list, position } = place;
  const existing = objectAt(settings, section)[list];
  const count = Array.isArray(existing) ? existing.length : 0;
  const index = position ?? count;
  if (index > count) {
    throw new WorkbenchError('ValidationError', `${list} has ${count} processes.`, {
      hint: `Give a position from 0 to ${count}, or none to append.`,
    });
  }
  const path: JsonPath = [...at, section, list, index === count ? -1 : index];
  return [document.with(path, block, { insert: true }), index];
}
