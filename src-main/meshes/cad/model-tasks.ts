// From Gmsh's .msh file to a model.
import { readFile } from 'node:fs/promises';
import { countOf } from '../../mesh/edit/members';
import { concatenate } from '../../mesh/columns';
import { readMsh } from '../../mesh/formats/msh/read';
import { maskOf } from '../../mesh/edit/rows';
import { dropUnusedNodes } from '../../mesh/import/raw-edits';
import { prepareMesh, topDimension, type PrepareOptions } from '../../mesh/import/prepare';
import type { CadCells, Mesh } from '../../mesh/model';
import type { RawMesh } from '../../mesh/raw-mesh';
import { saveMesh, type Destination } from '../mesh-files';
import { meshedDimension, type CadDescription } from './description';
import { groupBlocks } from './groups';
import { orderOf, type Recipe } from './recipe';

export async function readMeshed(file: string): Promise<RawMesh> {
  return readMsh(await readFile(file), "Gmsh's mesh");
}

export function cadCellsOf({ blocks }: RawMesh): CadCells[] {
  return blocks
    .filter(({ cell }) => cell.dimension < 3)
    .map(({ entityTag = 0, cell, connectivity }) => ({ tag: entityTag, cell, connectivity }));
}

export function countMeshed(mesh: Mesh, size: number | null) {
  const [nodes, elements, conditions] = (['nodes', 'elements', 'conditions'] as const).map((kind) =>
    countOf(mesh, kind),
  );
  return { nodes, elements, conditions, size, order: orderOf(mesh) };
}

/** Drops what serves only to construct the geometry, such as the centre of an arc. */
function withoutScaffolding(raw: RawMesh): RawMesh {
  const grouped = raw.blocks.filter(({ groups }) => groups.length > 0);
  const used = maskOf(
    raw.nodes.ids.length,
    concatenate(grouped.map((block) => block.connectivity)),
  );
  const top = topDimension(grouped);
  const blocks = raw.blocks.filter(
    ({ cell, groups, connectivity }) =>
      groups.length > 0 || (cell.dimension < top && connectivity.every((node) => used[node])),
  );
  return dropUnusedNodes({ ...raw, blocks });
}

export interface ModelRequest extends Destination {
  meshed: string;
  recipe: Recipe;
  description: CadDescription;
  options: PrepareOptions;
  notes: string[];
}

export async function saveCadModel({
  meshed,
  recipe,
  description,
  options,
  notes,
  ...destination
}: ModelRequest) {
  const raw = await readMeshed(meshed);
  const dimension = meshedDimension(description, recipe.meshing.dim);
  const blocks = groupBlocks(raw.blocks, recipe.geometry, description, dimension);
  const prepared = prepareMesh(withoutScaffolding({ ...raw, blocks }), {
    ...options,
    cad: { recipe },
  });
  const { mesh } = prepared;
  const result = { ...prepared.result, ...countMeshed(mesh, recipe.meshing.size) };
  return saveMesh({ mesh, result, notes: [...notes, ...prepared.notes] }, destination);
}
