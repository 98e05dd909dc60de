import { movedCoordinates } from '../../mesh/edit/transform';
import type { Mesh } from '../../mesh/model';
import { findPart } from '../../mesh/query/parts';
import { highestDimension } from '../../mesh/query/sides';
import { WorkbenchError } from '../../platform/errors';
import { meshFiles, saveMesh, type Destination } from '../mesh-files';
import { carryOver, foreseeLosses } from './carry';
import { Coverage } from './coverage';
import { entitiesOf, entityKey, type CadDescription } from './description';
import { cadCellsOf, countMeshed, readMeshed } from './model-tasks';
import { scaleOf } from './placement';
import { describeStrays, readProjected, writeCadPoints } from './projection';
import { orderOf, requireOrigin, type Meshing, type Origin } from './recipe';
import { Regions, type Region } from './regions';
import type { RemeshArguments } from './schema';
import { refuseBadSizes, suggestSize } from './sizing';

const MOST_NAMED = 12;

async function readWithOrigin(source: string) {
  const { mesh } = await meshFiles.read(source);
  return { mesh, origin: requireOrigin(mesh, source) };
}

function coverageOf(mesh: Mesh, origin: Origin, description: CadDescription): Coverage {
  return new Coverage(mesh, new Regions(mesh, origin, entitiesOf(description, 3)));
}

/** A part's name wins over a tag. */
function regionsNamed(coverage: Coverage, name: string): Region[] {
  const { mesh, regions } = coverage;
  const isTag = /^\d+$/.test(name) && !mesh.parts.some((part) => part.name === name);
  const found = isTag
    ? regions.all.filter(({ key }) => key === entityKey(2, Number(name)))
    : coverage.ofPart(findPart(mesh, name)).regions;
  if (found.length > 0) return found;
  throw new WorkbenchError(
    'InvalidArguments',
    `face_sizes: ${name} is no whole CAD face, edge or solid.`,
    {
      hint: 'mesh_cad_faces lists the tags of the faces, and the parts on them.',
    },
  );
}

function newMeshing(
  coverage: Coverage,
  origin: Origin,
  request: RemeshArguments,
  description: CadDescription,
): Meshing {
  const { mesh } = coverage;
  const before = origin.recipe.meshing;
  const scale = scaleOf(origin.placement);
  const inCad = (length?: number | null) => (length ? length / scale : undefined);
  const asked = request.face_sizes && Object.entries(request.face_sizes);
  const local_sizes =
    asked?.flatMap(([name, size]) =>
      regionsNamed(coverage, name).map(({ dimension, tag }) => ({
        dimension,
        tag,
        size: size / scale,
      })),
    ) ?? before.local_sizes;
  const size =
    inCad(request.size) ??
    before.size ??
    (local_sizes.length > 0 ? suggestSize(description) : null);
  const coarser = asked?.find(([, own]) => size && own / scale > size * (1 + 1e-9));
  if (coarser) {
    throw new WorkbenchError(
      'InvalidArguments',
      `face_sizes: ${coarser[0]} asks for larger cells than size does.`,
      {
        hint: "face_sizes only refines, and is in the mesh's units. Raise size instead.",
      },
    );
  }
  return {
    size,
    size_min: inCad(request.size_min) ?? (request.size ? null : before.size_min),
    order: request.order ?? orderOf(mesh),
    dim: highestDimension(mesh.elements) === 3 ? 3 : 2,
    quads: before.quads && mesh.elements.some(({ cell }) => cell.family === 'quadrilateral'),
    local_sizes,
  };
}

/** Otherwise a hole keeps its cells while the rest gets finer, and its stress seems to settle. */
function inProportion(meshing: Meshing, before: Meshing, request: RemeshArguments): Meshing {
  if (!request.coarsestSize || !request.size || !meshing.size) return meshing;
  const factor = meshing.size / (before.size ?? meshing.size);
  return {
    ...meshing,
    size_min: before.size_min && before.size_min * factor,
    local_sizes: before.local_sizes.map((local) => ({ ...local, size: local.size * factor })),
    curve_density: request.coarsestSize / request.size,
  };
}

function refuseLoss(file: string, lost: string[]): never {
  const more = lost.length > MOST_NAMED ? `; and ${lost.length - MOST_NAMED} more` : '';
  throw new WorkbenchError(
    'WouldLoseData',
    `Remeshing ${file} cannot keep: ${lost.slice(0, MOST_NAMED).join('; ')}${more}.`,
    {
      status: 409,
      hint: 'Nothing was written. Set accept_loss to go on without these, or refine this mesh with mdpa_convert_cells.',
      details: { lost },
    },
  );
}

export async function listCadPoints({ source, folder }: { source: string; folder: string }) {
  const { mesh, origin } = await readWithOrigin(source);
  return { recipe: origin.recipe, runs: await writeCadPoints(mesh, origin, folder) };
}

/** Refuses what it can before Gmsh spends any time. */
export async function planCadRemesh(input: {
  request: RemeshArguments;
  description: CadDescription;
  folder: string;
}) {
  const { request, description, folder } = input;
  const { mesh, origin } = await readWithOrigin(request.path);
  const coverage = coverageOf(mesh, origin, description);
  const asked = newMeshing(coverage, origin, request, description);
  const meshing = inProportion(asked, origin.recipe.meshing, request);
  refuseBadSizes(description, meshing, scaleOf(origin.placement));
  const { coordinates } = readProjected(mesh, origin, folder);
  const strays = describeStrays(mesh, coordinates);
  const lost = [...(strays ? [`the shape given by ${strays}`] : []), ...foreseeLosses(coverage)];
  if (lost.length > 0 && !request.accept_loss) refuseLoss(request.path, lost);
  return { meshing, lost };
}

interface Remeshed extends Destination {
  source: string;
  description: CadDescription;
  meshing: Meshing;
  meshed: string;
  lost: string[];
  notes: string[];
}

export async function saveCadRemesh({
  source,
  description,
  meshing,
  meshed,
  lost,
  notes,
  ...destination
}: Remeshed) {
  const { mesh: old, origin } = await readWithOrigin(source);
  const { placement } = origin;
  const raw = await readMeshed(meshed);
  const nodes = { ...raw.nodes, coordinates: movedCoordinates(raw.nodes.coordinates, placement) };
  const cad = { recipe: { ...origin.recipe, meshing }, placement, cells: cadCellsOf(raw) };
  const { mesh, notes: typeNotes } = carryOver(
    coverageOf(old, origin, description),
    { ...raw, nodes },
    cad,
  );
  if (mesh.elements.length === 0) {
    throw new WorkbenchError('InvalidMesh', `No elements of ${source} fill a CAD solid or face.`, {
      hint: 'Import the CAD file anew.',
    });
  }
  const result = { ...countMeshed(mesh, meshing.size && meshing.size * scaleOf(placement)), lost };
  return saveMesh(
    { mesh, result, notes: [...notes, ...typeNotes, ...lost.map((what) => `Not kept: ${what}.`)] },
    destination,
  );
}
