import { cellsOfBlocks, nodesOfCell } from '../../mesh/cells';
import { convertCells, type ConversionOptions } from '../../mesh/edit/convert-cells';
import type { Mesh } from '../../mesh/model';
import { distanceBetween, pointAt } from '../../mesh/query/bounds';
import { invalidCells, qualityOfBlocks } from '../../mesh/query/quality';
import { meshFiles, saveMesh, type Destination } from '../mesh-files';
import { describeStrays, readProjected, writeCadPoints } from './projection';
import { originOf, requireOrigin } from './recipe';
import type { ConvertArguments } from './schema';

interface Conversion extends Destination {
  request: ConvertArguments & Pick<ConversionOptions, 'local'>;
  folder: string;
}

const FACETED = 'The new nodes lie on the old cells, so curved surfaces keep their faceted shape';

/** So that remeshing starts from the size that the cells now have. */
function withHalvedSizes(mesh: Mesh): Mesh {
  const origin = originOf(mesh);
  if (!origin) return mesh;
  const { size, size_min, local_sizes, ...rest } = origin.recipe.meshing;
  const meshing = {
    ...rest,
    size: size && size / 2,
    size_min: size_min && size_min / 2,
    local_sizes: local_sizes.map((local) => ({ ...local, size: local.size / 2 })),
  };
  return { ...mesh, cad: { ...origin, recipe: { ...origin.recipe, meshing } } };
}

async function convert({ path, mode, element_name, condition_name, local }: Conversion['request']) {
  const { mesh: old } = await meshFiles.read(path);
  const converted = convertCells(old, { mode, element_name, condition_name, local });
  const isUniform = mode === 'refine_uniform' && !local;
  const mesh = isUniform ? withHalvedSizes(converted.mesh) : converted.mesh;
  // New nodes come after the old ones.
  return { ...converted, mesh, firstNew: old.nodes.ids.length };
}

export async function readCadRecipe({ file }: { file: string }) {
  return requireOrigin((await meshFiles.read(file)).mesh, file).recipe;
}

/** Saves the result, unless its new nodes are to go onto the CAD first. */
export async function convertMeshCells({ request, folder, ...destination }: Conversion) {
  const { mesh, result, notes, firstNew } = await convert(request);
  const origin = originOf(mesh);
  const hasNewNodes = mesh.nodes.ids.length > firstNew;
  if (hasNewNodes && origin && request.follow_cad) {
    return { recipe: origin.recipe, runs: await writeCadPoints(mesh, origin, folder) };
  }
  const faceted = hasNewNodes
    ? [`${FACETED}${origin ? '' : ': this mesh has no CAD source'}.`]
    : [];
  return { saved: await saveMesh({ mesh, result, notes: [...notes, ...faceted] }, destination) };
}

/** Takes back the moves that fold a cell over, and gives how many. */
function unfold(mesh: Mesh, projected: Float64Array): number {
  const { coordinates } = mesh.nodes;
  const cells = cellsOfBlocks(mesh.elements);
  const isMoved = (node: number) =>
    distanceBetween(pointAt(coordinates, node), pointAt(projected, node)) > 0;
  for (let takenBack = 0; ;) {
    const folded = invalidCells(qualityOfBlocks(projected, mesh.elements));
    const nodes = new Set(folded.flatMap((cell) => [...nodesOfCell(cells, cell)].filter(isMoved)));
    if (nodes.size === 0) return takenBack;
    for (const node of nodes) projected.set(pointAt(coordinates, node), 3 * node);
    takenBack += nodes.size;
  }
}

export async function saveProjectedCells({ request, folder, ...destination }: Conversion) {
  const { mesh, result, notes, firstNew } = await convert(request);
  const origin = requireOrigin(mesh, request.path);
  const { coordinates, nodes } = readProjected(mesh, origin, folder);
  const strays = describeStrays(mesh, coordinates, firstNew);
  if (strays) {
    const why = `${FACETED}: the mesh has ${strays}.`;
    return saveMesh(
      { mesh, result: { ...result, nodes_on_cad: 0 }, notes: [...notes, why] },
      destination,
    );
  }
  coordinates.set(mesh.nodes.coordinates.subarray(0, 3 * firstNew));
  const takenBack = unfold(mesh, coordinates);
  const folded = `${takenBack} new nodes stay on the old facets, since cells would fold over. mesh_remesh_cad, with accept_loss, does better there.`;
  const edited = {
    mesh: { ...mesh, nodes: { ...mesh.nodes, coordinates } },
    result: {
      ...result,
      nodes_on_cad: nodes.filter((node) => node >= firstNew).length - takenBack,
    },
    notes: takenBack > 0 ? [...notes, folded] : notes,
  };
  return saveMesh(edited, destination);
}
