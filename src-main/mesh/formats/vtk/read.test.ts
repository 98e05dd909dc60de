import { expect, test } from 'vitest';
import { CELL_TYPES, CELLS, describeCell } from '../../cell-types';
import { sequence } from '../../columns';
import { referenceCoordinates } from '../../testing/reference-cells';
import { refusalOf } from '../../testing/samples';
import {
  legacySquare,
  sampleArray,
  SQUARE,
  VTU_ENCODINGS,
  vtuFile,
} from '../../testing/vtk-samples';
import { readGrid } from './read';

const EXPECTED = {
  nodes: { ids: Uint32Array.of(11, 12, 13, 14), coordinates: SQUARE[0].values },
  cells: {
    types: Uint8Array.of(CELLS.triangle3.code, CELLS.triangle3.code),
    offsets: Uint32Array.of(0, 3, 6),
    connectivity: Uint32Array.of(0, 1, 2, 0, 2, 3),
    ids: Uint32Array.of(7, 8),
  },
  cellKind: 'element',
  fields: [
    { name: 'DISPLACEMENT', association: 'point', components: 3, values: SQUARE[5].values },
    { name: 'TEMPERATURE', association: 'point', components: 1, values: SQUARE[6].values },
    { name: 'CAUCHY_STRESS_VECTOR', association: 'cell', components: 3, values: SQUARE[8].values },
  ],
};

test.each(VTU_ENCODINGS)('reads VTU as %o', (encoding) => {
  expect(readGrid(vtuFile(SQUARE, encoding), 'a.vtu')).toEqual(EXPECTED);
});

test.each([false, true])('reads legacy VTK, binary: %s', (isBinary) => {
  expect(readGrid(legacySquare(isBinary), 'a.vtk')).toEqual(EXPECTED);
});

function oneCell(coordinates: Float64Array, row: readonly number[], vtkType: number) {
  const arrays = [
    sampleArray('Points', 'Position', coordinates, 3),
    sampleArray('Cells', 'connectivity', Int32Array.from(row)),
    sampleArray('Cells', 'offsets', Int32Array.of(row.length)),
    sampleArray('Cells', 'types', Uint8Array.of(vtkType)),
  ];
  return readGrid(vtuFile(arrays), 'a.vtu').cells;
}

test.each(CELL_TYPES.map((cell) => [describeCell(cell), cell] as const))(
  'a %s comes out in Kratos order from either order',
  (_, cell) => {
    const kratosOrder = sequence(cell.nodeCount);
    for (const row of [[...kratosOrder], cell.vtkOrder ?? [...kratosOrder]]) {
      const cells = oneCell(referenceCoordinates(cell), row, cell.vtkType);
      expect(cells).toMatchObject({ types: Uint8Array.of(cell.code), connectivity: kratosOrder });
    }
  },
);

test('a poly-vertex is a point cell with several nodes', () => {
  const cells = oneCell(referenceCoordinates(CELLS.triangle3), [0, 1, 2], 2);
  expect(cells).toMatchObject({
    types: Uint8Array.of(CELLS.point.code),
    offsets: Uint32Array.of(0, 3),
  });
});

const legacy = legacySquare(false).toString();
const vtu = vtuFile(SQUARE, VTU_ENCODINGS[1]).toString();

test.each([
  [legacy.replace('POINTS 4', 'POINTS 4000000000').split('CELLS')[0], 'ends inside POINTS'],
  [
    legacySquare(true).toString('latin1').replace('POINTS 4', 'POINTS 4000000000'),
    'ends inside POINTS',
  ],
  [legacy.replace('CELLS 2', 'CELLS 4000000000'), 'do not add up'],
  [legacy.replace('3 0 2 3', '3 0 2 4'), 'uses point 4'],
  [legacy.replace('5 5', '5 7'), 'cell 1 has VTK type 7'],
  [legacy.replace('0.1', '0,1'), '"0,1" on line 16, in DISPLACEMENT'],
  [legacy.replace('UNSTRUCTURED_GRID', 'POLYDATA'), 'POLYDATA'],
  [legacy.slice(0, -1), 'ends inside CAUCHY_STRESS_VECTOR'],
  [vtu.replace('NumberOfPoints="4"', 'NumberOfPoints="4000000000"'), 'calls for 12000000000'],
  [vtu.replace(' -5 2', ' -5'), 'TEMPERATURE holds 3 values'],
  [vtu.replace('>0 0 0 1', '>nan 0 0 1'), 'point 0 has the coordinate NaN'],
  [vtu.slice(0, -20), 'ends inside'],
  ['', 'ends inside its header'],
  ['GiD Post Results File 1.0', 'not a VTK file'],
])('refuses a faulty file (%#)', (text, problem) => {
  const error = refusalOf(() => readGrid(Buffer.from(text, 'latin1'), 'a.vtk'));
  expect(error).toMatchObject({ type: 'InvalidResult', message: expect.stringContaining(problem) });
});
