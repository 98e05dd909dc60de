import { z } from 'zod';
import { pageSchema } from '../../platform/arguments';
import { defineCommand } from '../../platform/command';
import type { Kratos } from '../kratos';
import type { Catalog } from './catalog';
import { findProcess } from './find-process';
import { applicationTest, listArguments, nameMatches, pageOf } from './listing';
import { processModule } from './process-names';
import { parameterTypes } from './process-settings';
import { SourceTree } from './source-tree';
import type { ProcessModule } from './types';

const settingsSchema = z.record(z.string(), z.unknown());
const typesSchema = z.record(z.string(), z.string());

async function declaredProcesses(source: SourceTree | undefined): Promise<ProcessModule[]> {
  const declared = (await source?.modules(/_process\.py$/)) ?? [];
  return declared.map(({ name, application }) =>
    processModule(`KratosMultiphysics.${application === 'Core' ? name : `${application}.${name}`}`),
  );
}

async function withDefaults(catalog: Catalog, row: ProcessModule & { compiled: boolean }) {
  const all = row.compiled ? await catalog.processDefaultsOf(row.application) : [];
  const found = all.find(({ module }) => module === row.module);
  return found
    ? { ...row, default_settings: found.settings, param_types: parameterTypes(found) }
    : row;
}

export function processCatalogCommands(kratos: Kratos) {
  const list = defineCommand({
    name: 'kratos_list_processes',
    description: 'The process modules of the installed Kratos, and of a source tree if one is set.',
    toolset: 'environment',
    effect: 'read',
    input: z.object({ ...listArguments, with_defaults: z.boolean().default(false) }),
    output: pageSchema.extend({
      processes: z.array(
        z.object({
          module: z.string(),
          application: z.string(),
          kratos_module: z.string(),
          compiled: z.boolean(),
          default_settings: settingsSchema.optional(),
          param_types: typesSchema.optional(),
        }),
      ),
    }),
    verbatim: ['default_settings'],
    async handler(input, context) {
      await kratos.require(context);
      const source = await SourceTree.find();
      const isOfApplication = applicationTest(input.application, kratos, source);
      const built = await kratos.catalog.processes();
      const unbuilt = (await declaredProcesses(source)).filter(({ module, application }) =>
        built.every((found) => found.module !== module || found.application !== application),
      );
      const matching = [
        ...built.map((found) => ({ ...found, compiled: true })),
        ...unbuilt.map((found) => ({ ...found, compiled: false })),
      ].filter(
        ({ module, application }) =>
          isOfApplication(application) && nameMatches(module, input.name_filter),
      );
      const [rows, page] = pageOf(matching, input);
      if (!input.with_defaults) return { processes: rows, ...page };
      return {
        processes: await Promise.all(rows.map((row) => withDefaults(kratos.catalog, row))),
        ...page,
      };
    },
  });

  const defaults = defineCommand({
    name: 'kratos_get_process_defaults',
    description: "A process's Parameters with their defaults and types, from the installed Kratos.",
    toolset: 'environment',
    effect: 'read',
    input: z.object({
      python_module: z.string().min(1).max(200),
      kratos_module: z
        .string()
        .max(200)
        .nullish()
        .describe('Where several applications have the name'),
    }),
    output: z.object({
      python_module: z.string(),
      kratos_module: z.string(),
      default_settings: settingsSchema,
      param_types: typesSchema,
      input_model_parts: z.array(z.string()).describe('The keys that name parts'),
      output_params: settingsSchema.describe('The other keys, with their defaults'),
      help: z.string(),
      complete: z.boolean().describe('Whether Kratos refuses any other key'),
      also_accepted: z.array(z.string()).describe('Old names, and keys without a default'),
    }),
    verbatim: ['default_settings', 'output_params'],
    async handler({ python_module, kratos_module }, context) {
      await kratos.require(context);
      const found = await findProcess(kratos.catalog, python_module, kratos_module);
      const partKeys = Object.keys(found.settings).filter((key) => key.includes('model_part'));
      const others = Object.entries(found.settings).filter(
        ([key]) => key !== 'help' && !partKeys.includes(key),
      );
      return {
        python_module: found.module,
        kratos_module: found.kratos_module,
        default_settings: found.settings,
        param_types: parameterTypes(found),
        input_model_parts: partKeys,
        output_params: Object.fromEntries(others),
        help: found.help,
        complete: found.complete.includes(''),
        also_accepted: found.accepted.map((pointer) => pointer.slice(1)),
      };
    },
  });

  return [list, defaults] as const;
}
