import { CELL_TYPES } from '../mesh/cell-types';
import type { Cells } from '../mesh/cells';
import type { CadCells } from '../mesh/model';
import { CORNER_PLACES, indexByCorners, SIDES } from '../mesh/query/sides';

/** The tag of the CAD face under each triangle, from its cell and side; 0 where there is none. */
export function cadFacesOf(
  cadCells: CadCells[],
  cells: Cells,
  parents: Uint32Array,
  sides: Uint32Array,
): Uint32Array {
  const faces = cadCells.filter(({ cell }) => cell.dimension === 2);
  if (faces.length === 0) return new Uint32Array();
  const { sets, numbers } = indexByCorners(faces);
  const tags = new Uint32Array(sets.size);
  faces.forEach(({ tag }, block) => numbers[block].forEach((set) => (tags[set] = tag)));
  return parents.map((parent, triangle) => {
    const type = cells.types[parent];
    const isSolid = CELL_TYPES[type].dimension === 3;
    const corners = isSolid ? SIDES[type][sides[triangle]].corners : CORNER_PLACES[type];
    const set = sets.find(cells.connectivity, cells.offsets[parent], corners);
    return set < 0 ? 0 : tags[set];
  });
}
