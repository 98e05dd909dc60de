import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CELLS, type CellType } from '../../src-main/mesh/cell-types';
import { sequence } from '../../src-main/mesh/columns';
import { writeMdpa } from '../../src-main/mesh/formats/mdpa/write';
import { readGrid } from '../../src-main/mesh/formats/vtk/read';
import { structuredMesh } from '../../src-main/mesh/generate/structured';
import type { Mesh } from '../../src-main/mesh/model';
import { askKratos } from '../../src-main/mesh/testing/kratos-script';
import { oneCellMesh } from '../../src-main/mesh/testing/reference-cells';
import { scratchFolder } from '../../src-main/mesh/testing/samples';
import { buildCantilever, CANTILEVER_TIP } from '../support/reference-cases';
import { connectAgent, startService } from '../support/service';

/** Each stock output, and the decimal digits that it keeps. */
const OUTPUTS = {
  'vtk-ascii': 6,
  'vtk-binary': 6,
  'vtu-ascii': 6,
  'vtu-binary': 17,
  'vtu-raw': 17,
  'vtu-compressed_raw': 17,
};

/** Writes each mesh in each way, into `<mesh>/<output>`. DISPLACEMENT is the position over 3. */
async function writeWithKratos(meshes: Record<string, Mesh>): Promise<string> {
  const files = Object.entries(meshes).map(([name, mesh]) => [`${name}.mdpa`, writeMdpa(mesh)]);
  const folder = await scratchFolder(Object.fromEntries(files));
  await askKratos(
    folder,
    `
import importlib, os
for name in ${JSON.stringify(Object.keys(meshes))}:
    part = read(name)
    part.ProcessInfo[Kratos.DOMAIN_SIZE] = 3
    part.ProcessInfo[Kratos.STEP] = 1
    for node in part.Nodes:
        node.SetSolutionStepValue(Kratos.DISPLACEMENT, [node.X / 3, node.Y / 3, node.Z / 3])
        node.SetSolutionStepValue(Kratos.TEMPERATURE, float("nan") if node.Id == 1 else 20.0)
    for element in part.Elements:
        element.SetValue(Kratos.DENSITY, 2.0 * element.Id)
    os.mkdir(name)
    for output in ${JSON.stringify(Object.keys(OUTPUTS))}:
        kind, encoding = output.split("-")
        settings = {
            "model_part_name": name,
            "file_format": encoding,
            "output_path": f"{name}/{output}",
            "write_ids": True,
            "output_sub_model_parts": True,
            "nodal_solution_step_data_variables": ["DISPLACEMENT", "TEMPERATURE"],
            "element_data_value_variables": ["DENSITY"],
        }
        module = importlib.import_module(f"KratosMultiphysics.{kind}_output_process")
        process = module.Factory(Kratos.Parameters(json.dumps({"Parameters": settings})), model)
        process.ExecuteInitialize()
        process.ExecuteBeforeSolutionLoop()
        process.PrintOutput()
answer = None`,
  );
  return folder;
}

const read = (file: string) => readGrid(readFileSync(file), file);

function rootFile(folder: string, name: string, output: string): string {
  const file = output.startsWith('vtk') ? `${name}_0_1.vtk` : `${name}/${name}_elements_1.vtu`;
  return path.join(folder, name, output, file);
}

describe('what real Kratos writes', () => {
  test('is read in every encoding, with ids, NaN and cell data', async () => {
    // Large enough for several blocks of compression.
    const mesh = structuredMesh({ kind: 'box', size: [1, 0.7, 0.3], divisions: [12, 12, 12] });
    const folder = await writeWithKratos({ box: mesh });
    for (const [output, digits] of Object.entries(OUTPUTS)) {
      const { nodes, cells, fields } = read(rootFile(folder, 'box', output));
      const values = Object.fromEntries(fields.map((field) => [field.name, field.values]));
      const errors = values.DISPLACEMENT.map((value, i) =>
        Math.abs(value - mesh.nodes.coordinates[i] / 3),
      );
      expect(Math.max(...errors), output).toBeLessThan(10 ** -(digits === 17 ? 300 : digits));
      expect([...values.TEMPERATURE.subarray(0, 2)], output).toEqual([NaN, 20]);
      expect([...values.DENSITY], output).toEqual([...cells.ids].map((id) => 2 * id));
      expect(nodes.ids, output).toEqual(mesh.nodes.ids);
      expect(cells.connectivity, output).toEqual(mesh.elements[0].connectivity);
    }
  });

  test('is read for every sub model part, be it of conditions or only of nodes', async () => {
    const folder = await writeWithKratos({
      plate: structuredMesh({ kind: 'rectangle', size: [1, 1], divisions: [2, 2] }),
      rod: structuredMesh({ kind: 'line', size: [1], divisions: [2] }),
    });
    const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) =>
      /\.vt[ku]$/.test(file),
    );
    const grids = new Map(
      files.map((file) => [path.basename(file), read(path.join(folder, file))]),
    );
    expect(grids.get('plate_right_0_1.vtk')).toMatchObject({
      cellKind: 'condition',
      nodes: { ids: Uint32Array.of(3, 6, 9) },
    });
    expect(grids.get('plate_conditions_1.vtu')).toMatchObject({
      cellKind: 'condition',
      cells: { ids: sequence(8, 1) },
    });
    expect(grids.get('rod_end_0_1.vtk')?.nodes.ids).toEqual(Uint32Array.of(3));
  });

  test('comes out in Kratos order for every quadratic cell', async () => {
    const cells: Record<string, CellType> = {
      LineElement2D3N: CELLS.line3,
      Element2D6N: CELLS.triangle6,
      Element2D8N: CELLS.quadrilateral8,
      Element2D9N: CELLS.quadrilateral9,
      Element3D10N: CELLS.tetrahedron10,
      Element3D13N: CELLS.pyramid13,
      Element3D15N: CELLS.prism15,
      Element3D20N: CELLS.hexahedron20,
      Element3D27N: CELLS.hexahedron27,
    };
    const meshes = Object.entries(cells).map(([name, cell]) => [name, oneCellMesh(cell, name)]);
    const folder = await writeWithKratos(Object.fromEntries(meshes));
    for (const [name, cell] of Object.entries(cells)) {
      for (const output of Object.keys(OUTPUTS)) {
        expect(read(rootFile(folder, name, output)).cells, `${name} in ${output}`).toMatchObject({
          types: Uint8Array.of(cell.code),
          connectivity: sequence(cell.nodeCount),
        });
      }
    }
  });
});

describe('through MCP', () => {
  let service: Awaited<ReturnType<typeof startService>>;
  let agent: Awaited<ReturnType<typeof connectAgent>>;
  let caseDir: string;
  let job_id: string;

  beforeAll(async () => {
    service = await startService();
    agent = await connectAgent(service.home, 'Test agent', '?toolsets=all');
    caseDir = await buildCantilever(agent);
    ({ job_id } = await agent.call('run_simulation', { case_dir: caseDir, wait_seconds: 60 }));
  });

  afterAll(async () => {
    await agent.close();
    await service.stop();
  });

  const atTip = { variable: 'DISPLACEMENT_Y', point: CANTILEVER_TIP.point };

  test("the job's own result and the case's stock file agree at the tip", async () => {
    const exact = await agent.call('results_probe', { job_id, ...atTip });
    expect(exact).toMatchObject({
      value: expect.closeTo(CANTILEVER_TIP.deflection, 6),
      node_id: 63,
      step: 1,
      warnings: [],
    });

    const { results, records } = await agent.call('results_list', { case_dir: caseDir });
    const stock = records.find(({ source }: { source: string }) => source === 'case');
    expect(results.vtk.map((file: string) => path.join(caseDir, file))).toEqual(
      expect.arrayContaining([exact.file, stock.file]),
    );
    expect(await agent.call('results_probe', { file: stock.file, ...atTip })).toMatchObject({
      value: expect.closeTo(exact.value, 9),
      time: exact.time,
    });
  });

  test('stresses are summarised, and probed by element', async () => {
    const { statistics, num_points, cell_variables } = await agent.call('results_summary', {
      job_id,
    });
    expect(num_points).toBe(105);
    expect(cell_variables).toContain('VON_MISES_STRESS');
    const atClamp = await agent.call('results_probe', {
      job_id,
      variable: 'VON_MISES_STRESS',
      element_id: 2,
    });
    // The clamp holds the first element on all sides, which lowers its von Mises stress.
    expect(atClamp.value / statistics.VON_MISES_STRESS.max).toBeCloseTo(1, 6);
    expect(atClamp.coordinates).toEqual([expect.closeTo(0.075, 12), 0.025, 0]);
  });

  test('the drawn field matches the probe', async () => {
    const { file, value, node_id } = await agent.call('results_probe', { job_id, ...atTip });
    const surface = await agent.call('results_surface', { file, full_arrays: true });
    const frame = await agent.call('results_fields', {
      file,
      variables: ['DISPLACEMENT'],
      full_arrays: true,
    });
    expect(frame.geometry_key).toBe(surface.geometry_key);
    expect(frame.fields[0].values[3 * surface.node_ids.indexOf(node_id) + 1]).toBe(value);
  });

  test('a wrong request is told the alternatives', async () => {
    const hintFor = async (args: object) =>
      (await agent.refusal('results_probe', { job_id, ...args })).hint;
    expect(await hintFor({ ...atTip, step: 9 })).toContain('Valid steps: 1');
    expect(await hintFor({ ...atTip, variable: 'DISPLACMENT' })).toContain(
      'Did you mean DISPLACEMENT?',
    );
    expect(await hintFor({ variable: 'DISPLACEMENT' })).toContain('exactly one of point');
  });
});
