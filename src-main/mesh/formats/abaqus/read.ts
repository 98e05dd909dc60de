import { CELLS } from '../../cell-types';
import { cellCount, mergeRepeatedCells, splitBySets } from '../../import/labelled-cells';
import { orderMiddleNodes } from '../../import/middle-nodes';
import type { RawMesh } from '../../raw-mesh';
import { keywordOf, rowsOf, type ReadIncluded, type Row } from './cards';
import { KEYWORDS } from './keywords';
import { AbaqusModel, type Members } from './model';

const publicSets = ({ sets }: Members) =>
  [...sets.values()]
    .filter(({ isInternal }) => !isInternal)
    .map(({ name, members }) => [name, members.toArray()] as const);

function assemble(model: AbaqusModel): RawMesh {
  const coordinates = model.coordinates.toArray();
  const elementSets = publicSets(model.elements);
  const blocks = model.tables.flatMap(({ cell, first, connectivity: column }) => {
    const connectivity =
      cell === CELLS.hexahedron27
        ? orderMiddleNodes(coordinates, cell, column.toArray())
        : column.toArray();
    const end = first + cellCount({ cell, connectivity });
    const rowsAmong = (members: Uint32Array) =>
      members.filter((index) => index >= first && index < end).map((index) => index - first);
    return splitBySets(
      { cell, connectivity, ids: model.elements.ids.values.subarray(first, end) },
      elementSets.map(([name, members]) => [name, rowsAmong(members)]),
    );
  });
  return {
    nodes: { ids: model.nodes.ids.toArray(), coordinates },
    blocks: [...blocks, ...mergeRepeatedCells(model.surfaces.blocks())],
    nodeSets: new Map(publicSets(model.nodes)),
    notes: [...model.notes],
  };
}

/** Reads the mesh, sets and surfaces of an Abaqus or CalculiX input file, and nothing else. */
export function readAbaqus(bytes: Buffer, file: string, readIncluded: ReadIncluded): RawMesh {
  const model = new AbaqusModel();
  const refuseUnfinished = () => {
    if (model.unfinished) throw model.unfinished.error('the element lacks its last nodes.');
  };
  let readRow: ((row: Row) => void) | undefined;
  for (const row of rowsOf(bytes, file, readIncluded)) {
    if (row.text.startsWith('*')) {
      refuseUnfinished();
      const keyword = keywordOf(row);
      readRow = KEYWORDS.get(keyword.name)?.(model, keyword);
    } else {
      readRow?.(row);
    }
  }
  refuseUnfinished();
  return assemble(model);
}
