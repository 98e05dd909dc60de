// What a result file cannot hold. The worker writes it beside its frames, whose headers name it.
import { existsSync } from 'node:fs';
import { open } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { FileCache, MEGABYTE } from '../meshes/file-cache';
import { vector3Schema } from '../platform/arrays';
import { WorkbenchError } from '../platform/errors';
import { alternativesHint } from '../platform/suggest';

const HEADER_BYTES = 256;
const NAME_IN_HEADER = /model_facts="(\w+\.model)"/;

/** Places in the result file's nodes or cells, from 0; not ids. */
const indices = z
  .custom<number[]>(Array.isArray)
  .transform((list): Uint32Array => Uint32Array.from(list));

const partSchema = z.object({
  /** In full, such as Structure.left. */
  name: z.string(),
  nodes: indices,
  cells: indices,
  /** The nodes of its conditions, in Kratos order, by their number. */
  conditions: z.array(z.object({ node_count: z.number(), connectivity: indices })),
});

/** Consecutive cells of one element and material. */
const groupSchema = z.object({
  element_name: z.string(),
  properties_id: z.number(),
  first_cell: z.number(),
  cell_count: z.number(),
  /** Such as DENSITY, THICKNESS, CROSS_AREA, CONDUCTIVITY and DYNAMIC_VISCOSITY, where set. */
  material: z.record(z.string(), z.number().optional()),
});

const boundarySchema = z.object({
  is_linear: z.boolean(),
  /** Nothing is stored over time: no inertia, no heat capacity. */
  is_steady: z.boolean(),
  /** With a fixed displacement, rotation or velocity in the last solve. */
  supported_nodes: indices,
  fixed_temperature_nodes: indices,
  thermal_faces: z.array(
    z.object({
      node_count: z.number(),
      connectivity: indices,
      convection_coefficient: z.number(),
      emissivity: z.number(),
      ambient_temperature: z.number(),
    }),
  ),
  /** Of potential flow. */
  free_stream: z
    .object({ velocity: vector3Schema, density: z.number(), chord: z.number() })
    .nullable(),
});

const modelFactsSchema = z.object({
  version: z.literal(1),
  model_part: z.string(),
  dimension: z.number(),
  is_axisymmetric: z.boolean(),
  groups: z.array(groupSchema),
  /** The whole model first. */
  parts: z.array(partSchema),
  boundary: boundarySchema,
});

export type ModelFacts = z.infer<typeof modelFactsSchema>;
export type PartFacts = z.infer<typeof partSchema>;
export type GroupFacts = z.infer<typeof groupSchema>;

function parse(bytes: Buffer, file: string): ModelFacts {
  try {
    return modelFactsSchema.parse(JSON.parse(bytes.toString()));
  } catch {
    throw new WorkbenchError('InvalidResult', `${file}, which describes the model, is damaged.`, {
      hint: 'Run the case again.',
    });
  }
}

const cache = new FileCache(parse, 128 * MEGABYTE);

async function headerOf(file: string): Promise<string> {
  const handle = await open(file);
  try {
    const { buffer } = await handle.read(Buffer.alloc(HEADER_BYTES), 0, HEADER_BYTES, 0);
    return buffer.toString('latin1');
  } finally {
    await handle.close();
  }
}

/** Undefined for a file that the workbench did not write, or that was moved away alone. */
export async function modelFactsOf(resultFile: string): Promise<ModelFacts | undefined> {
  const name = NAME_IN_HEADER.exec(await headerOf(resultFile))?.[1];
  if (!name) return undefined;
  const file = path.join(path.dirname(resultFile), name);
  return existsSync(file) ? cache.read(file) : undefined;
}

/** By its full name, or by the end of it if that is unique. */
export function partNamed({ parts }: ModelFacts, name: string): PartFacts {
  const exact = parts.find((part) => part.name === name);
  if (exact) return exact;
  const endings = parts.filter((part) => part.name.endsWith(`.${name}`));
  if (endings.length === 1) return endings[0];
  const names = (endings.length > 1 ? endings : parts).map((part) => part.name);
  const count = endings.length > 1 ? 'more than one' : 'no';
  throw new WorkbenchError('NotFound', `The model has ${count} part ${name}.`, {
    status: 404,
    hint: alternativesHint(name, names, 'parts'),
  });
}
