import { basename } from 'node:path';
import { z } from 'zod';
import { renameReminder } from '../../mesh/edit/part-edits';
import { idListSchema } from '../../mesh/select/selector';
import { defineCommand } from '../../platform/command';
import type { MeshServices } from '../services';
import { meshPath, outputArguments, writtenSchema } from '../writing';
import {
  byMemberKind,
  includeArgument,
  nodeArguments,
  partDataSchema,
  partPath,
  valuesSchema,
} from './schema';
import { writer } from './writer';

const memberArguments = {
  ...nodeArguments,
  element_ids: idListSchema.nullish(),
  condition_ids: idListSchema.nullish(),
  geometry_ids: idListSchema.nullish(),
};

const counts = byMemberKind(z.number());

export function partCommands(services: MeshServices) {
  const create = defineCommand({
    ...writer(services, 'createMeshPart'),
    name: 'mdpa_create_sub_model_part',
    description:
      'Create a sub model part from nodes and entities. Entities bring their nodes, and ancestors gain the members.',
    input: z.object({
      path: meshPath,
      name: partPath,
      ...memberArguments,
      include: includeArgument,
      exist_ok: z.boolean().default(false).describe('Add to the part if it exists'),
      ...outputArguments,
    }),
    output: writtenSchema(counts.extend({ part: z.string() })),
  });

  const editor = writer(services, 'editMeshPart');
  const edit = defineCommand({
    ...editor,
    name: 'mdpa_edit_sub_model_part',
    description:
      'Add members to a sub model part, remove them from it and its children, rename it or delete it. The members stay in the mesh. A case beside the mesh follows a rename.',
    effect: 'destructive',
    input: z.object({
      path: meshPath,
      name: partPath,
      action: z.enum(['add', 'remove', 'rename', 'delete']),
      ...memberArguments,
      new_name: partPath.nullish().describe('The last level of the path'),
      ...outputArguments,
    }),
    output: writtenSchema(
      counts
        .extend({ removed_from: z.string(), renamed_to: z.string(), deleted: z.string() })
        .partial(),
    ),
    async handler(input, context) {
      const { path, output, name, action, new_name } = input;
      const isRenamedInPlace = action === 'rename' && new_name && (output ?? path) === path;
      if (!isRenamedInPlace) return editor.handler(input, context);
      const renamed = [...name.split('.').slice(0, -1), new_name.split('.').at(-1)].join('.');
      const texts = await services.textsAfterRename(path, name, renamed);
      const written = await editor.handler(input, context, texts);
      const changed = Object.keys(texts).map((file) => basename(file));
      if (changed.length === 0) return written;
      const note = `Also renamed in ${changed.join(', ')}. Scripts are not changed.`;
      const reminder = renameReminder(name, renamed);
      return {
        ...written,
        warnings: written.warnings.map((one) => (one === reminder ? note : one)),
      };
    },
  });

  const setData = defineCommand({
    ...writer(services, 'setMeshPartData'),
    name: 'mdpa_set_sub_model_part_data',
    description:
      "Set a sub model part's data, table ids or properties ids. Each that is given is replaced whole.",
    input: z.object({
      path: meshPath,
      name: partPath,
      data: valuesSchema.nullish(),
      tables: idListSchema.nullish(),
      properties: idListSchema.nullish(),
      ...outputArguments,
    }),
    output: writtenSchema(partDataSchema.extend({ part: z.string() })),
  });

  return [create, edit, setData] as const;
}
