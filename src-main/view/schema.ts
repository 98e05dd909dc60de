import { z } from 'zod';
import { pickedSchema } from '../meshes/selection/schema';
import { pathArgument } from '../platform/arguments';
import { vector3Schema } from '../platform/arrays';
import { actorSchema } from '../platform/command';

const name = z.string().min(1).max(200);

export const cameraSchema = z.object({
  position: vector3Schema,
  focal_point: vector3Schema,
  view_up: vector3Schema,
  parallel_scale: z.number().positive().optional().describe('Half the height that is shown'),
});

export const selectionSchema = z.object({
  kind: z.enum(['node', 'element', 'part']),
  id: z.int().nullable().describe('Of a node or element'),
  model_part: name.nullable().describe("A part's full name, or the root that holds the id"),
  coordinates: vector3Schema.nullable().describe('Undeformed'),
});

/** What the window shows. Coordinates are the model's own. */
export const viewStateSchema = z.object({
  session_id: name.nullable(),
  job_id: name.nullable(),
  files: z.array(pathArgument).max(100).describe('The meshes or results that are drawn'),
  step: z.number().nullable(),
  time: z.number().nullable(),
  mode: z.number().nullable(),
  field: name.nullable(),
  component: name.nullable().describe('X, XY and so on; null for a scalar or the magnitude'),
  range: z.tuple([z.number(), z.number()]).nullable().describe("The legend's"),
  warp_factor: z.number().nullable(),
  camera: cameraSchema.nullable(),
  selection: selectionSchema.nullable(),
  picked: pickedSchema.nullish().describe('In the mesh, for mdpa_select and making parts'),
  follow_agent: z.boolean(),
});

export const viewRequestSchema = z.object({
  case_dir: pathArgument.optional(),
  session_id: name.optional(),
  job_id: name.optional(),
  step: z.int().optional().describe('Of a job'),
  time: z.number().optional().describe('Of a job; the nearest result is shown'),
  mode: z.int().min(1).optional(),
  field: name.optional(),
  component: name.optional().describe('X, XY and so on, or magnitude'),
  warp_factor: z.number().min(0).optional(),
  camera: z.union([z.enum(['fit', 'iso', 'xy', 'xz', 'yz']), cameraSchema]).optional(),
  select: z
    .strictObject({
      node_id: z.int().optional(),
      element_id: z.int().optional(),
      model_part: name.optional().describe('Alone, selects that part'),
    })
    .optional(),
});

export const viewOutcomeSchema = z
  .enum(['shown', 'deferred', 'offered', 'failed'])
  .describe('deferred: until the engineer ends a drag; offered: the engineer is not following');

export const annotationSchema = z.object({
  id: z.number(),
  label: z.string(),
  point: vector3Schema.describe('Undeformed'),
  node_id: z.number().nullable(),
  case_dir: z.string(),
  actor: actorSchema,
});

export type Selection = z.infer<typeof selectionSchema>;
export type ViewState = z.infer<typeof viewStateSchema>;
export type ViewRequest = z.infer<typeof viewRequestSchema>;
export type Annotation = z.infer<typeof annotationSchema>;

declare module '../platform/events' {
  interface EventPayloads {
    /** The window answers these two with view_report, naming the request. */
    'view.requested': { request_id: string; request: ViewRequest };
    'view.screenshot_requested': { request_id: string };
    'annotations.changed': { annotations: Annotation[] };
  }
}
