import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { startPeer, startWorkbench } from './contenders';
import { writeLargeMesh } from './large-mesh';
import { formatTime, median, requiredVariable, scratchFolder, seconds, type Row } from './measure';

const ROUNDS = 3;
const LATER_PROBES = 21;

const WRITE_RESULT = `
import KratosMultiphysics as Kratos
import KratosMultiphysics.StructuralMechanicsApplication
part = Kratos.Model().CreateModelPart("Large")
part.AddNodalSolutionStepVariable(Kratos.DISPLACEMENT)
part.AddNodalSolutionStepVariable(Kratos.TEMPERATURE)
Kratos.ModelPartIO("large", Kratos.ModelPartIO.READ | Kratos.ModelPartIO.SKIP_TIMER).ReadModelPart(part)
for node in part.Nodes:
    node.SetSolutionStepValue(Kratos.DISPLACEMENT, [node.X * node.Y / 3, node.Y / 7, -node.Z / 9])
    node.SetSolutionStepValue(Kratos.TEMPERATURE, node.X**2 + node.Y**2 + node.Z**2)
Kratos.VtkOutput(part, Kratos.Parameters("""{
    "file_format": "ascii", "output_path": "out", "output_sub_model_parts": false,
    "nodal_solution_step_data_variables": ["DISPLACEMENT", "TEMPERATURE"]
}""")).PrintOutput()
`;

/** The large mesh with DISPLACEMENT and TEMPERATURE, as the ASCII .vtk file that Kratos writes. */
async function writeLargeResult(): Promise<string> {
  const cwd = scratchFolder();
  await writeLargeMesh(path.join(cwd, 'large.mdpa'));
  const python = requiredVariable('KRATOS_WORKBENCH_PYTHON');
  await promisify(execFile)(python, ['-c', WRITE_RESULT], { cwd });
  return path.join(cwd, 'out', 'Large_0_0.vtk');
}

export async function probing(): Promise<Row[]> {
  const file = await writeLargeResult();
  const at = (i: number) => ({ file, variable: 'DISPLACEMENT', point: [0.1 + i / 37, 0.52, 0.33] });
  const [theirFirst, theirLater, first, later, interpolated]: number[][] = [[], [], [], [], []];
  for (let round = 0; round < ROUNDS; round++) {
    const peer = await startPeer();
    theirFirst.push(await seconds(() => peer.call('results_probe', at(0))));
    theirLater.push(await seconds(() => peer.call('results_probe', at(1))));
    await peer.close();

    const workbench = await startWorkbench();
    const probe = (i: number, interpolate = false) =>
      seconds(() => workbench.call('results_probe', { ...at(i), interpolate }));
    first.push(await probe(0));
    for (let i = 1; i <= LATER_PROBES; i++) later.push(await probe(i));
    for (let i = 1; i <= LATER_PROBES; i++) interpolated.push(await probe(i, true));
    await workbench.close();
  }
  const row = (name: string, theirs: number[], ours: number[], goal?: Row['goal']) => ({
    measure: `Large result, ${name}: the peer / ours`,
    figures: `${formatTime(median(theirs))} / ${formatTime(median(ours))}`,
    ratio: median(theirs) / median(ours),
    goal,
  });
  return [
    row('first results_probe', theirFirst, first, { atLeast: 2 }),
    row('a later results_probe', theirLater, later, { atLeast: 100 }),
    row('a later one, ours interpolated', theirLater, interpolated),
  ];
}
