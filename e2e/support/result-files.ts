import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { CELL_TYPES } from '../../src-main/mesh/cell-types';
import { nodesOfCell } from '../../src-main/mesh/cells';
import { pointAt } from '../../src-main/mesh/query/bounds';

/** A legacy VTK file. Cells are `{ type, nodes }` in Kratos order; data has a row for each. */
export function writeVtk(file, { points, cells, pointData = {}, cellData = {} }) {
  const section = (name, count, data) => [
    `${name} ${count}`,
    `FIELD FieldData ${Object.keys(data).length}`,
    ...Object.entries(data).flatMap(([variable, rows]) => [
      `${variable} ${[rows[0]].flat().length} ${count} double`,
      ...rows.map((row) => [row].flat().join(' ')),
    ]),
  ];
  const rows = cells.map(({ type, nodes }) => [
    nodes.length,
    ...(type.vtkOrder?.map((place) => nodes[place]) ?? nodes),
  ]);
  const lines = [
    '# vtk DataFile Version 4.0\nvtk output\nASCII\nDATASET UNSTRUCTURED_GRID',
    `POINTS ${points.length} double`,
    ...points.map((point) => point.join(' ')),
    `CELLS ${cells.length} ${rows.flat().length}`,
    ...rows.map((row) => row.join(' ')),
    `CELL_TYPES ${cells.length}`,
    ...cells.map(({ type }) => type.vtkType),
    ...section('POINT_DATA', points.length, pointData),
    ...section('CELL_DATA', cells.length, cellData),
  ];
  writeFileSync(file, `${lines.join('\n')}\n`);
  return file;
}

/** Deals a grid's cells out to ranks, as an MPI run writes them: shared nodes are in each file. */
export function writeRanks(folder, grid, rankCount, { ids = true, step = 1 } = {}) {
  return Array.from({ length: rankCount }, (_, rank) => {
    const own = [...grid.cells.types.keys()].filter((cell) => (cell >> 2) % rankCount === rank);
    const nodes = [...new Set(own.flatMap((cell) => [...nodesOfCell(grid.cells, cell)]))];
    const dataOf = (wanted, rows) =>
      Object.fromEntries(
        grid.fields
          .filter(({ association }) => association === wanted)
          .map(({ name, components, values }) => [
            name,
            rows.map((row) => [...values.subarray(row * components, (row + 1) * components)]),
          ]),
      );
    const [pointData, cellData] = [dataOf('point', nodes), dataOf('cell', own)];
    if (ids) pointData.KRATOS_NODE_ID = nodes.map((node) => grid.nodes.ids[node]);
    if (ids) cellData.KRATOS_ELEMENT_ID = own.map((cell) => grid.cells.ids[cell]);
    return writeVtk(path.join(folder, `Structure_${rank}_${step}.vtk`), {
      points: nodes.map((node) => pointAt(grid.nodes.coordinates, node)),
      cells: own.map((cell) => ({
        type: CELL_TYPES[grid.cells.types[cell]],
        nodes: [...nodesOfCell(grid.cells, cell)].map((node) => nodes.indexOf(node)),
      })),
      pointData,
      cellData,
    });
  });
}
