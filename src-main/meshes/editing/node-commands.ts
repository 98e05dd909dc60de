import { z } from 'zod';
import { MAX_LISTED, pointSchema } from '../../mesh/select/selector';
import { defineCommand } from '../../platform/command';
import type { MeshServices } from '../services';
import { meshPath, outputArguments, writtenSchema } from '../writing';
import { newId, nodeArguments, partPath } from './schema';
import { writer } from './writer';

const points = z.array(pointSchema).min(1).max(MAX_LISTED);

export function nodeCommands(services: MeshServices) {
  const add = defineCommand({
    ...writer(services, 'addMeshNodes'),
    name: 'mdpa_add_nodes',
    description: 'Add nodes to a mesh. Their ids follow the highest, unless given.',
    input: z.object({
      path: meshPath,
      coordinates: points,
      ids: z.array(newId).max(MAX_LISTED).nullish(),
      sub_model_part: partPath.nullish(),
      ...outputArguments,
    }),
    output: writtenSchema(z.object({ node_ids: z.array(z.number()) })),
  });

  const move = defineCommand({
    ...writer(services, 'moveMeshNodes'),
    name: 'mdpa_move_nodes',
    description: 'Move nodes of a mesh to new coordinates, or by an offset.',
    input: z.object({
      path: meshPath,
      ...nodeArguments,
      coordinates: points
        .nullish()
        .describe('One for each node: in the order of node_ids, or else by id'),
      offset: pointSchema.nullish(),
      ...outputArguments,
    }),
    output: writtenSchema(z.object({ moved: z.number() })),
  });

  const remove = defineCommand({
    ...writer(services, 'deleteMeshNodes'),
    name: 'mdpa_delete_nodes',
    description: 'Delete nodes of a mesh, with their data and their places in parts.',
    effect: 'destructive',
    input: z.object({
      path: meshPath,
      ...nodeArguments,
      cascade: z
        .boolean()
        .default(false)
        .describe('Also delete the entities and constraints on them'),
      ...outputArguments,
    }),
    output: writtenSchema(
      z.object({
        nodes: z.number(),
        element: z.number(),
        condition: z.number(),
        geometry: z.number(),
        constraint: z.number(),
      }),
    ),
  });

  return [add, move, remove] as const;
}
