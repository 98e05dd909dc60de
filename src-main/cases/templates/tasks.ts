import { writeFile } from 'node:fs/promises';
import { sequence } from '../../mesh/columns';
import { addToPart } from '../../mesh/edit/parts';
import { writeMdpaChunks } from '../../mesh/formats/mdpa/write';
import { frame } from '../../mesh/generate/frame';
import { heatSink } from '../../mesh/generate/heat-sink';
import { aerofoil, naca0012, plateWithHole, roof } from '../../mesh/generate/mapped';
import { annulus } from '../../mesh/generate/round';
import { entityBlock, meshOfShape } from '../../mesh/generate/shape';
import { structuredMesh } from '../../mesh/generate/structured';
import { withFormulation, type Formulation } from '../../mesh/import/formulation';
import { chooseTypes } from '../../mesh/import/retype';
import type { Physics, Space } from '../../mesh/type-names';
import type { Mesh } from '../../mesh/model';
import type { MeshRecipe } from './mesh-recipe';

function generate(recipe: MeshRecipe, triangles: boolean): Mesh {
  switch (recipe.kind) {
    case 'grid': {
      const { size, divisions, origin_part } = recipe;
      const kind = size.length === 3 ? 'box' : 'rectangle';
      const grid = structuredMesh({
        kind,
        size,
        divisions,
        triangles: recipe.triangles ?? triangles,
      });
      return origin_part ? addToPart(grid, origin_part, { nodes: sequence(1) }) : grid;
    }
    case 'quarter_ring': {
      const [r_inner, r_outer] = recipe.radii;
      const [n_radial, n_theta] = recipe.divisions;
      const ring = annulus({ r_inner, r_outer, n_radial, n_theta, angle: 90, triangles });
      return meshOfShape(ring, {});
    }
    case 'plate_with_hole':
      return plateWithHole(recipe.radius, recipe.half_width, recipe.divisions);
    case 'roof':
      return roof(recipe.radius, recipe.length, recipe.degrees, recipe.divisions);
    case 'aerofoil':
      return aerofoil(recipe.chord, recipe.divisions);
    case 'naca0012':
      return naca0012(recipe.chord, recipe.divisions);
    case 'heat_sink':
      return heatSink(recipe);
    case 'frame':
      return frame(recipe);
  }
}

/** A shell's pressure acts on conditions that cover it, here in the part `surface`. */
function withLoadedSurface(mesh: Mesh): Mesh {
  const [shell] = mesh.elements;
  const count = mesh.conditions.reduce((sum, { ids }) => sum + ids.length, 0);
  const faces = entityBlock('', shell, shell.propertyIds[0], count + 1);
  const covered = { ...mesh, conditions: [...mesh.conditions, faces] };
  return addToPart(covered, 'surface', { conditions: sequence(faces.ids.length, count) });
}

interface TemplateMeshRequest {
  file: string;
  recipe: MeshRecipe;
  physics: Physics;
  formulation: Formulation;
  space: Space;
  /** The case's length units in a metre. */
  scale: number;
}

/** These run in the compute process. */
export const templateTasks = {
  async createTemplateMesh(request: TemplateMeshRequest) {
    const { recipe, physics, formulation, space, scale } = request;
    const shape = generate(recipe, formulation.simplices);
    const whole = formulation.cells === 'surface' ? withLoadedSurface(shape) : shape;
    const mesh = withFormulation(chooseTypes(whole, { physics }, space), formulation, space);
    const coordinates = mesh.nodes.coordinates.map((value) => value * scale);
    const scaled = { ...mesh, nodes: { ...mesh.nodes, coordinates } };
    await writeFile(request.file, writeMdpaChunks(scaled));
  },
};

export type TemplateTasks = typeof templateTasks;
