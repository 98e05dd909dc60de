import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { connectAgent, kratosPython, run, startService, tempFolder } from '../support/service';

/** Writes a distorted block with a wavy field, then cuts and contours that file. */
const WITH_VTK = `
import json, sys
import numpy as np
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkPlane
from vtkmodules.vtkFiltersCore import vtkContourFilter, vtkCutter
from vtkmodules.vtkFiltersParallel import vtkIntegrateAttributes
from vtkmodules.vtkFiltersSources import vtkCellTypeSource
from vtkmodules.vtkIOXML import vtkXMLUnstructuredGridReader, vtkXMLUnstructuredGridWriter

def write(file, cell_type):
    source = vtkCellTypeSource(cell_type=cell_type, blocks_dimensions=(8, 8, 8), output_precision=1)
    source.Update()
    grid = source.GetOutput()
    xyz = vtk_to_numpy(grid.GetPoints().GetData())
    xyz[:, 0] += 0.2 * xyz[:, 1]
    values = numpy_to_vtk(5 + np.sin(xyz[:, 0] / 4) + xyz[:, 1] * xyz[:, 2] / 30, deep=True)
    values.SetName("TEMPERATURE")
    grid.GetPointData().Initialize()
    grid.GetPointData().SetScalars(values)
    writer = vtkXMLUnstructuredGridWriter(file_name=file)
    writer.SetInputData(grid)
    writer.Write()

def integrate(reader, cut):
    sums = (reader >> cut >> vtkIntegrateAttributes())()
    return [sums.GetCellData().GetArray("Area").GetValue(0), sums.GetPointData().GetArray("TEMPERATURE").GetValue(0)]

answers = {}
for cell_type in (10, 12, 13, 14, 24, 25):
    file = f"{sys.argv[1]}/{cell_type}.vtu"
    write(file, cell_type)
    reader = vtkXMLUnstructuredGridReader(file_name=file)
    contour = vtkContourFilter()
    contour.SetValue(0, 6.1)
    cutter = vtkCutter(cut_function=vtkPlane(origin=(4.1, 3.7, 4.3), normal=(3, 1, 2)))
    answers[cell_type] = {"slice": integrate(reader, cutter), "isosurface": integrate(reader, contour)}
print(json.dumps(answers))
`;

const folder = tempFolder('filters');
let service;
let agent;
let fromVtk;

beforeAll(async () => {
  service = await startService();
  agent = await connectAgent(service.home);
  const { status, stdout, stderr } = await run(kratosPython(), ['-c', WITH_VTK, folder]);
  if (status !== 0) throw new Error(stderr);
  fromVtk = JSON.parse(stdout);
});

afterAll(async () => {
  await agent.close();
  await service.stop();
});

async function differencesFromVtk(type, filter) {
  const file = path.join(folder, `${type}.vtu`);
  const reply = await agent.call('results_filter', { file, filter, variables: ['TEMPERATURE'] });
  const ours = [reply.measure.value, reply.statistics[0].integral[0]];
  return ours.map((value, i) => Math.abs(value / fromVtk[type][filter.kind][i] - 1));
}

// A field is linear only in a linear tetrahedron. Elsewhere each program splits cells its own way.
test.each([
  ['tetrahedra', 10, 1e-6],
  ['hexahedra', 12, 2e-3],
  ['prisms', 13, 2e-3],
  ['pyramids', 14, 2e-3],
  ['quadratic tetrahedra', 24, 2e-3],
  ['quadratic hexahedra', 25, 2e-3],
])('slices and isosurfaces of %s agree with VTK', async (_, type, tolerance) => {
  const slice = { kind: 'slice', point: [4.1, 3.7, 4.3], normal: [3, 1, 2] };
  const [area, integral] = await differencesFromVtk(type, slice);
  expect(area).toBeLessThan(1e-6);
  expect(integral).toBeLessThan(tolerance);
  const isosurface = { kind: 'isosurface', variable: 'TEMPERATURE', value: 6.1 };
  expect(Math.max(...(await differencesFromVtk(type, isosurface)))).toBeLessThan(tolerance);
});

test('a job and a live session give the same slice, with its step', async () => {
  const { job_id } = await agent.call('run_simulation', { preset: 'cantilever', wait_seconds: 50 });
  const { session_id } = await agent.call('session_start', { preset: 'cantilever' });
  await agent.call('session_advance', { session_id, steps: 1 });
  const query = { filter: { kind: 'slice', normal: [1, 0] }, variables: ['DISPLACEMENT_Y'] };
  const stored = await agent.call('results_filter', { job_id, step: 1, ...query });
  const live = await agent.call('results_filter', { session_id, ...query });
  await agent.call('session_close', { session_id });
  expect(stored).toMatchObject({ step: 1, measure: { kind: 'length' }, empty_reason: null });
  expect(stored.statistics[0].mean[0]).toBeLessThan(0);
  expect(live.statistics[0].mean[0] / stored.statistics[0].mean[0]).toBeCloseTo(1, 9);
});

test('a reply holds the surface only when it is asked for, with the same numbers', async () => {
  const filter = { kind: 'slice', normal: [3, 1, 2] };
  const query = { file: path.join(folder, '10.vtu'), filter, variables: ['TEMPERATURE'] };
  const numbers = await agent.call('results_filter', query);
  const drawn = await agent.call('results_filter', { ...query, draw: true });
  expect(JSON.stringify(numbers).length).toBeLessThan(1000);
  expect(drawn).toMatchObject({ ...numbers, surface: { triangles: { _array: true } } });
});

test('an absent variable is refused with those that there are', async () => {
  const file = path.join(folder, '10.vtu');
  const filter = { kind: 'isosurface', variable: 'TEMPERATUR' };
  const refusal = await agent.refusal('results_filter', { file, filter });
  expect(refusal).toMatchObject({
    type: 'UnknownVariable',
    hint: expect.stringContaining('TEMPERATURE'),
  });
});
