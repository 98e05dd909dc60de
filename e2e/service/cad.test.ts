import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { readMdpa } from '../../src-main/mesh/formats/mdpa/read';
import { membersOf, findPart } from '../../src-main/mesh/query/parts';
import { cellQuality, qualityOfBlocks } from '../../src-main/mesh/query/quality';
import { orientOutward } from '../../src-main/mesh/query/sides';
import { BRACKET, declareStepUnit, writeBracket, writeCad } from '../support/cad';
import { probe, runToEnd, useService } from '../support/fixtures';
import { descendants, eventually, run, tempFolder } from '../support/service';

const workbench = useService();
const call = (tool, args) => workbench.agent.call(tool, args);
const refusal = (tool, args) => workbench.agent.refusal(tool, args);
const fresh = (name) => path.join(tempFolder('cad'), name);
const read = (file) => readMdpa(readFileSync(file), file).mesh;
const sum = (values) => values.reduce((total, value) => total + value, 0);
const volumeOf = (file) => sum(cellQuality(read(file)).size);
const expectNear = (value, exact, share) => expect(Math.abs(value / exact - 1)).toBeLessThan(share);
const generate = (args) => call('mesh_generate_gmsh', { output: fresh('mesh.mdpa'), ...args });
const fromFile = (cad_file, args) => generate({ kind: 'file', cad_file, ...args });
const facesOf = async (file) => (await call('mesh_cad_faces', { path: file })).faces;

function sizeOfPart(file, name, kind = 'conditions') {
  const mesh = read(file);
  const { size } = qualityOfBlocks(mesh.nodes.coordinates, mesh[kind]);
  return sum([...membersOf(findPart(mesh, name), kind)].map((index) => size[index]));
}

function pointsOfPart(file, name) {
  const mesh = read(file);
  const nodes = [...membersOf(findPart(mesh, name), 'nodes')];
  return nodes.map((node) => [...mesh.nodes.coordinates.subarray(3 * node, 3 * node + 3)]);
}

function copyOf(file) {
  const copy = fresh(path.basename(file));
  copyFileSync(file, copy);
  return copy;
}

let step, bracket;
beforeAll(async () => {
  step = await writeBracket(fresh('équerre 1.step'));
  bracket = await fromFile(step, { size: 10, order: 2, physics: 'structural' });
});

describe('meshing CAD', () => {
  test('a STEP bracket comes in metres, with its true volume and faces', async () => {
    expect(bracket).toMatchObject({ valid: true, gmsh: { solids: 1, faces: 10 } });
    expect(bracket.warnings.join()).toContain('declares its lengths in mm');
    expect(Object.keys(bracket.mesh.elements_by_type)).toEqual(['SmallDisplacementElement3D10N']);
    expect((await call('mdpa_inspect', { path: bracket.written_to })).cad).toMatchObject({
      source: 'équerre 1.step',
      size: 0.01,
      order: 2,
      faces: 10,
    });
    expectNear(volumeOf(bracket.written_to), BRACKET.volume * 1e-9, 1e-5);
    const { faces } = await call('mesh_cad_faces', { path: bracket.written_to });
    const bore = faces.find(({ type, centre }) => type === 'Cylinder' && centre[0] > 0.05);
    expectNear(bore.area, 2 * Math.PI * 0.008 * 0.01, 1e-9);
    expect(bore.parts).toEqual(['boundary', `face_${bore.tag}`]);
    for (const [x, y] of pointsOfPart(bracket.written_to, `face_${bore.tag}`))
      expectNear(Math.hypot(x - 0.055, y - 0.02), 0.008, 1e-9);
  });

  test.each([
    ['m', 1],
    ['in', 0.0254],
  ])('a STEP file in %s', async (unit, metres) => {
    const { mesh } = await fromFile(declareStepUnit(copyOf(step), unit), { size: 20 });
    mesh.bounding_box.max.forEach((high, axis) =>
      expectNear(high, BRACKET.size[axis] * metres, 1e-12),
    );
  });

  test('the bracket bends in Kratos as a beam would', async () => {
    const directory = tempFolder('bracket');
    const wall = (await facesOf(bracket.written_to)).find(
      ({ bounding_box }) => bounding_box.max[0] < 1e-9,
    );
    await call('create_project', {
      directory,
      template: 'structural_static',
      overrides: { domain_size: 3, fix_model_part: `Structure.face_${wall.tag}` },
    });
    copyFileSync(bracket.written_to, path.join(directory, 'mesh.mdpa'));
    const end = (await facesOf(bracket.written_to)).find(
      ({ bounding_box }) => bounding_box.min[0] > 0.079,
    );
    await call('add_boundary_condition', {
      parameters_file: path.join(directory, 'ProjectParameters.json'),
      kind: 'surface_load',
      model_part: `Structure.face_${end.tag}`,
      modulus: 1e6,
      direction: [0, 0, -1],
    });
    const job = await runToEnd(workbench.agent, directory);
    expect(job.state).toBe('succeeded');
    // As a beam of 70 mm with 400 N at its tip; the bore and the shear add a little.
    const beam = (400 * 0.07 ** 3) / (3 * 2.1e11 * ((0.04 * 0.01 ** 3) / 12));
    const ratio =
      -(await probe(workbench.agent, job, 'DISPLACEMENT', [0.08, 0.02, 0.005]))[2] / beam;
    expect(ratio).toBeGreaterThan(1);
    expect(ratio).toBeLessThan(1.25);
  });

  test('the preview tells the box and unit, and the elements to a factor of two', async () => {
    const plate = await writeCad(
      fresh('plate.brep'),
      `bores = [(3, occ.addCylinder(20 + 30 * i, 20, -1, 0, 0, 5, 2)) for i in range(3)]
occ.cut([(3, occ.addBox(0, 0, 0, 100, 40, 2))], bores)`,
    );
    const preview = (file, size) =>
      call('preview_mesh', { name: path.basename(file), path: file, size });
    const ofBracket = await preview(step, 10);
    expect(ofBracket).toMatchObject({
      declared_unit: 'mm',
      bounding_box: { min: [0, 0, 0], max: BRACKET.size },
      cad: { solids: 1, faces: 10 },
    });
    const ratios = [
      ofBracket.elements / bracket.result.elements,
      (await preview(plate, 4)).elements / (await fromFile(plate, { size: 4 })).result.elements,
    ];
    for (const ratio of ratios) expect(Math.abs(Math.log2(ratio))).toBeLessThan(1);
  });

  test('touching solids share their nodes, and keep their names through remeshing @slow', async () => {
    const file = await writeCad(
      fresh('two.step'),
      'occ.addBox(0,0,0,10,10,10); occ.addBox(10,0,0,10,5,5)',
    );
    writeFileSync(
      file,
      readFileSync(file, 'utf8').replace(/Open CASCADE STEP translator [\d.]+ \d+\.1'/g, "Steel'"),
    );
    const { written_to } = await fromFile(file, { size: 5, units: 'mm-N-t-s' });
    await call('mesh_remesh_cad', { path: written_to, size: 3 });
    expectNear(sizeOfPart(written_to, 'Steel', 'elements'), 1000, 1e-12);
    expectNear(sizeOfPart(written_to, 'solid_2', 'elements'), 250, 1e-12);
    expectNear(sizeOfPart(written_to, 'boundary'), 600 + 250 - 50, 1e-12);
    const points = pointsOfPart(written_to, 'domain').map(String);
    expect(new Set(points).size).toBe(points.length);
  });

  test('IGES faces are sewn into a solid with its cavity, or the reply says that they are not @slow', async () => {
    const hollow = 'occ.cut([(3, occ.addBox(0,0,0,10,10,10))], [(3, occ.addBox(2,2,2,5,5,5))])';
    const file = await writeCad(fresh('hollow.igs'), hollow);
    writeFileSync(file, readFileSync(file, 'utf8').replace(',2,2HMM', ',1,2HIN'));
    const sewn = await fromFile(file, { size: 5 });
    expectNear(volumeOf(sewn.written_to), 875 * 0.0254 ** 3, 1e-9);
    const touching = 'occ.addBox(0,0,0,10,10,10); occ.addBox(10,0,0,10,5,5)';
    const { gmsh, warnings } = await fromFile(await writeCad(fresh('two.iges'), touching), {
      size: 5,
    });
    expect(gmsh).toMatchObject({ dim: 2, solids: 0 });
    expect(warnings.join()).toContain('Only surfaces were meshed');
  });

  test('a script gives its physical groups and sizes, and runs again only when asked', async () => {
    const script = fresh('plate.geo');
    writeFileSync(
      script,
      `Point(1)={0,0,0,0.5}; Point(2)={2,0,0,0.5}; Point(3)={0,2,0,0.5};
Line(1)={1,2}; Circle(2)={2,1,3}; Line(3)={3,1}; Curve Loop(1)={1,2,3}; Plane Surface(1)={1};
Physical Surface("plate")={1}; Physical Curve("rim")={2}; Physical Point("pin")={1};\n`,
    );
    const { written_to, mesh } = await fromFile(script);
    expect(Object.keys(mesh.sub_model_parts)).toEqual(
      expect.arrayContaining(['plate', 'rim', 'pin']),
    );
    const again = { path: written_to, size: 0.2, order: 2 };
    expect((await refusal('mesh_remesh_cad', again)).type).toBe('ScriptNotAllowed');
    expect(
      (await refusal('mdpa_convert_cells', { path: written_to, mode: 'refine_uniform' })).type,
    ).toBe('ScriptNotAllowed');
    await call('mesh_remesh_cad', { ...again, run_script: true });
    expectNear(sizeOfPart(written_to, 'rim'), Math.PI, 1e-5);
    expect(pointsOfPart(written_to, 'pin')).toEqual([[0, 0, 0]]);
  });

  test('a polygon with a hole, in quadrilaterals', async () => {
    const square = (from, to) => [
      [from, from],
      [from, to],
      [to, to],
      [to, from],
    ];
    const { written_to, mesh, valid } = await generate({
      kind: 'polygon',
      vertices: square(0, 4),
      holes: [square(1, 2)],
      size: 0.5,
      quads: true,
      property_id: 3,
    });
    expect(valid).toBe(true);
    expect(mesh).toMatchObject({ properties_ids: [3] });
    expect(Object.keys(mesh.elements_by_type)).toEqual(['Element2D4N']);
    await call('mesh_remesh_cad', { path: written_to, size: 0.3 });
    expectNear(volumeOf(written_to), 15, 1e-12);
    expectNear(sizeOfPart(written_to, 'hole_0'), 4, 1e-12);
    for (const [x] of pointsOfPart(written_to, 'side_0')) expect(x).toBe(0);
  });

  test('a coarse quadratic mesh of a perforated sheet has no folded cell @slow', async () => {
    const sheet = await writeCad(
      fresh('sheet.brep'),
      `bores = [(3, occ.addCylinder(20 + 30 * i, 20 + 30 * j, -1, 0, 0, 5, 2)) for i in range(3) for j in range(3)]
occ.cut([(3, occ.addBox(0, 0, 0, 100, 100, 2))], bores)`,
    );
    const { written_to } = await fromFile(sheet, { size: 6, order: 2 });
    expect(cellQuality(read(written_to)).scaledJacobian.every((value) => value > 0)).toBe(true);
    expectNear(volumeOf(written_to), 2 * (100 ** 2 - 9 * Math.PI * 4), 1e-5);
  });

  test('bad input is refused by its cause', async () => {
    const broken = fresh('cut.step');
    const refused = (args) =>
      refusal('mesh_generate_gmsh', { output: fresh('mesh.mdpa'), ...args });
    for (const content of ['', readFileSync(step).subarray(0, 3000)]) {
      writeFileSync(broken, content);
      expect(await refused({ kind: 'file', cad_file: broken })).toMatchObject({
        type: 'InvalidCad',
        message: expect.stringContaining('cut.step'),
      });
    }
    expect((await refused({ kind: 'file', cad_file: step, size: 0.005 })).type).toBe('TooLarge');
    expect(
      (await refused({ kind: 'shape', shape: 'box', shape_params: { radius: 1 } })).hint,
    ).toContain('size_xyz');
    expect((await refused({ kind: 'polygon' })).message).toContain('needs vertices');
  });

  test('cancelling leaves no process and no file', async () => {
    const output = fresh('mesh.mdpa');
    const { details } = await refusal('mesh_generate_gmsh', {
      output,
      kind: 'file',
      cad_file: step,
      size: 0.5,
      wait_seconds: 0,
    });
    const status = () => call('mesh_work_status', { ...details, wait_seconds: 0 });
    await eventually(async () => (await status()).message.startsWith('Meshing the'));
    const workers = async () => {
      const pids = await descendants(workbench.service.pid);
      return (await run('ps', ['-o', 'args=', '-p', pids.join()])).stdout.includes(
        'kratos_workbench.tools',
      );
    };
    expect(await workers()).toBe(true);
    expect((await call('mesh_work_cancel', details)).state).toBe('cancelled');
    await eventually(async () => !(await workers()), 5);
    expect(readdirSync(path.dirname(output))).toEqual([]);
    expect(readdirSync(workbench.service.home, { recursive: true }).join()).not.toContain(
      'meshing-',
    );
  });
});

describe('a mesh that remembers its CAD', () => {
  test('remeshing keeps a point load on a vertex, and refuses to multiply one on a face', async () => {
    const { written_to } = await generate({ kind: 'shape', shape: 'box', size: 0.5 });
    const load = (variable, selector) =>
      call('mdpa_set_nodal_data', { path: written_to, variable, value: 5, selector });
    await load('POINT_LOAD_X', { expression: 'x + y + z' });
    await load('POINT_LOAD_Z', { expression: 'z' });
    const request = { path: written_to, size: 0.3 };
    expect((await refusal('mesh_remesh_cad', request)).message).toContain('POINT_LOAD_Z');
    await call('mesh_remesh_cad', { ...request, accept_loss: true });
    const kept = read(written_to).nodalData.map(({ variable, values }) => [variable, sum(values)]);
    expect(kept).toEqual([['POINT_LOAD_X', 5]]);
  });

  test('remeshing keeps placement, parts, data and the way that faces point', async () => {
    const file = copyOf(bracket.written_to);
    await call('mdpa_create_sub_model_part', {
      path: file,
      name: 'floor',
      selector: { expression: 'abs(z)' },
    });
    await call('mdpa_set_nodal_data', {
      path: file,
      variable: 'TEMPERATURE',
      value: 20,
      selector: { expression: 'abs(z)' },
    });
    await call('mdpa_transform', {
      path: file,
      operation: 'mirror',
      point: [1, 0, 0],
      normal: [1, 0, 0],
    });
    const before = await facesOf(file);
    const bore = before.find(({ type }) => type === 'Cylinder');
    const count = (mesh) => mesh.sub_model_parts[`face_${bore.tag}`].conditions;
    const { mesh, result, valid, warnings } = await call('mesh_remesh_cad', {
      path: file,
      size: 0.008,
      face_sizes: { [bore.tag]: 0.0015 },
    });
    expect({ valid, warnings, lost: result.lost }).toEqual({ valid: true, warnings: [], lost: [] });
    expect(count(mesh)).toBeGreaterThan(1.5 * count(bracket.mesh));
    expectNear(mesh.bounding_box.min[0], 1.92, 1e-12);
    expectNear(volumeOf(file), BRACKET.volume * 1e-9, 1e-5);
    expect((await facesOf(file)).map(({ parts }) => parts)).toEqual(
      before.map(({ parts }) => parts),
    );
    for (const { tag, area } of before) expectNear(sizeOfPart(file, `face_${tag}`), area, 1e-4);
    const onFloor = pointsOfPart(file, 'domain').filter(([, , z]) => Math.abs(z) < 1e-9);
    expect(pointsOfPart(file, 'floor')).toEqual(onFloor);
    expect(mesh.scalar_nodal_data_by_variable).toEqual({ TEMPERATURE: onFloor.length });
    expect(orientOutward(read(file)).flipped).toBe(0);
  });

  test('what is not whole CAD entities is lost only when that is accepted', async () => {
    const file = copyOf(bracket.written_to);
    await call('mdpa_create_sub_model_part', {
      path: file,
      name: 'half',
      selector: { expression: '0.03 - x' },
    });
    await call('mdpa_transform', {
      path: file,
      operation: 'translate',
      vector: [0.001, 0, 0],
      selector: { expression: '0.0799 - x' },
    });
    const saved = readFileSync(file);
    const { message } = await refusal('mesh_remesh_cad', { path: file, order: 1 });
    expect(message).toMatch(/nodes were moved.*part half/);
    expect(readFileSync(file).equals(saved)).toBe(true);
    const { result, mesh } = await call('mesh_remesh_cad', {
      path: file,
      order: 1,
      accept_loss: true,
    });
    expect(result.lost.join()).toContain('part half');
    expectNear(mesh.bounding_box.max[0], 0.08, 1e-12);
    expect(Object.keys(mesh.conditions_by_type)).toEqual(['SurfaceLoadCondition3D3N']);
  });

  test('new nodes land on a turned and scaled cylinder @slow', async () => {
    const { written_to: file } = await generate({
      kind: 'shape',
      shape: 'cylinder',
      shape_params: { radius: 1, height: 2 },
      size: 0.8,
    });
    await call('mdpa_transform', { path: file, operation: 'rotate', axis: [0, 1, 0], angle: 90 });
    await call('mdpa_transform', { path: file, operation: 'scale', factors: [3, 3, 3] });
    for (const mode of ['refine_uniform', 'linear_to_quadratic']) {
      const { result, valid } = await call('mdpa_convert_cells', { path: file, mode });
      expect(valid).toBe(true);
      expect(result.nodes_on_cad).toBeGreaterThan(0);
    }
    const lateral = pointsOfPart(file, 'boundary').filter(([x]) => x > 1e-6 && x < 6 - 1e-6);
    expect(lateral.length).toBeGreaterThan(100);
    for (const [, y, z] of lateral) expectNear(Math.hypot(y, z), 3, 1e-9);
    expectNear(volumeOf(file), Math.PI * 9 * 6, 1e-5);
  });

  test('without CAD, refining says that the facets stay', async () => {
    const file = fresh('mesh.mdpa');
    await call('mdpa_create_structured_mesh', {
      path: file,
      kind: 'rectangle',
      size: [1, 1],
      divisions: [2, 2],
    });
    const { result, warnings } = await call('mdpa_convert_cells', {
      path: file,
      mode: 'refine_uniform',
    });
    expect(result).toEqual({ elements: 4, conditions: 8 });
    expect(warnings.join()).toContain('faceted shape');
    expect((await refusal('mesh_remesh_cad', { path: file })).type).toBe('NoCadSource');
  });

  test('the source is found in the store or beside the mesh, and only if unchanged', async () => {
    const source = await writeCad(fresh('cube.brep'), 'occ.addBox(0,0,0,1,1,1)');
    const content = readFileSync(source);
    const { written_to: file } = await fromFile(source, { size: 1 });
    writeFileSync(source, 'changed');
    await call('mesh_remesh_cad', { path: file });
    const store = path.join(workbench.service.home, 'meshes', 'sources');
    rmSync(path.join(store, `${read(file).cad.recipe.geometry.sha256}.brep`));
    const beside = path.join(path.dirname(file), 'cube.brep');
    expect((await refusal('mesh_remesh_cad', { path: file })).hint).toContain(beside);
    writeFileSync(beside, content);
    expect((await call('mesh_remesh_cad', { path: file, size: 0.5 })).mesh.cad.size).toBe(0.5);
  });
});
