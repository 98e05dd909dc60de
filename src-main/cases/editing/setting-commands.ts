import { z } from 'zod';
import { defineCommand } from '../../platform/command';
import { valueAt } from '../../platform/json';
import type { Cases } from '../cases';
import { jsonEditSchema, type JsonEdit } from '../schema';
import { editedTexts, requireValue, writeEdits } from './apply-edits';
import { editStage, readParameters, stageArguments, stageOf } from './parameters-file';

const pointer = z.string().max(2000).describe('A JSON pointer, as in /problem_data/end_time');
const edits = z.array(jsonEditSchema).min(1).max(1000);

export function settingCommands(cases: Cases) {
  const inRoots = (given: JsonEdit[]) =>
    given.map((edit) => ({ ...edit, file: cases.services.paths.resolve(edit.file) }));

  const get = defineCommand({
    name: 'project_get_setting',
    description: 'One value of a parameter file, or all of it.',
    toolset: 'cases',
    effect: 'read',
    input: z.object({ ...stageArguments, pointer: pointer.default('') }),
    output: z.object({ pointer: z.string(), stage: z.string().nullable(), value: z.unknown() }),
    paths: ['parameters_file'],
    verbatim: ['value'],
    async handler(input, { actor }) {
      const { document, at } = stageOf(await readParameters(cases, input, actor), input.stage);
      const value = requireValue(document, document.pathOf(input.pointer, at));
      return { pointer: input.pointer, stage: input.stage ?? null, value };
    },
  });

  const set = defineCommand({
    name: 'project_set_setting',
    description: 'Set one value of a parameter file, keeping its comments. /- appends to a list.',
    toolset: 'cases',
    core: true,
    effect: 'write',
    approval: 'diff',
    input: z.object({
      ...stageArguments,
      pointer: pointer.min(1),
      value: z.unknown().nonoptional(),
      create: z.boolean().default(true).describe('Make the key if it is missing'),
    }),
    output: z.object({
      written_to: z.string(),
      pointer: z.string(),
      previous: z.unknown(),
      value: z.unknown(),
    }),
    paths: ['parameters_file'],
    verbatim: ['previous', 'value'],
    handler: (input, { actor }) =>
      editStage(cases, input, actor, ({ document, at }) => {
        const path = document.pathOf(input.pointer, at);
        if (!input.create) requireValue(document, path.at(-1) === -1 ? path.slice(0, -1) : path);
        const previous = valueAt(document.value, path) ?? null;
        const reply = { pointer: input.pointer, previous, value: input.value };
        return [document.with(path, input.value), reply];
      }),
  });

  const remove = defineCommand({
    name: 'project_delete_setting',
    description: 'Remove one value from a parameter file.',
    toolset: 'cases',
    effect: 'destructive',
    approval: 'diff',
    input: z.object({ ...stageArguments, pointer: pointer.min(1) }),
    output: z.object({ written_to: z.string(), pointer: z.string(), removed: z.unknown() }),
    paths: ['parameters_file'],
    verbatim: ['removed'],
    handler: (input, { actor }) =>
      editStage(cases, input, actor, ({ document, at }) => {
        const path = document.pathOf(input.pointer, at);
        const removed = requireValue(document, path);
        return [document.without(path), { pointer: input.pointer, removed }];
      }),
  });

  const apply = defineCommand({
    name: 'project_apply_edits',
    description:
      "Make several edits to JSON files as one undoable change, such as a problem's fix.",
    toolset: 'cases',
    effect: 'destructive',
    approval: 'diff',
    input: z.object({ edits }),
    output: z.object({ written_to: z.array(z.string()) }),
    handler: async (input, { actor }) => ({
      written_to: await writeEdits(inRoots(input.edits), cases.services, actor),
    }),
  });

  const preview = defineCommand({
    name: 'project_preview_edits',
    description: 'The texts that project_apply_edits would write.',
    toolset: 'cases',
    effect: 'read',
    input: z.object({
      edits,
      drafts: z.record(z.string(), z.string()).default({}).describe('Unsaved texts, by file'),
    }),
    output: z.object({ texts: z.record(z.string(), z.string()) }),
    handler: async (input) => ({ texts: await editedTexts(inRoots(input.edits), input.drafts) }),
  });

  return [get, set, remove, apply, preview] as const;
}
