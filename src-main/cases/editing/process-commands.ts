import { z } from 'zod';
import { defineCommand } from '../../platform/command';
import { isObject, objectAt, valueAt } from '../../platform/json';
import type { Cases } from '../cases';
import { classNameOf } from '../python-names';
import {
  editStage,
  objectSchema,
  readParameters,
  stageArguments,
  stageOf,
} from './parameters-file';
import { describeProcess } from './process-defaults';
import { findProcesses, insertProcess, listedProcessSchema, matchSchema } from './processes';
import { processesOf, sectionSchema, usualPlace } from './processes';

const placed = { written_to: z.string(), section: z.string(), list: z.string(), index: z.number() };
const moduleName = z.string().regex(/^[A-Za-z_][\w.]*$/, 'must be the name of a Python module');

export function processCommands(cases: Cases) {
  const list = defineCommand({
    name: 'project_list_processes',
    description: 'The processes of a parameter file, with the list and index of each.',
    toolset: 'cases',
    effect: 'read',
    input: z.object(stageArguments),
    output: z.object({
      count: z.number(),
      lists: z.record(z.string(), z.array(z.string())),
      processes: z.array(listedProcessSchema),
    }),
    paths: ['parameters_file'],
    async handler(input, { actor }) {
      const stage = stageOf(await readParameters(cases, input, actor), input.stage);
      const processes = processesOf(stage).map(({ listed }) => listed);
      const lists = sectionSchema.options.map((section) => {
        return [section, Object.keys(objectAt(stage.settings, section))] as const;
      });
      return { count: processes.length, lists: Object.fromEntries(lists), processes };
    },
  });

  const add = defineCommand({
    name: 'project_add_process',
    description: 'Add any Kratos process to a parameter file, with its defaults filled in.',
    toolset: 'cases',
    effect: 'write',
    approval: 'diff',
    input: z.object({
      ...stageArguments,
      python_module: moduleName,
      parameters: objectSchema.nullish(),
      process_list: z.string().min(1).nullish(),
      section: sectionSchema.nullish(),
      kratos_module: moduleName.nullish().describe('By default the application that has it'),
      process_name: z.string().nullish(),
      position: z.int().min(0).nullish().describe('In its list; last by default'),
      merge_defaults: z.boolean().default(true),
    }),
    output: z.object({ ...placed, added: objectSchema, warnings: z.array(z.string()) }),
    paths: ['parameters_file'],
    verbatim: ['added'],
    async handler(input, { actor }) {
      const { python_module, position } = input;
      const { names, parameters, warnings } = await describeProcess(cases, input, actor);
      const added = {
        ...names,
        process_name: input.process_name ?? classNameOf(python_module.split('.').at(-1) ?? ''),
        Parameters: parameters,
      };
      return editStage(cases, input, actor, (stage) => {
        const usual = usualPlace(names.python_module);
        const list = input.process_list ?? usual.list;
        const holder = sectionSchema.options.find((name) => valueAt(stage.settings, [name, list]));
        const section = input.section ?? holder ?? usual.section;
        const [edited, index] = insertProcess(stage, { section, list, position }, added);
        return [edited, { section, list, index, added, warnings }];
      });
    },
  });

  const update = defineCommand({
    name: 'project_update_process',
    description: 'Change the Parameters of the one process that matches.',
    toolset: 'cases',
    effect: 'write',
    approval: 'diff',
    input: z.object({
      ...stageArguments,
      parameters: objectSchema,
      ...matchSchema.shape,
      replace: z.boolean().default(false).describe('Drop the parameters that are not given'),
    }),
    output: z.object({ ...placed, updated: z.unknown() }),
    paths: ['parameters_file'],
    verbatim: ['updated'],
    handler: (input, { actor }) =>
      editStage(cases, input, actor, (stage) => {
        const [{ at, block, listed }] = findProcesses(stage, input);
        const path = [...at, isObject(block.parameters) ? 'parameters' : 'Parameters'];
        const edited = stage.document[input.replace ? 'with' : 'merged'](path, input.parameters);
        const { section, list, index } = listed;
        return [edited, { section, list, index, updated: valueAt(edited.value, at) }];
      }),
  });

  const remove = defineCommand({
    name: 'project_remove_process',
    description: 'Remove the process that matches, or with all_matches each that does.',
    toolset: 'cases',
    effect: 'destructive',
    approval: 'diff',
    input: z.object({
      ...stageArguments,
      ...matchSchema.shape,
      all_matches: z.boolean().default(false),
    }),
    output: z.object({
      written_to: z.string(),
      removed_count: z.number(),
      removed: z.array(objectSchema),
    }),
    paths: ['parameters_file'],
    verbatim: ['removed'],
    handler: (input, { actor }) =>
      editStage(cases, input, actor, (stage) => {
        const found = findProcesses(stage, input, input.all_matches);
        const edited = found.reduceRight(
          (document, { at }) => document.without(at),
          stage.document,
        );
        return [edited, { removed_count: found.length, removed: found.map(({ block }) => block) }];
      }),
  });

  return [list, add, update, remove] as const;
}
