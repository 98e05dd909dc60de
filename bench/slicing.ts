import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { startWorkbench } from './contenders';
import { writeLargeMesh } from './large-mesh';
import { formatTime, median, requiredVariable, scratchFolder, seconds, type Row } from './measure';

const POSITIONS = Array.from({ length: 15 }, (_, i) => 0.2 + 0.041 * i);

/** Gives the mesh a field, writes it, and prints the time of each cut. */
const WITH_VTK = `
import json, sys, time
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkPlane
from vtkmodules.vtkFiltersCore import vtkCutter, vtkExtractCells
from vtkmodules.vtkIOXML import vtkXMLUnstructuredGridReader, vtkXMLUnstructuredGridWriter

mesh, result, positions = sys.argv[1:]
grid = vtkXMLUnstructuredGridReader(file_name=mesh)()
solids = vtkExtractCells()
solids.AddCellRange(0, int((vtk_to_numpy(grid.GetCellTypes()) == 10).sum()) - 1)
grid = solids(grid)
grid.GetPointData().Initialize()
grid.GetCellData().Initialize()
values = numpy_to_vtk((vtk_to_numpy(grid.GetPoints().GetData()) ** 2).sum(axis=1), deep=True)
values.SetName("TEMPERATURE")
grid.GetPointData().AddArray(values)
writer = vtkXMLUnstructuredGridWriter(file_name=result)
writer.SetInputData(grid)
writer.Write()

times = []
for x in json.loads(positions):
    started = time.perf_counter()
    vtkCutter(cut_function=vtkPlane(origin=(x, 0, 0), normal=(1, 0, 0)))(grid)
    times.append(time.perf_counter() - started)
print(json.dumps(times))
`;

/** Both have the file in memory. Our time is that of a whole call, numbers included. */
export async function slicing(): Promise<Row[]> {
  const folder = scratchFolder();
  const [mdpa, mesh, file] = ['large.mdpa', 'mesh.vtu', 'result.vtu'].map((name) =>
    path.join(folder, name),
  );
  await writeLargeMesh(mdpa);
  const workbench = await startWorkbench();
  await workbench.call('mesh_export', { path: mdpa, output: mesh });
  const python = requiredVariable('KRATOS_WORKBENCH_PYTHON');
  const printed = execFileSync(python, ['-c', WITH_VTK, mesh, file, JSON.stringify(POSITIONS)]);
  const theirs = median(JSON.parse(String(printed)) as number[]);

  await workbench.call('results_summary', { file });
  const slice = (x: number, draw: boolean) =>
    workbench.call('results_filter', {
      file,
      filter: { kind: 'slice', point: [x, 0, 0], normal: [1, 0, 0] },
      variables: ['TEMPERATURE'],
      draw,
    });
  const times: number[][] = [[], []];
  for (const x of POSITIONS) times[0].push(await seconds(() => slice(x, false)));
  for (const x of POSITIONS) times[1].push(await seconds(() => slice(x, true)));
  await workbench.close();
  const row = (measure: string, ours: number) => ({
    measure: `Large mesh, ${measure}: results_filter / vtkCutter`,
    figures: `${formatTime(ours)} / ${formatTime(theirs)}`,
    ratio: ours / theirs,
  });
  return [
    { ...row('a new slice', median(times[0])), goal: { atMost: 1 } },
    row('a slice with its outline and ids, as JSON', median(times[1])),
  ];
}
