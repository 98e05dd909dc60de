import path from 'node:path';
import type { z } from 'zod';
import type { PrepareOptions } from '../../mesh/import/prepare';
import { withScratchFolder } from '../../platform/home';
import type { Progress } from '../../platform/progress';
import type { Destination } from '../mesh-files';
import type { MeshServices } from '../services';
import type { meshingArguments, MeshPreview } from '../store/schema';
import { entitiesOf, meshedDimension, type CadDescription } from './description';
import { Gmsh, type GmshOptions } from './gmsh';
import { givenNames } from './groups';
import { isScript, nameOf, type Geometry, type Meshing } from './recipe';
import { estimateMesh, refuseBadSizes, suggestSize } from './sizing';
import { cadFormatOf, keepSource } from './sources';
import type { CadTasks } from './tasks';

type MeshingOptions = z.infer<z.ZodObject<typeof meshingArguments>> & GmshOptions;
export type CadOptions = MeshingOptions & PrepareOptions;

export const isCadFile = (name: string) => cadFormatOf(name) !== undefined;

const declaredUnitOf = (geometry: Geometry) => (geometry.kind === 'file' ? geometry.unit : null);

async function open(
  services: MeshServices,
  geometry: Geometry,
  options: MeshingOptions,
  progress: Progress,
) {
  const model = { geometry, make_solids: options.dim !== 2 };
  const gmsh = new Gmsh(services, model, options, progress);
  const description = await gmsh.describe();
  const meshing: Meshing = {
    size: options.size ?? (isScript(geometry) ? null : suggestSize(description)),
    size_min: options.size_min ?? null,
    order: options.order ?? (isScript(geometry) ? null : 1),
    dim: options.dim ?? 3,
    quads: options.quads ?? false,
    local_sizes: [],
  };
  return { model, gmsh, description, meshing };
}

function unitNotes(geometry: Geometry, { length_unit }: CadOptions): string[] {
  const declared = declaredUnitOf(geometry);
  if (!declared || declared === length_unit) return [];
  const says = `${nameOf(geometry)} declares its lengths in ${declared}`;
  return [
    length_unit
      ? `${says}, but they were taken as ${length_unit}, as asked.`
      : `${says}, so that unit was used.`,
  ];
}

function shapeNotes(description: CadDescription, { dim }: Meshing): string[] {
  const { sewn, looseFaces, overlaps, box } = description;
  const isFlat = box.max[2] - box.min[2] < 1e-5 * (box.max[0] - box.min[0]);
  const isOpen = meshedDimension(description, 3) === 2 && dim === 3 && !isFlat;
  return [
    sewn && 'The file holds only surfaces. They were sewn into a solid.',
    isOpen &&
      'Only surfaces were meshed: they do not close into a solid, or are bodies that touch. For solids, export them as STEP.',
    looseFaces > 0 && `${looseFaces} faces that belong to no solid were left out.`,
    overlaps > 0 &&
      `Solids overlap in ${overlaps} places. Each overlap is meshed once, and is in the named parts of all its solids.`,
  ].filter((note) => note !== false);
}

export async function meshGeometry(
  services: MeshServices,
  geometry: Geometry,
  options: CadOptions,
  destination: Destination,
  progress: Progress,
) {
  const { model, gmsh, description, meshing } = await open(services, geometry, options, progress);
  refuseBadSizes(description, meshing);
  const lengthUnit = options.length_unit ?? declaredUnitOf(geometry) ?? undefined;
  const faces = entitiesOf(description, 2).map(({ tag, type, measure }) => ({
    tag,
    type,
    area: isScript(geometry) ? null : measure,
  }));
  const saved = await withScratchFolder(services.home, async (folder) => {
    const meshed = path.join(folder, 'mesh.msh');
    const meshNotes = await gmsh.mesh(description, meshing, meshed);
    progress.report('Writing the model');
    const request = {
      meshed,
      description,
      recipe: { ...model, meshing, faces },
      options: {
        ...options,
        length_unit: lengthUnit,
      },
      notes: [...unitNotes(geometry, options), ...shapeNotes(description, meshing), ...meshNotes],
    };
    return services.compute
      .client<CadTasks>()
      .run('saveCadModel', { ...request, ...destination }, progress);
  });
  if (geometry.kind === 'file') await keepSource(services.home, geometry);
  const facts = {
    version: description.version,
    dim: meshedDimension(description, meshing.dim),
    solids: entitiesOf(description, 3).length,
    faces: faces.length,
  };
  return { ...saved, result: { ...saved.result, gmsh: facts }, lengthUnit };
}

/** Meshes a STEP, IGES, BREP or .geo file. The mesh remembers it. */
export async function importCad(
  services: MeshServices,
  source: string,
  options: CadOptions,
  destination: Destination,
  progress: Progress,
) {
  const file = await services.compute
    .client<CadTasks>()
    .run('identifyCad', { file: source }, progress);
  return meshGeometry(services, file, options, destination, progress);
}

export async function previewCad(
  services: MeshServices,
  source: string,
  options: MeshingOptions,
  progress: Progress,
): Promise<MeshPreview> {
  const file = await services.compute
    .client<CadTasks>()
    .run('identifyCad', { file: source }, progress);
  const { description, meshing } = await open(services, file, options, progress);
  const size = meshing.size ?? suggestSize(description);
  const [faces, solids] = [2, 3].map((dimension) => entitiesOf(description, dimension).length);
  return {
    name: file.name,
    kind: 'cad',
    format: file.format,
    dim: meshedDimension(description, meshing.dim),
    bounding_box: description.box,
    declared_unit: file.unit,
    ...estimateMesh(description, { ...meshing, size }),
    groups: givenNames(description),
    cad: { size, solids, faces },
  };
}
