import type { Mesh, Part } from '../../mesh/model';
import { cellsOfBlocks } from '../../mesh/cells';
import { CELL_TYPES } from '../../mesh/cell-types';
import { topDimension } from '../../mesh/import/prepare';
import { boundsOf } from '../../mesh/query/bounds';
import { membersOf, partsByPath } from '../../mesh/query/parts';
import type { MeshFacts } from './schema';

export function factsOf(mesh: Mesh): MeshFacts {
  const body = mesh.elements.length > 0 ? mesh.elements : mesh.geometries;
  const dim = topDimension(body);
  const { types } = cellsOfBlocks(mesh.conditions);
  const isSide = (index: number) => CELL_TYPES[types[index]].dimension === dim - 1;
  const sidesOf = (part: Part) => membersOf(part, 'conditions').filter(isSide).length;
  const parts = partsByPath(mesh.parts);
  const sides = parts.map(([name, part]) => [name, sidesOf(part)] as const);
  return {
    dim,
    nodes: mesh.nodes.ids.length,
    elements: body.reduce((sum, { ids }) => sum + ids.length, 0),
    geometry_order: body.reduce((most, { cell }) => {
      return Math.max(most, (cell.edges.at(0)?.length ?? 0) - 1);
    }, 1),
    boundaries: Object.fromEntries(sides.filter(([, count]) => count > 0)),
    groups: parts.map(([name]) => name),
    bounding_box: boundsOf(mesh.nodes.coordinates),
    from_cad: mesh.cad !== undefined,
  };
}
