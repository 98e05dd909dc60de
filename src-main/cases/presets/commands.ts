import { z } from 'zod';
import { pathArgument } from '../../platform/arguments';
import { defineCommand } from '../../platform/command';
import { exampleSchema } from '../schema';
import { lookUp } from '../templates/registry';
import { describePreset } from './describe';
import type { ReadyCases } from './ready-cases';
import { PRESETS } from './registry';
import { presetSchema } from './schema';

const EXAMPLES = Object.fromEntries(
  Object.entries(PRESETS).filter(([, { is_example }]) => is_example),
);

export function presetCommands(ready: ReadyCases) {
  const list = defineCommand({
    name: 'list_presets',
    description:
      'Ready cases, each with its size and a reference value. create_project, validate_case, ' +
      'run_simulation and session_start take one as `preset`, with `overrides`.',
    toolset: 'cases',
    effect: 'read',
    input: z.object({}),
    output: z.object({ presets: z.array(presetSchema) }),
    verbatim: ['overrides'],
    handler: async () => ({
      presets: Object.entries(PRESETS).map(([name, preset]) => describePreset(name, preset)),
    }),
  });

  const listExamples = defineCommand({
    name: 'list_examples',
    description: 'Small cases that are ready to run.',
    toolset: 'cases',
    effect: 'read',
    input: z.object({}),
    output: z.object({ examples: z.array(exampleSchema) }),
    handler: async () => ({
      examples: Object.entries(EXAMPLES).map(([name, preset]) => {
        const { title, description, physics } = describePreset(name, preset);
        return { name, title, description, analysis_type: physics };
      }),
    }),
  });

  const createExample = defineCommand({
    name: 'create_example',
    description: 'Write one of list_examples as a new case.',
    toolset: 'cases',
    effect: 'write',
    input: z.object({
      example: z.string(),
      directory: pathArgument
        .optional()
        .describe("A new folder in the workbench's home by default"),
    }),
    output: z.object({ case_dir: z.string() }),
    paths: ['directory'],
    async handler({ example, directory }, context) {
      lookUp(EXAMPLES, example, 'example');
      const { case_dir } = await ready.createPreset({ preset: example, directory }, context);
      return { case_dir };
    },
  });

  return [list, listExamples, createExample] as const;
}
