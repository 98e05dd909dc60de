import path from 'node:path';
import { startWorkbench, type Workbench } from './contenders';
import { formatTime, scratchFolder, timeInTurns, type Row } from './measure';

/** Cantilevers of about 20,000 unknowns. */
const MESHES = [
  { cells: 'triangles', size: [1, 0.2], divisions: [220, 44], triangles: true },
  { cells: 'quadrilaterals', size: [1, 0.2], divisions: [220, 44], triangles: false },
  { cells: 'tetrahedra', size: [1, 0.25, 0.25], divisions: [46, 11, 11], triangles: true },
  { cells: 'hexahedra', size: [1, 0.25, 0.25], divisions: [46, 11, 11], triangles: false },
];

async function buildCantilever({ call }: Workbench, mesh: (typeof MESHES)[number]) {
  const { size, divisions, triangles } = mesh;
  const [directory, is3d] = [scratchFolder(), size.length === 3];
  const overrides = { domain_size: size.length };
  await call('create_project', { directory, template: 'structural_static', overrides });
  await call('mdpa_create_structured_mesh', {
    path: path.join(directory, 'mesh.mdpa'),
    kind: is3d ? 'box' : 'rectangle',
    size,
    divisions,
    triangles,
  });
  await call('add_boundary_condition', {
    parameters_file: path.join(directory, 'ProjectParameters.json'),
    kind: is3d ? 'surface_load' : 'line_load',
    model_part: is3d ? 'Structure.xmax' : 'Structure.right',
    modulus: 1e6,
    direction: [0, -1, 0],
  });
  await call('case_declare', {
    case_dir: directory,
    inputs: { modulus: { kind: 'material', variable: 'YOUNG_MODULUS' } },
    outputs: { tip: { kind: 'point', variable: 'DISPLACEMENT_Y', point: size } },
  });
  return directory;
}

export async function errorEstimates(): Promise<Row[]> {
  const workbench = await startWorkbench();
  const rows: Row[] = [];
  for (const mesh of MESHES) {
    const case_dir = await buildCantilever(workbench, mesh);
    const { session_id } = await workbench.call('session_start', { case_dir });
    const session = { session_id, timeout: 300 };
    let modulus = 2e11;
    const times = await timeInTurns(mesh.size.length === 3 ? 1 : 2, [
      () => workbench.call('session_evaluate', { ...session, inputs: { modulus: ++modulus } }),
      () => workbench.call('session_error_estimate', session),
    ]);
    const [solving, estimating] = times.map((rounds) => Math.min(...rounds));
    await workbench.call('session_close', { session_id });
    rows.push({
      measure: `Error estimate / one solve, 20,000 unknowns on ${mesh.cells}`,
      figures: `${formatTime(estimating)} / ${formatTime(solving)}`,
      ratio: estimating / solving,
      goal: { atMost: mesh.size.length === 3 ? 30 : 10 },
    });
  }
  await workbench.close();
  return rows;
}
