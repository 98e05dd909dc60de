import type { CellFamily, CellType } from '../cell-types';
import { sequence } from '../columns';
import { emptyMesh, type Mesh } from '../model';
import { referenceCoordinates } from '../reference-cell';

export { referenceCoordinates };

export const REFERENCE_SIZES: Record<CellFamily, number> = {
  point: 0,
  line: 1,
  triangle: 1 / 2,
  quadrilateral: 1,
  tetrahedron: 1 / 6,
  hexahedron: 1,
  prism: 1 / 2,
  pyramid: 1 / 3,
};

export function oneCellMesh(cell: CellType, name = 'Element'): Mesh {
  const mesh = emptyMesh();
  const one = Uint32Array.of(1);
  mesh.properties.push({ id: 1, entries: [], tables: [] });
  mesh.nodes = { ids: sequence(cell.nodeCount, 1), coordinates: referenceCoordinates(cell) };
  mesh.elements.push({
    name,
    cell,
    ids: one,
    propertyIds: one,
    connectivity: sequence(cell.nodeCount),
  });
  return mesh;
}
