import { z } from 'zod';
import type { Cases } from '../cases/cases';
import { loadCase, meshesOf } from '../cases/loaded-case';
import { vector3Schema, type Vector3 } from '../platform/arrays';
import { defineCommand, type Actor } from '../platform/command';
import { invalid } from '../platform/errors';
import { annotationSchema } from './schema';
import type { SharedView } from './shared-view';

const annotationsSchema = z.object({ annotations: z.array(annotationSchema) });

interface Place {
  point?: Vector3;
  node_id?: number;
  model_part?: string;
}

export function annotationCommands(view: SharedView, cases: Cases) {
  async function locateNode(id: number, root: string | undefined, actor: Actor): Promise<Vector3> {
    const { paths, compute } = cases.services;
    const loaded = await loadCase(await cases.locate({}, actor, 'read'), paths);
    const meshes = meshesOf(loaded).filter(
      ({ modelPart }) => !root || modelPart === root.split('.')[0],
    );
    const found: Vector3[] = [];
    for (const { file } of meshes) {
      const query = { file: paths.resolve(file), ids: [id], offset: 0, limit: 1 };
      const { nodes } = await compute.run('listMeshNodes', query);
      found.push(...nodes.map(({ x, y, z }): Vector3 => [x, y, z]));
    }
    if (found.length === 1) return found[0];
    const roots = meshesOf(loaded).map(({ modelPart }) => modelPart);
    throw invalid(
      `Node ${id} is in ${found.length} of the open case's meshes.`,
      `Check the id, name one of ${roots.join(', ')} as model_part, or give a point.`,
    );
  }

  async function locate({ point, node_id, model_part }: Place, actor: Actor) {
    if (point && node_id !== undefined)
      throw invalid('Two places are given.', 'Give point or node_id.');
    if (point) return { point, node_id: null };
    if (node_id !== undefined)
      return { point: await locateNode(node_id, model_part, actor), node_id };
    const selection = view.state?.selection;
    if (!selection?.coordinates) {
      throw invalid(
        'No place is given, and the engineer has picked none.',
        'Give point or node_id.',
      );
    }
    return {
      point: selection.coordinates,
      node_id: selection.kind === 'node' ? selection.id : null,
    };
  }

  const annotate = defineCommand({
    name: 'view_annotate',
    description:
      "Pin a labelled marker in the open case, at a point, a node or the engineer's selection.",
    toolset: 'view',
    core: true,
    effect: 'show',
    input: z.object({
      label: z.string().trim().min(1).max(200).optional(),
      point: vector3Schema.optional().describe('Undeformed'),
      node_id: z.int().min(0).optional(),
      model_part: z.string().optional(),
      remove: z.int().optional().describe("A marker's id"),
      clear: z.boolean().default(false).describe('Remove all markers first'),
    }),
    output: annotationsSchema.extend({ id: z.number().nullable(), window_open: z.boolean() }),
    async handler({ label, remove, clear, ...place }, { actor }) {
      const { case_dir } = cases.attention.forWriting(actor);
      const removed = view.annotationsOf(case_dir).filter(({ id }) => clear || id === remove);
      if (remove !== undefined && removed.length === 0) {
        throw invalid(`There is no marker ${remove}.`, 'view_get lists the markers.');
      }
      if (!label && !clear && remove === undefined)
        throw invalid('A marker needs a label.', 'Give one.');
      const added = label ? { label, ...(await locate(place, actor)), case_dir, actor } : undefined;
      if (removed.length > 0) view.unpin(removed, actor);
      const id = added ? view.pin(added).id : null;
      return { id, window_open: view.isOpen, annotations: view.annotationsOf(case_dir) };
    },
  });

  const list = defineCommand({
    name: 'list_annotations',
    description: 'The markers in the open case.',
    toolset: 'view',
    effect: 'read',
    input: z.object({}),
    output: annotationsSchema,
    handler: async () => ({ annotations: view.annotationsOf(cases.attention.current?.case_dir) }),
  });

  return [annotate, list] as const;
}
