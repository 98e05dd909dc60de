import { z } from 'zod';
import type { Mesh } from '../../mesh/model';
import { vector3Schema } from '../../platform/arrays';
import { WorkbenchError } from '../../platform/errors';
import { scaleOf } from './placement';

const length = z.number().positive();

export const SHAPE_PARAMETERS = {
  box: z.strictObject({
    size_xyz: z.tuple([length, length, length]).default([1, 1, 1]),
    origin: vector3Schema.default([0, 0, 0]),
  }),
  cylinder: z.strictObject({ radius: length.default(1), height: length.default(1) }),
  sphere: z.strictObject({ radius: length.default(1) }),
};

const loopSchema = z.object({
  points: z.array(z.array(z.number()).length(2)),
  parts: z.array(z.string()),
});

const fileSchema = z.object({
  kind: z.literal('file'),
  format: z.enum(['step', 'iges', 'brep', 'geo']),
  name: z.string().regex(/^[^/\0]+$/),
  path: z.string(),
  sha256: z.string().regex(/^[0-9a-f]{64}$/),
  /** What the file declares. Gmsh's coordinates are in this unit. */
  unit: z.enum(['m', 'cm', 'mm', 'um', 'in', 'ft']).nullable(),
});

export const geometrySchema = z.discriminatedUnion('kind', [
  fileSchema,
  z.object({ kind: z.literal('polygon'), loops: z.array(loopSchema).min(1) }),
  SHAPE_PARAMETERS.box.extend({ kind: z.literal('box') }),
  SHAPE_PARAMETERS.cylinder.extend({ kind: z.literal('cylinder') }),
  SHAPE_PARAMETERS.sphere.extend({ kind: z.literal('sphere') }),
]);

/** Lengths are in the CAD's coordinates. Null leaves the choice to a script. */
const meshingSchema = z.object({
  size: length.nullable(),
  size_min: length.nullable(),
  order: z.literal([1, 2]).nullable(),
  dim: z.literal([2, 3]),
  quads: z.boolean(),
  /** Multiplies the number of cells around a circle. */
  curve_density: length.optional(),
  local_sizes: z.array(z.object({ dimension: z.int().min(0).max(3), tag: z.int(), size: length })),
});

const recipeSchema = z.object({
  geometry: geometrySchema,
  /** Whether loose faces are sewn into solids, on which the tags depend. */
  make_solids: z.boolean(),
  meshing: meshingSchema,
  faces: z.array(z.object({ tag: z.int(), type: z.string(), area: z.number().nullable() })),
});

export type CadFile = z.infer<typeof fileSchema>;
export type Geometry = z.infer<typeof geometrySchema>;
export type Meshing = z.infer<typeof meshingSchema>;
export type Recipe = z.infer<typeof recipeSchema>;

export const nameOf = (geometry: Geometry) =>
  geometry.kind === 'file' ? geometry.name : geometry.kind;
export const isScript = (geometry: Geometry) =>
  geometry.kind === 'file' && geometry.format === 'geo';

/** The recipe comes from a file: one that makes no sense leaves an ordinary mesh. */
export function originOf({ cad }: Mesh) {
  const recipe = cad && recipeSchema.safeParse(cad.recipe).data;
  return recipe && scaleOf(cad.placement) > 0 ? { ...cad, recipe } : undefined;
}

export type Origin = NonNullable<ReturnType<typeof originOf>>;

export function requireOrigin(mesh: Mesh, file: string): Origin {
  const origin = originOf(mesh);
  if (origin) return origin;
  throw new WorkbenchError('NoCadSource', `${file} does not remember a CAD source.`, {
    hint: 'Make the mesh with upload_mesh or mesh_generate_gmsh. A mesh forgets its source when another program changes its nodes or its comments.',
  });
}

export function orderOf(mesh: Mesh): 1 | 2 {
  return mesh.elements.some(({ cell }) => cell.nodeCount > cell.cornerCount) ? 2 : 1;
}

export function cadFacts(mesh: Mesh) {
  const origin = originOf(mesh);
  if (!origin) return {};
  const { geometry, meshing } = origin.recipe;
  const faces = origin.cells.filter(({ cell }) => cell.dimension === 2).map(({ tag }) => tag);
  const size = meshing.size && Number((meshing.size * scaleOf(origin.placement)).toPrecision(12));
  const facts = {
    source: nameOf(geometry),
    size,
    order: orderOf(mesh),
    faces: new Set(faces).size,
  };
  return { cad: { ...facts, is_script: isScript(geometry) } };
}
