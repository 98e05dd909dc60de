import { z } from 'zod';
import { pickedSchema } from '../meshes/selection/schema';
import { pathArgument } from '../platform/arguments';
import { vector3Schema } from '../platform/arrays';
import { actorSchema } from '../platform/command';
import { filterSchema } from '../results/filters/schema';

const name = z.string().min(1).max(200);

const cameraSchema = z.object({
  position: vector3Schema,
  focal_point: vector3Schema,
  view_up: vector3Schema,
  parallel_scale: z.number().positive().optional().describe('Half the height that is shown'),
});

const selectionSchema = z.object({
  kind: z.enum(['node', 'element', 'part']),
  id: z.int().nullable().describe('Of a node or element'),
  model_part: name.nullable().describe("A part's full name, or the root that holds the id"),
  coordinates: vector3Schema.nullable().describe('Undeformed'),
});

const undeformedSchema = z.enum(['outline', 'wireframe', 'none']);

const displayUnitsSchema = z.strictObject({
  stress: z.enum(['Pa', 'kPa', 'MPa', 'GPa']).optional(),
  length: z.enum(['m', 'mm', 'um']).optional(),
  force: z.enum(['N', 'kN', 'MN']).optional(),
  temperature: z.enum(['K', 'degC']).optional(),
});

const risingPair = z
  .tuple([z.number(), z.number()])
  .refine(([min, max]) => min < max, 'The minimum must be below the maximum');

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
  range: z.tuple([z.number(), z.number()]).nullable().describe("The legend's, in the case's units"),
  range_kind: z.enum(['step', 'all_steps', 'locked']).nullish(),
  range_files_left_out: z.number().optional().describe('Of all_steps: not read yet, or unreadable'),
  bands: z.number().optional(),
  undeformed: undeformedSchema.optional(),
  curved: z.boolean().optional(),
  extremes: z.boolean().optional(),
  units: displayUnitsSchema.optional().describe('What the engineer reads values in'),
  filter: filterSchema.nullish(),
  compared: z
    .object({ job_id: name, step: z.number().nullable(), time: z.number().nullable() })
    .nullish(),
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
  range: z
    .union([z.enum(['step', 'all_steps']), risingPair])
    .optional()
    .describe('In case units'),
  bands: z
    .int()
    .min(0)
    .max(32)
    .refine((count) => count !== 1, 'Give 2 or more bands, or 0')
    .optional()
    .describe('0: smooth'),
  undeformed: undeformedSchema.optional(),
  curved: z.boolean().optional(),
  extremes: z.boolean().optional().describe('Min and max markers'),
  units: displayUnitsSchema.optional(),
  // Spelled out by results_filter alone, since every agent has to read this tool.
  filter: z
    .looseObject({})
    .pipe(filterSchema)
    .nullish()
    .describe('As for results_filter; null for none'),
  compare_job_id: name.nullish().describe('Shown beside; null ends it'),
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
