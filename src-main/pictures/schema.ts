import { z } from 'zod';
import { pathArgument } from '../platform/arguments';
import { filterSchema } from '../results/filters/schema';
import { provenanceSchema } from '../results/reply-schema';
import { sourceSchema } from '../results/source';

const name = z.string().min(1).max(200);

function styleArguments(size: [number, number]) {
  return {
    variable: name.nullish().describe("Such as DISPLACEMENT_Y; by default the viewer's choice"),
    component: name.nullish().describe('x, y, z, xx, xy and so on; by default the magnitude'),
    association: z.enum(['point', 'cell']).optional().describe('If both have the variable'),
    warp_by: name.nullish().describe('A nodal vector, such as DISPLACEMENT'),
    warp_factor: z.union([z.number(), z.literal('auto')]).default(1),
    camera: z
      .enum(['xy', 'xz', 'yz', 'iso', 'auto'])
      .default('iso')
      .describe('auto faces a flat model'),
    window_size: z
      .array(z.int().min(64).max(4096))
      .length(2)
      .nullish()
      .transform((given) => given ?? size)
      .describe(`[width, height], by default ${size.join(' by ')}`),
    show_edges: z.boolean().optional().describe('By default, unless they would hide the colours'),
    filter: filterSchema.optional().describe('Draws this, as of results_filter, inside an outline'),
    crop_bounds: z
      .array(z.number())
      .refine(({ length }) => length === 4 || length === 6, 'Give 4 or 6 numbers')
      .nullish()
      .describe('[xmin, xmax, ymin, ymax(, zmin, zmax)]: only the cells centred inside'),
  };
}

export const renderSchema = sourceSchema.extend({
  ...styleArguments([1024, 768]),
  image_path: pathArgument.nullish().describe('A .png file to write'),
});

export const animateSchema = sourceSchema.omit({ file: true, step: true, time: true }).extend({
  files: pathArgument.nullish().describe('A folder, or a pattern such as /case/out/*.vtk'),
  ...styleArguments([800, 600]),
  gif_path: pathArgument.nullish().describe('A .gif file to write'),
  fps: z.number().min(0.1).max(50).default(5),
  max_frames: z.int().min(1).max(500).default(50).describe('More steps are thinned evenly'),
});

export type Style = z.output<z.ZodObject<ReturnType<typeof styleArguments>>>;

const imageSchema = z.object({ mime_type: z.string(), data: z.string() });

const drawnSchema = z.object({
  variable: z.string().nullable(),
  component_name: z.string().nullable().describe('What is drawn, such as Y or Magnitude'),
  unit: z.string().nullable(),
  data_range: z
    .tuple([z.number(), z.number()])
    .nullable()
    .describe('The ends of the colour scale; null without a finite value'),
  warp_factor: z.number().describe('Without effect unless warp_by is given'),
});

export type Drawn = z.infer<typeof drawnSchema>;

const pictureSchema = drawnSchema.extend({
  component: z.string().nullable(),
  warp_by: z.string().nullable(),
  crop_bounds: z.array(z.number()).nullable(),
  camera: z.string(),
  window_size: z.array(z.number()),
  warnings: z.array(z.string()),
});

export const renderedSchema = provenanceSchema.extend({
  ...pictureSchema.shape,
  image_path: z.string(),
  image: imageSchema,
});

export const animatedSchema = pictureSchema.extend({
  files: z.string().nullable(),
  gif_path: z.string(),
  num_frames: z.number(),
  fps: z.number(),
  first_frame: provenanceSchema,
  last_frame: provenanceSchema,
  note: z.string().optional(),
  image: imageSchema.optional(),
});
