import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CELLS } from '../../src-main/mesh/cell-types';
import { convertCells } from '../../src-main/mesh/edit/convert-cells';
import { REGISTERED_SUFFIXES, unreliableCells } from '../../src-main/mesh/edit/derived-names';
import { extrudeMesh } from '../../src-main/mesh/edit/extrude';
import { writeMdpa } from '../../src-main/mesh/formats/mdpa/write';
import { BODY_CELLS, filledCube } from '../../src-main/mesh/testing/filled-cube';
import { askKratos } from '../../src-main/mesh/testing/kratos-script';
import { oneCellMesh } from '../../src-main/mesh/testing/reference-cells';
import { scratchFolder } from '../../src-main/mesh/testing/samples';
import { connectAgent, startService } from '../support/service';

/** Pressure on every condition, on rollers: any conforming mesh gives a uniform strain exactly. */
const PATCH_TEST = `
# Small, since Kratos adds the stiffness of a follower load even in a linear run.
PRESSURE = 1e-10

def strain_range(name, dimension):
    part = model.CreateModelPart(name)
    part.ProcessInfo[Kratos.DOMAIN_SIZE] = dimension
    for variable in (Kratos.DISPLACEMENT, Kratos.REACTION, Kratos.VOLUME_ACCELERATION):
        part.AddNodalSolutionStepVariable(variable)
    Kratos.ModelPartIO(name).ReadModelPart(part)
    part.SetBufferSize(2)
    law = Structural.LinearElastic3DLaw() if dimension == 3 else Structural.LinearElasticPlaneStress2DLaw()
    for variable, value in ((Kratos.YOUNG_MODULUS, 1.0), (Kratos.POISSON_RATIO, 0.0), (Kratos.THICKNESS, 1.0), (Kratos.DENSITY, 1.0), (Kratos.CONSTITUTIVE_LAW, law)):
        part.Properties[1].SetValue(variable, value)
    components = (Kratos.DISPLACEMENT_X, Kratos.DISPLACEMENT_Y, Kratos.DISPLACEMENT_Z)
    for component, reaction in zip(components, (Kratos.REACTION_X, Kratos.REACTION_Y, Kratos.REACTION_Z)):
        Kratos.VariableUtils().AddDof(component, reaction, part)
    places = [(node, component, x) for node in part.Nodes for component, x in zip(components[:dimension], (node.X, node.Y, node.Z))]
    for node, component, x in places:
        if x == 0:
            node.Fix(component)
    for condition in part.Conditions:
        condition.SetValue(Kratos.POSITIVE_FACE_PRESSURE, PRESSURE)
    builder = Kratos.ResidualBasedBlockBuilderAndSolver(Kratos.SkylineLUFactorizationSolver())
    scheme = Kratos.ResidualBasedIncrementalUpdateStaticScheme()
    Kratos.ResidualBasedLinearStrategy(part, scheme, builder, False, False, False, False).Solve()
    strains = [node.GetSolutionStepValue(component) / x / PRESSURE for node, component, x in places if x > 0]
    return [min(strains), max(strains)]
`;

describe('real Kratos', () => {
  test('registers every name that a conversion may choose', async () => {
    const registered = await askKratos<string[]>(
      await scratchFolder(),
      `
import KratosMultiphysics.ConvectionDiffusionApplication, KratosMultiphysics.FluidDynamicsApplication
answer = str(Kratos.Kernel()).split()`,
    );
    const names = [...REGISTERED_SUFFIXES].flatMap(([stem, ends]) => ends.map((end) => stem + end));
    expect(names.filter((name) => !registered.includes(name))).toEqual([]);
  });

  test('passes the patch test on every converted or extruded mesh that we do not warn of @slow', async () => {
    const meshes = BODY_CELLS.flatMap((cell) => {
      const mesh = filledCube(cell);
      const made = [mesh];
      if (cell.nodeCount <= 10) made.push(convertCells(mesh, { mode: 'refine_uniform' }).mesh);
      if (cell.cornerCount > cell.dimension + 1) {
        const mode = cell.dimension === 2 ? 'quad_to_tri' : 'hex_to_tet';
        made.push(convertCells(mesh, { mode }).mesh);
      }
      if (cell.dimension === 2) {
        const cap_condition_names = {
          [cell.nodeCount]: `SurfaceLoadCondition3D${cell.nodeCount}N`,
        };
        made.push(extrudeMesh(mesh, { heights: [-0.25, -0.75], z0: 1, cap_condition_names }).mesh);
      }
      return made;
    });
    const files = meshes.map((mesh, i) => [`m${i}.mdpa`, writeMdpa(mesh)]);
    const dimensions = meshes.map(({ elements }) => elements[0].cell.dimension);
    const ranges = await askKratos<number[][]>(
      await scratchFolder(Object.fromEntries(files)),
      `${PATCH_TEST}\nanswer = [strain_range(f"m{i}", d) for i, d in enumerate([${dimensions.join()}])]`,
    );
    ranges.forEach((range, i) => {
      // The same pressure pulls on an outward edge, and pushes on an outward face.
      const strain = dimensions[i] === 2 ? 1 : -1;
      const error = Math.max(...range.map((found) => Math.abs(found - strain)));
      const isWarnedOf = unreliableCells(meshes[i]).length > 0;
      expect(error < 1e-8, `${meshes[i].elements[0].name}: ${error}`).toBe(!isWarnedOf);
    });
  });
});

describe('through MCP', () => {
  let service: Awaited<ReturnType<typeof startService>>;
  let agent: Awaited<ReturnType<typeof connectAgent>>;

  beforeAll(async () => {
    service = await startService();
    agent = await connectAgent(service.home, 'Test agent', '?toolsets=all');
  });

  afterAll(async () => {
    await agent.close();
    await service.stop();
  });

  async function create(kind: string, size: number[], divisions: number[]) {
    const file = path.join(await scratchFolder(), 'mesh.mdpa');
    await agent.call('mdpa_create_structured_mesh', { path: file, kind, size, divisions });
    return file;
  }

  test('a plate is rated, extruded and given conditions', async () => {
    const flat = await create('rectangle', [4, 1], [2, 1]);
    const { elements } = await agent.call('mdpa_quality', { path: flat });
    expect(elements.SmallDisplacementElement2D4N).toMatchObject({
      count: 2,
      aspect_ratio: { max: 2, mean: 2, worst_ids: [1, 2] },
      angle_degrees: { min: 90, max: 90 },
      scaled_jacobian: { min: 1 },
    });

    const file = path.join(path.dirname(flat), 'solid.mdpa');
    expect(
      await agent.call('mdpa_extrude', { path: flat, output: file, heights: [1, 2] }),
    ).toMatchObject({
      valid: true,
      result: { layers: 2 },
      mesh: {
        elements_by_type: { SmallDisplacementElement3D8N: 4 },
        sub_model_parts: { left: { nodes: 6, conditions: 2 }, zmax: { nodes: 6, conditions: 0 } },
      },
    });
    const sizes = await agent.call('mesh_cell_quality', { path: file, metric: 'size' });
    expect(sizes.values).toEqual([2, 2, 4, 4]);
    expect(sizes.histogram.counts).toEqual([2, ...Array(18).fill(0), 2]);

    const target = { path: file, condition_name: 'SurfaceLoadCondition3D4N' };
    const extract = (sub_model_part: string, more = {}) =>
      agent.call('mdpa_extract_boundary', { ...target, sub_model_part, ...more });
    const selector = { plane: { point: [0, 0, 3], normal: [0, 0, 1] } };
    const lid = await extract('lid', { selector });
    expect(lid.result).toMatchObject({
      conditions_created: 2,
      condition_ids: [13, 14],
      part: 'lid',
    });
    expect(lid.warnings).toEqual([]);
    expect((await extract('lid', { selector })).result.conditions_created).toBe(0);
    const skin = await extract('skin', { reuse_existing: true, element_part: 'domain' });
    expect(skin.result).toMatchObject({ conditions_created: 2, conditions_reused: 14 });
    expect((await extract('again')).warnings[0]).toContain('16 of the new conditions');
    const unfit = { ...target, sub_model_part: 'x', condition_name: { 3: 'SurfaceCondition3D3N' } };
    expect((await agent.refusal('mdpa_extract_boundary', unfit)).hint).toContain('"4"');
  });

  test('a folded quadratic cell is found although its corners are fine', async () => {
    const mesh = oneCellMesh(CELLS.tetrahedron10, 'Element3D10N');
    mesh.nodes.coordinates[3 * 4] = 0.2;
    const file = path.join(await scratchFolder({ 'a.mdpa': writeMdpa(mesh) }), 'a.mdpa');
    expect(await agent.call('mdpa_quality', { path: file })).toMatchObject({
      ok: false,
      elements: { Element3D10N: { non_positive_or_invalid: { count: 1, ids: [1] } } },
    });
    const { inverted } = await agent.call('mesh_cell_quality', { path: file });
    expect(inverted).toMatchObject([{ id: 1, centre: [0.25, 0.25, 0.25] }]);
    const { problems } = await agent.call('mdpa_validate', { path: file });
    expect(problems).toMatchObject([{ code: 'folded_element', severity: 'warning', ids: [1] }]);
  });

  test('clipping and hiding show the elements within', async () => {
    const file = await create('box', [3, 3, 3], [3, 3, 3]);
    const draw = (filter = {}) =>
      agent.call('mesh_surface', { path: file, full_arrays: true, ...filter });
    const whole = await draw();
    const cut = await draw({ clip: { point: [2, 0, 0], normal: [1, 0, 0] } });
    expect([whole.cell_ids.length, cut.cell_ids.length]).toEqual([26, 18]);
    expect(cut.geometry_key).not.toBe(whole.geometry_key);
    expect(cut.cell_indices.map((index: number) => index + 1)).toEqual(cut.cell_ids);
    expect(cut.triangle_sides).toHaveLength(2 * (2 * 9 + 4 * 6));
    const triangles = (name: string) =>
      cut.parts.find((part) => part.name === name).triangles.length / 3;
    expect(['xmin', 'xmax', 'ymin'].map(triangles)).toEqual([18, 0, 12]);
    expect(await draw({ hidden_parts: ['domain'] })).toMatchObject({ triangles: [], vertices: [] });
    expect((await draw({ parts: ['domain'] })).geometry_key).toBe(whole.geometry_key);
  });
});
