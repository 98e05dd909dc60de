import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { z } from 'zod';
import { JsonDocument } from '../cases/json-document';
import { lookUp } from '../cases/templates/registry';
import { pathArgument } from '../platform/arguments';
import { defineCommand } from '../platform/command';
import { describePipeline, EXAMPLES, pipelineFilesIn } from './catalog';
import { pipelineJsonSchema, SCHEMA_FILE } from './definition';
import { parsePipeline } from './parse';
import type { Pipelines } from './pipelines';
import { pipelineEntrySchema } from './schema';

const RECENT_FILES = 20;

export function pipelineFileCommands(pipelines: Pipelines) {
  const { paths, cases, ready, files } = pipelines.services;

  const list = defineCommand({
    name: 'list_pipelines',
    description:
      "Pipelines with their stages, or what is wrong with them: a folder's *.pipeline.json, those run lately, and the examples.",
    toolset: 'pipelines',
    effect: 'read',
    input: z.object({
      directory: pathArgument.optional().describe('By default the open case'),
    }),
    output: z.object({
      pipelines: z.array(pipelineEntrySchema),
      files_in_directory: z.array(z.string()),
    }),
    paths: ['directory'],
    async handler({ directory }) {
      const open = cases.attention.current?.case_dir;
      const folder = directory ?? (open && existsSync(open) ? open : undefined);
      const recent = [...new Set(pipelines.list().flatMap(({ record }) => record.file ?? []))];
      const files_in_directory = folder ? await pipelineFilesIn(folder) : [];
      const sources = new Set([
        ...files_in_directory,
        ...recent.slice(0, RECENT_FILES).filter((file) => existsSync(file) && paths.allows(file)),
        ...Object.keys(EXAMPLES),
      ]);
      const entries = [...sources].map((source) => describePipeline(source, paths));
      return { pipelines: await Promise.all(entries), files_in_directory };
    },
  });

  const schema = defineCommand({
    name: 'get_pipeline_schema',
    description: 'The JSON Schema of a pipeline file.',
    toolset: 'pipelines',
    effect: 'read',
    input: z.object({}),
    output: z.object({ schema: z.record(z.string(), z.unknown()) }),
    verbatim: ['schema'],
    handler: async () => ({ schema: pipelineJsonSchema() }),
  });

  const create = defineCommand({
    name: 'create_pipeline',
    description: 'Copy an example of list_pipelines, with its case and the schema, into a folder.',
    toolset: 'pipelines',
    effect: 'write',
    input: z.object({
      example: z.string(),
      directory: pathArgument
        .optional()
        .describe("A new folder in the workbench's home by default"),
    }),
    output: z.object({ file: z.string(), case_dir: z.string() }),
    paths: ['directory'],
    async handler({ example, directory = ready.newFolder(example) }, context) {
      const text = lookUp(EXAMPLES, example, 'example');
      const { preset = '', overrides } = parsePipeline(example, text).case ?? {};
      const written = [`${example}.pipeline.json`, SCHEMA_FILE].map((name) =>
        paths.resolve(name, directory),
      );
      await files.claimOutput(context.actor, written[0], false);
      await ready.createPreset({ preset, overrides, directory }, context);
      const texts = [
        new JsonDocument(example, text).with(['case'], { dir: '.' }).text,
        `${JSON.stringify(pipelineJsonSchema(), null, 2)}\n`,
      ];
      await files.writeAll(context.actor, written, (drafts) =>
        Promise.all(drafts.map((draft, index) => writeFile(draft, texts[index]))),
      );
      return { file: written[0], case_dir: directory };
    },
  });

  return [list, schema, create] as const;
}
