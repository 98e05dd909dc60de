import { z } from 'zod';
import { describePage, pageArguments, pageSchema } from '../../platform/arguments';
import { boundsSchema } from '../../platform/arrays';
import { defineCommand } from '../../platform/command';
import { WorkbenchError } from '../../platform/errors';
import { realPath } from '../../platform/paths';
import type { MeshServices } from '../services';
import { surfaceSchema } from '../surface-schema';
import {
  meshPath,
  outputArguments,
  typeName,
  writeMesh,
  WRITTEN_LISTS,
  writtenSchema,
} from '../writing';
import { measureSchema, pickArguments, picksSchema, selectionKindSchema } from './schema';
import type { Picked, SelectionQuery } from './schema';
import type { SelectionTasks } from './tasks';

const selectionInput = z.object({
  path: meshPath,
  kind: selectionKindSchema.nullish(),
  ...pickArguments,
  picks: picksSchema.nullish().describe('Several selections, added or removed in turn'),
});

const HOW_TO_SELECT = 'Give kind, and near, ids, node_lists, selector or cad_faces.';

/** With nothing said of what to select, it is what the engineer has picked in that mesh. */
function queryOf(input: z.output<typeof selectionInput>, picked?: Picked | null): SelectionQuery {
  const { path, kind, near, ids, node_lists, selector, cad_faces, grow, angle } = input;
  const own = { near, ids, node_lists, selector, cad_faces, grow, angle };
  const hasOwn = Object.values(own).some((value) => value !== undefined && value !== null);
  if (hasOwn || input.picks) {
    if (kind) return { kind, picks: [...(hasOwn ? [own] : []), ...(input.picks ?? [])] };
    throw new WorkbenchError('InvalidSelection', 'The kind of the selection is missing.', {
      hint: 'Give kind: nodes, edges, faces or elements.',
    });
  }
  const isInMesh = picked && realPath(picked.path) === realPath(path);
  if (isInMesh && (kind ?? picked.kind) === picked.kind)
    return { kind: picked.kind, picks: picked.picks };
  const message = `Nothing is named, and the engineer has picked no ${kind ?? 'items'} in this mesh.`;
  throw new WorkbenchError('NoSelection', message, {
    status: 409,
    hint: `${HOW_TO_SELECT} view_get tells what is picked.`,
  });
}

export function selectionCommands(
  { compute, files }: MeshServices,
  picked: () => Picked | null | undefined,
) {
  const tasks = compute.client<SelectionTasks>();

  const select = defineCommand({
    name: 'mdpa_select',
    description:
      'Select nodes, edges, boundary faces or elements by point, ids, selector or CAD face, or grown by feature angle (a bore in one call). Gives count, size and members. Without a selection: what the engineer has picked.',
    toolset: 'meshes',
    effect: 'read',
    input: selectionInput.extend({
      draw: z.boolean().default(false).describe('Also give the surface that draws it'),
      ...pageArguments(20),
    }),
    output: pageSchema.extend({
      kind: selectionKindSchema,
      node_count: z.number(),
      measure: measureSchema.nullable(),
      bounding_box: boundsSchema.nullable(),
      cad_faces: z.array(z.number()).describe('The CAD faces that selected faces lie on'),
      members: z.array(
        z.object({
          id: z.number().nullable().describe('Of a node or element'),
          element_id: z.number().nullable().describe('The element that an edge or face belongs to'),
          nodes: z.array(z.number()),
        }),
      ),
      surface: surfaceSchema.optional(),
    }),
    paths: ['path'],
    hasArrays: true,
    verbatim: ['nodes', 'cad_faces'],
    async handler(input, { actor }) {
      const { path: file, offset, limit, draw } = input;
      const query = queryOf(input, picked());
      await files.markRead(actor, file);
      const found = await tasks.run('selectInMesh', { file, offset, limit, draw, ...query });
      return { ...found, ...describePage(found.count, offset, limit) };
    },
  });

  const createPart = defineCommand({
    name: 'mdpa_create_part_from_selection',
    description:
      "Make or extend a sub model part from a selection as in mdpa_select, by default the engineer's. It gets the nodes, and the elements or outward conditions that suit the physics. Conditions that are there already are reused.",
    toolset: 'meshes',
    effect: 'destructive',
    approval: 'diff',
    input: selectionInput.extend({
      name: z.string().min(1).max(1000).describe('Dotted path without the root'),
      extend: z.boolean().default(false).describe('Add to the part if it exists'),
      conditions: z.boolean().default(true).describe('False takes the nodes alone'),
      condition_name: typeName.nullish().describe('Suits the elements by default'),
      ...outputArguments,
    }),
    output: writtenSchema(
      z.object({
        part: z.string(),
        kind: selectionKindSchema,
        selected: z.number(),
        measure: measureSchema.nullable(),
        nodes: z.number(),
        elements: z.number(),
        conditions: z.number(),
        conditions_created: z.number(),
        conditions_reused: z.number(),
        condition_types: z.array(z.string()),
      }),
    ),
    paths: ['path', 'output'],
    verbatim: WRITTEN_LISTS,
    async handler(input, { actor }) {
      const { path: source, name, extend, conditions, condition_name: conditionName } = input;
      const options = { ...queryOf(input, picked()), name, extend, conditions, conditionName };
      return writeMesh(files, actor, input, (destination) =>
        tasks.run('createPartFromSelection', { source, options, ...destination }),
      );
    },
  });

  return [select, createPart] as const;
}
