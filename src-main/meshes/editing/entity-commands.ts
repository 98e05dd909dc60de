import { z } from 'zod';
import { idListSchema, MAX_LISTED } from '../../mesh/select/selector';
import { defineCommand } from '../../platform/command';
import type { MeshServices } from '../services';
import { meshPath, outputArguments, typeName, writtenSchema } from '../writing';
import { definitionId, entityArguments, entityKind, newId, partPath } from './schema';
import { writer } from './writer';

const newEntity = z.strictObject({
  nodes: idListSchema.describe('Ids, in Kratos order'),
  id: newId.nullish(),
  property_id: definitionId.nullish().describe('1 by default'),
});

export function entityCommands(services: MeshServices) {
  const add = defineCommand({
    ...writer(services, 'addMeshEntities'),
    name: 'mdpa_add_entities',
    description: 'Add elements, conditions or geometries of one type on existing nodes.',
    input: z.object({
      path: meshPath,
      kind: entityKind,
      entity_type: typeName,
      entities: z.array(newEntity).min(1).max(MAX_LISTED),
      sub_model_part: partPath.nullish(),
      ...outputArguments,
    }),
    output: writtenSchema(z.object({ ids: z.array(z.number()) })),
  });

  const remove = defineCommand({
    ...writer(services, 'deleteMeshEntities'),
    name: 'mdpa_delete_entities',
    description: 'Delete elements, conditions or geometries, by ids or by part. Their nodes stay.',
    effect: 'destructive',
    input: z.object({ path: meshPath, ...entityArguments, ...outputArguments }),
    output: writtenSchema(z.object({ deleted: z.number() })),
  });

  const change = defineCommand({
    ...writer(services, 'changeMeshEntities'),
    name: 'mdpa_set_entity_properties',
    description:
      'Give elements, conditions or geometries another properties id, or another type of the same shape.',
    input: z.object({
      path: meshPath,
      ...entityArguments,
      property_id: definitionId.nullish(),
      new_type: typeName.nullish(),
      ...outputArguments,
    }),
    output: writtenSchema(z.object({ changed: z.number() })),
  });

  return [add, remove, change] as const;
}
