import { z } from 'zod';
import { idListSchema, MAX_LISTED } from '../../mesh/select/selector';
import { defineCommand } from '../../platform/command';
import type { MeshServices } from '../services';
import { meshPath, outputArguments, writtenSchema } from '../writing';
import {
  definitionId,
  definitionsSchema,
  nodeArguments,
  valueSchema,
  valuesSchema,
  variableName,
} from './schema';
import { writer } from './writer';

export function dataCommands(services: MeshServices) {
  const setProperties = defineCommand({
    ...writer(services, 'setMeshProperties'),
    name: 'mdpa_set_properties',
    description:
      'Set or remove values in a Properties block of a mesh, creating it if needed, or set ModelPartData.',
    input: z.object({
      path: meshPath,
      property_id: definitionId.nullish(),
      values: valuesSchema.nullish(),
      remove: z.array(variableName).max(1000).nullish(),
      model_part_data: valuesSchema.nullish(),
      ...outputArguments,
    }),
    output: writtenSchema(definitionsSchema),
  });

  const setNodal = defineCommand({
    ...writer(services, 'setMeshNodalData'),
    name: 'mdpa_set_nodal_data',
    description:
      'Give nodes of a mesh one value of a variable. A flag such as BOUNDARY takes 1 or 0.',
    input: z.object({
      path: meshPath,
      variable: variableName,
      value: valueSchema,
      ...nodeArguments,
      fixed: z.boolean().default(false),
      ...outputArguments,
    }),
    output: writtenSchema(z.object({ set: z.number() })),
  });

  const setElemental = defineCommand({
    ...writer(services, 'setMeshEntityData'),
    name: 'mdpa_set_elemental_data',
    description: 'Set or remove the values of a variable on elements or conditions.',
    input: z.object({
      path: meshPath,
      kind: z.enum(['elemental', 'conditional']),
      variable: variableName,
      values: z
        .record(z.string().regex(/^(?:0|[1-9]\d*)$/), valueSchema)
        .nullish()
        .describe('By id'),
      remove_ids: idListSchema.nullish(),
      ...outputArguments,
    }),
    output: writtenSchema(z.object({ updated: z.number(), removed: z.number() })),
  });

  const setTable = defineCommand({
    ...writer(services, 'setMeshTable'),
    name: 'mdpa_set_table',
    description: 'Create or replace a table of a mesh.',
    input: z.object({
      path: meshPath,
      table_id: definitionId,
      x_variable: variableName,
      y_variable: variableName,
      rows: z
        .array(z.array(z.number()).length(2))
        .min(1)
        .max(MAX_LISTED)
        .describe('[x, y], with x rising'),
      ...outputArguments,
    }),
    output: writtenSchema(z.object({ table: z.number(), rows: z.number() })),
  });

  const deleteTable = defineCommand({
    ...writer(services, 'deleteMeshTable'),
    name: 'mdpa_delete_table',
    description: 'Delete a table of a mesh that no sub model part lists.',
    effect: 'destructive',
    input: z.object({ path: meshPath, table_id: definitionId, ...outputArguments }),
    output: writtenSchema(z.object({ deleted: z.number() })),
  });

  return [setProperties, setNodal, setElemental, setTable, deleteTable] as const;
}
