import { z } from 'zod';
import { selectorSchema } from '../../mesh/select/selector';
import { pageArguments, pageSchema } from '../../platform/arguments';
import { defineCommand } from '../../platform/command';
import type { MeshServices } from '../services';
import { meshSummarySchema } from '../summary-schema';
import { meshPath, typeName } from '../writing';
import { definitionsSchema, entityArguments, entityKind, partDataSchema } from './schema';
import type { editingTasks } from './tasks';

const rowsByVariable = z.record(z.string(), z.number());

export function readCommands({ compute, files }: MeshServices) {
  const client = compute.client<typeof editingTasks>();

  const getEntities = defineCommand({
    name: 'mdpa_get_entities',
    description:
      'Elements, conditions or geometries of a mesh with their nodes, in id order. Filters intersect.',
    toolset: 'meshes',
    effect: 'read',
    input: z.object({
      path: meshPath,
      ...entityArguments,
      kind: entityKind.default('element'),
      entity_type: typeName.nullish(),
      ...pageArguments(100),
    }),
    output: pageSchema.extend({
      kind: entityKind,
      entities: z.array(
        z.object({
          id: z.number(),
          type: z.string(),
          nodes: z.array(z.number()),
          property_id: z.number().nullable(),
        }),
      ),
      missing_ids: z.array(z.number()).describe('Asked for, but not in the mesh, part or type'),
    }),
    paths: ['path'],
    verbatim: ['nodes', 'missing_ids'],
    async handler({ path: file, ...query }, { actor }) {
      await files.markRead(actor, file);
      return client.run('listMeshEntities', { file, query });
    },
  });

  const selectNodes = defineCommand({
    name: 'mdpa_select_nodes',
    description:
      'The nodes that a selector picks, in id order. Try a selector here before an edit.',
    toolset: 'meshes',
    effect: 'read',
    input: z.object({ path: meshPath, selector: selectorSchema, ...pageArguments(100) }),
    output: pageSchema.extend({
      node_ids: z.array(z.number()),
      bounding_box: meshSummarySchema.shape.bounding_box.nullable(),
    }),
    paths: ['path'],
    verbatim: ['node_ids'],
    async handler({ path: file, ...query }, { actor }) {
      await files.markRead(actor, file);
      return client.run('listSelectedNodes', { file, query });
    },
  });

  const getDataBlocks = defineCommand({
    name: 'mdpa_get_data_blocks',
    description:
      'The properties, tables and part data of a mesh, and the rows of data for each variable.',
    toolset: 'meshes',
    effect: 'read',
    input: z.object({ path: meshPath }),
    output: definitionsSchema.extend({
      tables: z.record(
        z.string(),
        z.object({ x_variable: z.string(), y_variable: z.string(), rows: z.number() }),
      ),
      elemental_data: rowsByVariable,
      conditional_data: rowsByVariable,
      scalar_nodal_data: rowsByVariable,
      vector_nodal_data: rowsByVariable,
      nodal_flags: rowsByVariable,
      sub_model_part_data: z.record(z.string(), partDataSchema),
      skipped_blocks: z.array(z.string()).describe('Always empty: every block is read'),
    }),
    paths: ['path'],
    verbatim: ['tables', 'properties'],
    async handler({ path: file }, { actor }) {
      await files.markRead(actor, file);
      return client.run('listMeshDataBlocks', { file, query: null });
    },
  });

  return [getEntities, selectNodes, getDataBlocks] as const;
}
