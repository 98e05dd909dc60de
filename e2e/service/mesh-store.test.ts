import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { writeCad } from '../support/cad';
import { callAsEngineer, probe, runToEnd, useService } from '../support/fixtures';
import { connectAgent, eventually, readJson, startService, tempFolder } from '../support/service';

const workbench = useService();

/** 100 x 20, with a group on each end. */
const STRIP = `$MeshFormat
2.2 0 8
$EndMeshFormat
$PhysicalNames
3
1 1 "left"
1 2 "right"
2 3 "strip"
$EndPhysicalNames
$Nodes
6
1 0 0 0
2 50 0 0
3 100 0 0
4 0 20 0
5 50 20 0
6 100 20 0
$EndNodes
$Elements
6
1 1 2 1 1 4 1
2 1 2 2 2 3 6
3 2 2 3 1 1 2 5
4 2 2 3 1 1 5 4
5 2 2 3 1 2 3 6
6 2 2 3 1 2 6 5
$EndElements
`;

const upload = (name, options = {}) =>
  workbench.agent.call('upload_mesh', { name, content: STRIP, length_unit: 'mm', ...options });
const names = async (agent = workbench.agent) =>
  (await agent.call('list_meshes')).meshes.map(({ name }) => name);

let bar;
beforeAll(async () => {
  bar = await writeCad(path.join(tempFolder(), 'bar.step'), 'occ.addBox(0, 0, 0, 100, 20, 10)');
});

test('text, base64 and a path store the same mesh, with its facts', async () => {
  const file = path.join(tempFolder(), 'no extension');
  writeFileSync(file, STRIP);
  const base64 = Buffer.from(STRIP).toString('base64').replace(/.{76}/g, '$&\r\n');
  const stored = [
    await upload('text.msh'),
    await upload('pièce 2.msh', { content: base64, encoding: 'base64' }),
    await upload('local.MSH', { content: undefined, path: file }),
  ];
  for (const mesh of stored) {
    expect(mesh).toMatchObject({
      bytes: STRIP.length,
      sha256: createHash('sha256').update(STRIP).digest('hex'),
      dim: 2,
      nodes: 6,
      elements: 4,
      geometry_order: 1,
      boundaries: { left: 1, right: 1 },
      bounding_box: { min: [0, 0, 0], max: [0.1, 0.02, 0] },
      units: 'SI',
      warnings: [],
    });
    expect(mesh.quality.invalid).toBe(0);
    expect(await workbench.agent.call('inspect_mesh', { name: mesh.name })).toEqual(mesh);
  }
  expect((await workbench.agent.call('list_meshes')).meshes).toMatchObject(
    ['local.MSH', 'pièce 2.msh', 'text.msh'].map((name) => ({
      name,
      elements: 4,
      boundaries: { left: 1, right: 1 },
    })),
  );
});

test.each([
  [{ name: '../a.msh' }, 'InvalidMeshName'],
  [{ name: 'a\\b.msh' }, 'InvalidMeshName'],
  [{ name: '.msh' }, 'InvalidMeshName'],
  [{ name: 'a.docx' }, 'InvalidMeshName'],
  [{ encoding: 'hex' }, 'InvalidEncoding'],
  [{ encoding: 'base64' }, 'InvalidEncoding'],
  [{ name: 'a.npz' }, 'InvalidEncoding'],
  [{ content: undefined }, 'ValidationError'],
  [{ content: STRIP.slice(0, 230) }, 'InvalidMesh'],
])('%j is refused as %s, and stores nothing', async (changes, type) => {
  const before = await names();
  const request = { name: 'a.msh', content: STRIP, ...changes };
  expect(await workbench.agent.refusal('upload_mesh', request)).toMatchObject({
    type,
    status: 422,
  });
  expect(await names()).toEqual(before);
});

test('a name is replaced only when asked, and a deletion can be undone', async () => {
  const { agent } = workbench;
  await upload('kept.msh');
  const again = await agent.refusal('upload_mesh', { name: 'kept.msh', content: STRIP });
  expect(again.type).toBe('AlreadyExists');
  const replaced = await upload('kept.msh', { length_unit: 'm', overwrite: true });
  expect(replaced.bounding_box.max).toEqual([100, 20, 0]);

  await agent.call('delete_mesh', { name: 'kept.msh' });
  expect((await agent.refusal('inspect_mesh', { name: 'kept.msh' })).status).toBe(404);
  await agent.call('history_undo');
  expect(await agent.call('inspect_mesh', { name: 'kept.msh' })).toEqual(replaced);
});

test('the store follows edits of its files, and outlives the service', async () => {
  const first = await startService();
  const agent = await connectAgent(first.home);
  const stored = await agent.call('upload_mesh', { name: 'a.msh', content: STRIP });
  expect(stored.units).toBeNull();
  await agent.call('mdpa_convert_cells', { path: stored.path, mode: 'linear_to_quadratic' });
  await agent.close();
  await first.stop();

  const second = await startService({ home: first.home });
  const { meshes } = await callAsEngineer(second, 'list_meshes');
  await second.stop();
  expect(meshes).toMatchObject([{ name: 'a.msh', geometry_order: 2, sha256: stored.sha256 }]);
});

test.each([
  ['SI', 1e6, 0.1, 2.1e11],
  ['mm-N-t-s', 1, 100, 2.1e5],
])('a case made of a mesh stored in %s stretches as a bar', async (units, load, length, E) => {
  const { agent } = workbench;
  const { name } = await upload(`${units}.msh`, { units });
  const { case_dir } = await agent.call('create_project', {
    template: 'structural_static',
    mesh: name,
    overrides: { poisson_ratio: 0 },
  });
  const parameters_file = path.join(case_dir, 'ProjectParameters.json');
  expect(readJson(parameters_file).processes.constraints_process_list).toEqual([]);
  expect(readJson(case_dir, 'workbench.json').units).toBe(units);

  const add = (condition) =>
    agent.call('add_boundary_condition', { parameters_file, ...condition });
  await add({ kind: 'fix_displacement', model_part: 'Structure.left' });
  await add({
    kind: 'line_load',
    model_part: 'Structure.right',
    modulus: load,
    direction: [1, 0, 0],
  });
  const [ux] = await probe(agent, await runToEnd(agent, case_dir), 'DISPLACEMENT', [length, 0, 0]);
  expect(ux / ((load * length) / E)).toBeCloseTo(1, 9);
});

test('a mesh takes the types of the template, and keeps the conditions that are asked for', async () => {
  const { agent } = workbench;
  const { name } = await upload('heated.msh', { physics: 'structural' });
  const request = { template: 'thermal_stationary', mesh: name, directory: tempFolder() };
  const misspelt = { fix_model_part: 'ThermalModelPart.rigth' };
  const refusal = await agent.refusal('create_project', { ...request, overrides: misspelt });
  expect(refusal.hint).toContain('ThermalModelPart.right');
  expect(existsSync(path.join(request.directory, 'mesh.mdpa'))).toBe(false);

  const overrides = { fix_model_part: 'ThermalModelPart.right', fixed_temperature: 40 };
  const { case_dir } = await agent.call('create_project', { ...request, overrides });
  const job = await runToEnd(agent, case_dir);
  expect(await probe(agent, job, 'TEMPERATURE', [0, 0, 0])).toBeCloseTo(40, 9);
});

test('CAD is estimated, meshed in its declared unit, and copied out', async () => {
  const { agent } = workbench;
  const source = { name: 'bar.stp', content: readFileSync(bar, 'utf8'), size: 10, order: 2 };
  const preview = await agent.call('preview_mesh', source);
  expect(preview).toMatchObject({ kind: 'cad', declared_unit: 'mm', cad: { faces: 6 } });
  const stored = await agent.call('upload_mesh', { ...source, physics: 'structural' });
  expect(stored).toMatchObject({ geometry_order: 2, from_cad: true, units: 'SI', dim: 3 });
  expect(stored.bounding_box.max[0]).toBeCloseTo(0.1, 12);

  const output = path.join(tempFolder(), 'copy.mdpa');
  await agent.call('copy_mesh', { name: 'bar.stp', output });
  const finer = await agent.call('mesh_remesh_cad', { path: output, size: 0.005 });
  expect(finer.mesh.num_elements).toBeGreaterThan(2 * stored.elements);
});

test('work that outlasts its call goes on, and can be awaited or cancelled', async () => {
  const { agent } = workbench;
  const start = async (name, size) => {
    const busy = await agent.refusal('upload_mesh', { name, path: bar, size, wait_seconds: 0 });
    return { work_id: busy.details.work_id };
  };
  const awaited = await agent.call('mesh_work_status', await start('awaited.step', 20));
  expect(awaited).toMatchObject({ state: 'succeeded', result: { name: 'awaited.step' } });
  const cancelled = await agent.call('mesh_work_cancel', await start('cancelled.step', 0.5));
  expect(cancelled.state).toBe('cancelled');
  expect(await names()).not.toContain('cancelled.step');
});

test('a mesh that is written into a case is in the units of that case', async () => {
  const { agent } = workbench;
  const inMillimetres = await upload('in-mm.MSH', { units: 'mm-N-t-s' });
  const request = { template: 'structural_static', mesh: inMillimetres.name };
  const { case_dir } = await agent.call('create_project', { ...request, directory: tempFolder() });
  const target = { output: path.join(case_dir, 'mesh.mdpa'), overwrite: true };
  const source = path.join(tempFolder(), 'strip.msh');
  writeFileSync(source, STRIP);

  const imported = await agent.call('mesh_import', { ...target, source, length_unit: 'cm' });
  expect(imported.mesh.bounding_box.max[0]).toBe(1000);
  const cad = { ...target, kind: 'file', cad_file: bar, size: 50 };
  expect((await agent.call('mesh_generate_gmsh', cad)).mesh.bounding_box.max[0]).toBeCloseTo(100);

  const before = readFileSync(target.output, 'utf8');
  const { name } = await upload('in-m.msh');
  const refusals = [
    await agent.refusal('copy_mesh', { ...target, name }),
    await agent.refusal('mesh_generate_gmsh', { ...cad, units: 'SI' }),
  ];
  expect(refusals.map(({ type }) => type)).toEqual(['UnitMismatch', 'UnitMismatch']);
  expect(readFileSync(target.output, 'utf8')).toBe(before);
});

test('an upload tells of the arguments that had no effect', async () => {
  const options = { length_unit: undefined, units: 'mm-N-t-s', order: 2, size: 1 };
  const { warnings } = await upload('unused.msh', options);
  expect(warnings.join()).toMatch(/size, order had no effect.*not recorded as mm-N-t-s/);
  expect((await upload('used.msh')).warnings.join()).not.toMatch(/no effect|not recorded/);
});

test('an extrusion replaces its own source only when told to', async () => {
  const { agent } = workbench;
  const { path: file } = await upload('flat.msh');
  const request = { path: file, output: file, heights: [1] };
  expect((await agent.refusal('mdpa_extrude', request)).type).toBe('AlreadyExists');
  expect((await agent.call('mdpa_extrude', { ...request, overwrite: true })).in_place).toBe(true);
});

test('a long content can be approved', async () => {
  const { service } = workbench;
  await callAsEngineer(service, 'set_agent_mode', { mode: 'ask' });
  onTestFinished(() => callAsEngineer(service, 'set_agent_mode', { mode: 'free' }));
  const content = `${STRIP}$Comments\n${'padding\n'.repeat(20_000)}$EndComments\n`;
  const uploaded = upload('long.msh', { content });
  const { id } = await eventually(
    async () => (await callAsEngineer(service, 'get_agent_permissions')).proposals[0],
  );
  expect(await names()).not.toContain('long.msh');
  await callAsEngineer(service, 'decide_proposal', { proposal_id: id, approve: true });
  expect((await uploaded).elements).toBe(4);
});

test('an agent that may only read cannot have a script run for a preview', async () => {
  const { agent, service } = workbench;
  const content = 'SetFactory("OpenCASCADE"); Rectangle(1) = {0, 0, 0, 2, 1};';
  const request = { name: 'plate.geo', content, run_script: true };
  expect((await agent.call('preview_mesh', request)).dim).toBe(2);
  await callAsEngineer(service, 'set_agent_mode', { mode: 'read_only' });
  expect((await agent.refusal('preview_mesh', request)).status).toBe(403);
});
