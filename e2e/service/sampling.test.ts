import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { CELL_TYPES, CELLS } from '../../src-main/mesh/cell-types';
import { readGrid } from '../../src-main/mesh/formats/vtk/read';
import { pointAt } from '../../src-main/mesh/query/bounds';
import { referenceCoordinates } from '../../src-main/mesh/reference-cell';
import { orderOf } from '../../src-main/mesh/shape-functions';
import { findSeries } from '../../src-main/pictures/file-series';
import { useService } from '../support/fixtures';
import { writeRanks, writeVtk } from '../support/result-files';
import { kratosPython, run, tempFolder } from '../support/service';

const workbench = useService();
const call = (tool, args) => workbench.agent.call(`results_${tool}`, args);
const refusal = (tool, args) => workbench.agent.refusal(`results_${tool}`, args);
const newFile = (name) => path.join(tempFolder('sampling'), name);

const linear = ([x, y, z]) => 1 + 2 * x - 3 * y + 0.5 * z;
const quadratic = ([x, y, z]) => x * x - 2 * x * y + y * z + 3 * z * z + x;
const skew = ([x, y, z]) => [5 + 2 * x + 0.3 * y, 0.4 * x + y - 0.2 * z, 0.5 * x - 0.6 * y + 3 * z];
const bend = ([x, y, z]) => skew([x + 0.2 * y * y, y + 0.25 * x * x, z + 0.3 * x * y]);

function oneCell(type, map, fields = { LINEAR: linear, QUADRATIC: quadratic }) {
  const reference = referenceCoordinates(type);
  const nodes = Array.from({ length: type.nodeCount }, (_, i) => i);
  const points = nodes.map((i) => map(pointAt(reference, i)));
  const pointData = Object.fromEntries(
    Object.entries(fields).map(([name, of]) => [name, points.map(of)]),
  );
  return writeVtk(newFile('cell.vtk'), { points, cells: [{ type, nodes }], pointData });
}

const VTK_PROBE = `
import json, sys, vtk
answers = []
for file, variable, places in json.loads(sys.argv[1]):
    reader = vtk.vtkXMLUnstructuredGridReader() if file.endswith("u") else vtk.vtkUnstructuredGridReader()
    reader.SetFileName(file)
    points = vtk.vtkPoints()
    points.SetDataTypeToDouble()
    for place in places:
        points.InsertNextPoint(place)
    cloud = vtk.vtkPolyData()
    cloud.SetPoints(points)
    probe = vtk.vtkProbeFilter()
    probe.SetInputData(cloud)
    probe.SetSourceConnection(reader.GetOutputPort())
    probe.Update()
    data = probe.GetOutput().GetPointData()
    valid, values = data.GetArray("vtkValidPointMask"), data.GetArray(variable)
    answers.append([values.GetTuple(i) if valid.GetTuple1(i) else None for i in range(len(places))])
print(json.dumps(answers))`;

// VTK's own search in a quadratic cell stops early, so this starts from natural coordinates.
const VTK_SHAPES = `
import json, sys, vtk
answers = []
for file in json.loads(sys.argv[1]):
    reader = vtk.vtkUnstructuredGridReader()
    reader.SetFileName(file)
    reader.Update()
    grid = reader.GetOutput()
    cell, values = grid.GetCell(0), grid.GetPointData().GetArray("WAVE")
    point, weights = [0.0] * 3, [0.0] * cell.GetNumberOfPoints()
    cell.EvaluateLocation(vtk.reference(0), [0.31, 0.22, 0.17], point, weights)
    answers.append([point, sum(w * values.GetTuple1(cell.GetPointId(i)) for i, w in enumerate(weights))])
print(json.dumps(answers))`;

async function askVtk(script, questions) {
  const { stdout, stderr } = await run(kratosPython(), ['-c', script, JSON.stringify(questions)]);
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout);
}

describe('interpolation', () => {
  const types = CELL_TYPES.filter((type) => type.dimension > 0 && orderOf(type) <= 2);
  const inner = (type) =>
    [0.31, 0.22, 0.17].map((value, axis) => (axis < type.dimension ? value : 0));
  const at = (file, variable, point) => call('probe', { file, variable, point, interpolate: true });

  test.each(types)('is exact in a $family of $nodeCount nodes, askew in space', async (type) => {
    const file = oneCell(type, skew);
    const last = pointAt(referenceCoordinates(type), type.cornerCount - 1);
    for (const point of [skew(inner(type)), skew(last)]) {
      expect((await at(file, 'LINEAR', point)).value).toBeCloseTo(linear(point), 9);
      if (orderOf(type) === 2)
        expect((await at(file, 'QUADRATIC', point)).value).toBeCloseTo(quadratic(point), 9);
    }
    expect(await at(file, 'LINEAR', skew([-0.2, 0.2, 0.2]))).toMatchObject({
      value: null,
      inside: false,
      warnings: [expect.stringContaining('outside the mesh')],
    });
    if (orderOf(type) === 1) return;
    const point = bend(inner(type));
    const curved = await at(oneCell(type, bend), 'LINEAR', point);
    expect(curved.value).toBeCloseTo(linear(point), 9);
  });

  test('agrees with VTK on a field that no cell holds exactly', async () => {
    const wave = ([x, y, z]) => Math.sin(x) * Math.cos(y) + z ** 3;
    const solids = types
      .filter(({ dimension }) => dimension === 3)
      .filter(({ family }) => family !== 'pyramid');
    const files = solids.map((type) => oneCell(type, bend, { WAVE: wave }));
    const answers = await askVtk(VTK_SHAPES, files);
    for (const [i, [point, value]] of answers.entries())
      expect((await at(files[i], 'WAVE', point)).value).toBeCloseTo(value, 10);
  });
});

describe('a solved cantilever', () => {
  const variable = 'DISPLACEMENT';
  let job_id, file, grid, height;
  beforeAll(async () => {
    ({ job_id } = await workbench.agent.call('run_simulation', {
      preset: 'cantilever',
      wait_seconds: 100,
    }));
    ({ file } = await call('summary', { job_id }));
    grid = readGrid(readFileSync(file), file);
    height = Math.max(...grid.nodes.coordinates.filter((_, i) => i % 3 === 1));
  });

  test('has the line that VTK finds, with null outside, and its CSV', async () => {
    const csv_file = newFile('line.csv');
    const points = [
      [-0.25, 0.3 * height],
      [0.7, 0.3 * height],
      [0.9, 0.9 * height],
    ];
    const query = { job_id, variable, points, num_samples: 30, csv_file };
    const { samples, length, outside_count } = await call('line', query);
    expect(length).toBeCloseTo(0.95 + Math.hypot(0.2, 0.6 * height), 12);
    expect([samples.length, outside_count]).toEqual([31, 7]);
    const [theirs] = await askVtk(VTK_PROBE, [
      [file, variable, samples.map((one) => one.coordinates)],
    ]);
    expect(samples.map(({ value }) => value)).toEqual(
      theirs.map((row) => row && row.map((value) => expect.closeTo(value, 12))),
    );
    const text = readFileSync(csv_file, 'utf8');
    expect(text.split('\n').slice(0, 2)).toEqual([
      'distance,x,y,z,DISPLACEMENT_X,DISPLACEMENT_Y,DISPLACEMENT_Z',
      `0,-0.25,${0.3 * height},0,,,`,
    ]);
    expect(await refusal('line', { ...query, num_samples: 5 })).toMatchObject({
      type: 'AlreadyExists',
    });
    expect(readFileSync(csv_file, 'utf8')).toBe(text);
  });

  test.each([true, false])('reads as one model from three ranks (ids: %s)', async (ids) => {
    const files = writeRanks(tempFolder('ranks'), grid, 3, { ids });
    const whole = await call('summary', { file, variable });
    expect(await call('summary', { file: files[1], variable })).toMatchObject({
      num_ranks: 3,
      num_points: whole.num_points,
      num_cells: whole.num_cells,
    });
    const outline = async (of) =>
      (await call('surface', { file: of, full_arrays: true })).outline.length;
    expect(await outline(files[0])).toBe(await outline(file));
    const compared = await call('compare', {
      reference: file,
      candidate: files[0],
      variable,
      interpolate: !ids,
      atol: 1e-15,
      rtol: 0,
    });
    expect(compared).toMatchObject({ passed: true, compared_components: 3 * whole.num_points });
  });

  test('joins the .vtu pieces of a .vtm, whose names end in the step and the rank', async () => {
    const folder = tempFolder('pieces');
    const piece = (step, rank) => path.join(folder, `Structure_elements_${step}_${rank}.vtu`);
    // The reader goes by a file's content, so legacy text will do.
    for (const step of [3, 12]) {
      writeRanks(tempFolder(), grid, 3).forEach((one, rank) =>
        copyFileSync(one, piece(step, rank)),
      );
    }
    const { num_points, num_cells, statistics } = await call('summary', { file, variable });
    const joined = await call('summary', { file: piece(3, 1), variable });
    expect(joined).toMatchObject({ num_ranks: 3, num_points, num_cells, statistics });
    expect((await findSeries(folder)).files).toEqual([piece(3, 0), piece(12, 0)]);

    rmSync(piece(12, 2));
    expect((await refusal('summary', { file: piece(12, 0) })).message).toMatch(
      /12_2.vtu is missing/,
    );
    copyFileSync(piece(3, 0), piece(3, 2));
    expect((await refusal('summary', { file: piece(3, 0) })).message).toMatch(/share cells/);
  });

  test('refuses a step that a rank has not written, and keeps whole models apart', async () => {
    const folder = tempFolder('ranks');
    const [first, second] = [1, 2].map((step) => writeRanks(folder, grid, 2, { step }));
    rmSync(second[1]);
    expect((await refusal('summary', { file: second[0] })).message).toMatch(
      /Structure_1_2.vtk is missing/,
    );
    writeRanks(folder, grid, 1);
    const serial = await call('summary', { file: first[0], variable });
    expect([serial.num_cells, serial.num_ranks]).toEqual([grid.cells.types.length, undefined]);
    expect((await call('summary', { file: first[1] })).num_ranks).toBeUndefined();
  });
});

describe('comparing', () => {
  const variable = 'T';
  const square = (type, of) => oneCell(type, (point) => point, { T: of });

  test('finds the worst value, and pairs times one to one', async () => {
    const same = square(CELLS.quadrilateral4, linear);
    const other = square(CELLS.quadrilateral4, (point) => linear(point) + point[0] * point[1]);
    const series = (last, time = 1) => [
      { file: same, time: 0 },
      { file: last, time },
    ];
    const query = { reference: series(same), candidate: series(other), variable };
    expect(await call('compare', query)).toMatchObject({
      passed: false,
      failure_count: 1,
      compared_components: 8,
      max_absolute_error: 1,
      rms_error: expect.closeTo(Math.sqrt(1 / 8), 12),
      worst: { time: 1, entity_index: 2, component: 0, absolute_error: 1 },
      comparisons: [{ passed: true }, { passed: false }],
    });
    expect(await call('compare', { ...query, mode: 'history', entity_index: 1 })).toMatchObject({
      passed: true,
      compared_components: 2,
    });
    const middle = await call('compare', {
      ...query,
      mode: 'history',
      point: [0.5, 0.5],
      interpolate: true,
    });
    expect(middle.max_absolute_error).toBeCloseTo(0.25, 12);
    expect(await refusal('compare', { ...query, candidate: series(other, 1.1) })).toMatchObject({
      type: 'TimesDiffer',
    });
  });

  test('needs interpolate across meshes, and counts what lies outside', async () => {
    const query = {
      reference: square(CELLS.quadrilateral9, linear),
      candidate: square(CELLS.triangle3, linear),
      variable,
    };
    expect(await refusal('compare', query)).toMatchObject({ type: 'MeshesDiffer' });
    expect(await call('compare', { ...query, interpolate: true })).toMatchObject({
      passed: true,
      compared_components: 6,
      outside_count: 3,
      warnings: [expect.stringContaining('outside')],
    });
  });

  test('NaN, absent variables and truncated files are named by every tool', async () => {
    const ask = (send, file, name) =>
      Promise.all([
        send('probe', { file, variable: name, point: [0.2, 0.2], interpolate: true }),
        send('line', {
          file,
          variable: name,
          points: [
            [0, 0],
            [1, 1],
          ],
        }),
        send('time_history', { source: [{ file, time: 0 }], variable: name, entity_index: 0 }),
        send('compare', { reference: file, candidate: file, variable: name }),
      ]);
    const file = square(CELLS.quadrilateral4, ([x]) => (x ? 1 : NaN));
    const replies = await ask(call, file, 'T');
    for (const { warnings } of replies) expect(warnings.join()).toMatch(/NaN/);
    expect(replies[3].passed).toBe(false);
    for (const { type } of await ask(refusal, file, 'PRESSURE'))
      expect(type).toBe('UnknownVariable');
    writeFileSync(file, readFileSync(file).subarray(0, 100));
    for (const { type } of await ask(refusal, file, 'T')) expect(type).toBe('InvalidResult');
  });

  test('text in a CSV file cannot become a formula', async () => {
    const csv_file = newFile('history.csv');
    const source = [{ file: square(CELLS.quadrilateral4, () => -2), time: 0, series: '=SUM(1,2)' }];
    await call('time_history', { source, variable, entity_index: 0, csv_file });
    expect(readFileSync(csv_file, 'utf8')).toMatch(/,"'=SUM\(1,2\)",T,point,0,.*,-2\n$/);
  });
});
