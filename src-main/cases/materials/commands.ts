import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { z } from 'zod';
import { pathArgument } from '../../platform/arguments';
import { defineCommand, type Actor } from '../../platform/command';
import { WorkbenchError } from '../../platform/errors';
import { readTextFile } from '../../platform/text-file';
import { settingsFile, settingsText } from '../case-settings';
import type { Cases } from '../cases';
import { objectSchema } from '../editing/parameters-file';
import { JsonDocument } from '../json-document';
import { unitSystemSchema } from '../schema';
import { materialEntries } from './entries';
import { MATERIAL_PRESETS } from './presets';
import { materialSchema, presetVariables, setMaterial } from './set-material';
import { surroundingsOf, type Surroundings } from './surroundings';

const EMPTY = '{\n  "properties": []\n}\n';
const editing = { toolset: 'cases', effect: 'write', approval: 'diff' } as const;
const warnings = z.array(z.string());

function parseMaterials(file: string, text: string): JsonDocument {
  const document = new JsonDocument(file, text);
  if (Array.isArray(document.value.properties)) return document;
  throw new WorkbenchError(
    'ValidationError',
    `${file} is no materials file: it has no list "properties".`,
    {
      hint: "case_describe names the case's materials file.",
    },
  );
}

export function materialCommands(cases: Cases) {
  const { files, paths } = cases.services;

  /** One undoable write, with the temperature scale if the edit settles that. */
  async function write<Reply extends { document: JsonDocument }>(
    actor: Actor,
    file: string,
    edit: (around: Surroundings) => Promise<Reply>,
  ) {
    const around = await surroundingsOf(cases, file);
    await edit(around);
    const settings = around.units.settingsToKeep();
    const also =
      settings.temperature === around.settings.temperature
        ? []
        : [paths.resolve(settingsFile(around.caseDir))];
    const { result } = await files.writeAll(
      actor,
      [file, ...also],
      async ([draft, settingsDraft]) => {
        const reply = await edit(around);
        await writeFile(draft, reply.document.text);
        if (settingsDraft) await writeFile(settingsDraft, settingsText(settings));
        return reply;
      },
    );
    return result;
  }

  const listPresets = defineCommand({
    name: 'list_material_presets',
    description:
      'Ready materials by name, each with its law and values. A null law follows the case.',
    toolset: 'cases',
    effect: 'read',
    input: z.object({ units: unitSystemSchema.default('SI') }),
    output: z.record(
      z.string(),
      z.object({
        description: z.string(),
        application: z.string(),
        constitutive_law: z.string().nullable(),
        variables: z.record(z.string(), z.number()),
      }),
    ),
    async handler({ units }) {
      const presets = Object.entries(MATERIAL_PRESETS);
      return Object.fromEntries(
        presets.map(([name, preset]) => [
          name,
          { ...preset, variables: presetVariables(preset, units) },
        ]),
      );
    },
  });

  const create = defineCommand({
    ...editing,
    name: 'create_materials',
    description:
      'Write a materials file, replacing any that is there. Values take units, and beat the preset.',
    input: z.object({
      output_file: pathArgument,
      materials: z.array(materialSchema).min(1).max(500),
    }),
    output: z.object({ written_to: z.string(), materials: objectSchema, warnings }),
    paths: ['output_file'],
    verbatim: ['materials'],
    async handler({ output_file: file, materials }, { actor }) {
      if (existsSync(file) && !/"properties"/.test(await readTextFile(file)))
        await files.refuseIfUnknown(actor, file);
      const written = await write(actor, file, async (around) => {
        let document = new JsonDocument(file, EMPTY);
        const notes = new Set<string>();
        for (const [index, material] of materials.entries()) {
          const set = setMaterial(
            document,
            { ...material, properties_id: material.properties_id ?? index + 1 },
            around,
          );
          document = set.document;
          for (const warning of set.warnings) notes.add(warning);
        }
        return { document, warnings: [...notes] };
      });
      return { written_to: file, materials: written.document.value, warnings: written.warnings };
    },
  });

  const get = defineCommand({
    name: 'materials_get',
    description:
      'A materials file: the names in each entry, and the whole document with its values.',
    toolset: 'cases',
    effect: 'read',
    input: z.object({ materials_file: pathArgument }),
    output: z.object({
      count: z.number(),
      entries: z.array(
        z.object({
          model_part_name: z.string(),
          properties_id: z.number().nullable(),
          constitutive_law: z.string().nullable(),
          variables: z.array(z.string()),
          tables: z.array(z.string()),
        }),
      ),
      document: objectSchema,
    }),
    paths: ['materials_file'],
    verbatim: ['document'],
    async handler({ materials_file: file }, { actor }) {
      const document = parseMaterials(file, (await files.readText(actor, file)).text);
      const entries = materialEntries(document).map(({ part, id, law, variables, tables }) => ({
        model_part_name: part,
        properties_id: id,
        constitutive_law: law,
        variables: Object.keys(variables).sort(),
        tables: Object.keys(tables).sort(),
      }));
      return { count: entries.length, entries, document: document.value };
    },
  });

  const set = defineCommand({
    ...editing,
    name: 'materials_set_property',
    description:
      "Set or change a part's material, keeping comments. Values take units. A part inside another gets its own.",
    input: z.object({
      materials_file: pathArgument.describe('Made if it is missing'),
      ...materialSchema.shape,
      replace: z.boolean().default(false).describe("Drop the entry's other values"),
    }),
    output: z.object({
      written_to: z.string(),
      created: z.boolean(),
      entry: objectSchema,
      warnings,
    }),
    paths: ['materials_file'],
    verbatim: ['entry'],
    async handler({ materials_file: file, ...material }, { actor }) {
      const { created, entry, warnings } = await write(actor, file, async (around) => {
        const text = existsSync(file) ? await readTextFile(file) : EMPTY;
        return setMaterial(parseMaterials(file, text), material, around);
      });
      return { written_to: file, created, entry, warnings };
    },
  });

  const remove = defineCommand({
    ...editing,
    name: 'materials_remove_property',
    description: 'Remove the entries of a part, or of a properties id, from a materials file.',
    input: z.object({
      materials_file: pathArgument,
      model_part_name: z.string().nullish(),
      properties_id: z.int().nullish(),
    }),
    output: z.object({ written_to: z.string(), removed: z.number(), remaining: z.number() }),
    paths: ['materials_file'],
    async handler({ materials_file: file, model_part_name, properties_id }, { actor }) {
      const { result } = await files.write(actor, file, async (draft) => {
        const document = parseMaterials(file, await readTextFile(file));
        const entries = materialEntries(document);
        const gone = entries.filter(
          ({ part, id }) => part === (model_part_name ?? part) && id === (properties_id ?? id),
        );
        if (gone.length === 0 || (model_part_name ?? properties_id ?? null) === null) {
          throw new WorkbenchError('NotFound', 'No material matches.', {
            status: 404,
            hint: `Give model_part_name or properties_id: ${entries.map(({ part, id }) => `${part} (${id})`).join(', ')}.`,
          });
        }
        await writeFile(
          draft,
          gone.reduceRight((edited, { index }) => edited.without(['properties', index]), document)
            .text,
        );
        return { removed: gone.length, remaining: entries.length - gone.length };
      });
      return { written_to: file, ...result };
    },
  });

  return [listPresets, create, get, set, remove] as const;
}
