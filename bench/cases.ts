import path from 'node:path';
import type { Workbench } from './contenders';
import { scratchFolder } from './measure';

export interface Recipe {
  template: 'structural_static' | 'fluid_transient';
  overrides: Record<string, unknown>;
  size: number[];
  divisions: number[];
}

export const SMALL: Recipe = {
  template: 'structural_static',
  overrides: {},
  size: [1, 0.2],
  divisions: [20, 4],
};

/** A case, and what the table calls it. */
export interface Subject {
  name: string;
  recipe: Recipe;
}

export const SMALL_CASE: Subject = { name: 'Small case', recipe: SMALL };

/** A cantilever under an end load, or a channel. */
export async function buildCase({ call }: Workbench, recipe: Recipe): Promise<string> {
  const { template, size, divisions } = recipe;
  const directory = scratchFolder();
  const [is3d, isFlow] = [size.length === 3, template === 'fluid_transient'];
  const overrides = { domain_size: size.length, ...recipe.overrides };
  await call('create_project', { directory, template, overrides });
  await call('mdpa_create_structured_mesh', {
    path: path.join(directory, 'mesh.mdpa'),
    kind: is3d ? 'box' : 'rectangle',
    size,
    divisions,
    ...(isFlow && { triangles: true, element_name: 'Element2D3N' }),
  });
  if (isFlow) return directory;
  await call('add_boundary_condition', {
    parameters_file: path.join(directory, 'ProjectParameters.json'),
    kind: is3d ? 'surface_load' : 'line_load',
    model_part: is3d ? 'Structure.xmax' : 'Structure.right',
    modulus: '1.0e6*(2+sin(t))',
    direction: [0, -1, 0],
  });
  return directory;
}
