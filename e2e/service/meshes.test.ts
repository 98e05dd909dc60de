import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CELL_TYPES, CELLS } from '../../src-main/mesh/cell-types';
import { sequence } from '../../src-main/mesh/columns';
import { shapeOfName } from '../../src-main/mesh/entity-names';
import { writeMdpa } from '../../src-main/mesh/formats/mdpa/write';
import {
  structuredMesh,
  type StructuredMeshOptions,
} from '../../src-main/mesh/generate/structured';
import { emptyMesh, type EntityKind } from '../../src-main/mesh/model';
import { askKratos } from '../../src-main/mesh/testing/kratos-script';
import { oneCellMesh, REFERENCE_SIZES } from '../../src-main/mesh/testing/reference-cells';
import { EVERY_BLOCK, parseMesh, scratchFolder, STRIP } from '../../src-main/mesh/testing/samples';
import { connectAgent, startService } from '../support/service';

describe('real Kratos', () => {
  test('reads our coordinates to the bit', async () => {
    const random = fc.sample(fc.double({ noNaN: true, noDefaultInfinity: true }), {
      seed: 1,
      numRuns: 2997,
    });
    const coordinates = Float64Array.of(-0, 5e-324, Number.MAX_VALUE, ...random);
    const mesh = { ...emptyMesh(), nodes: { ids: sequence(1000, 1), coordinates } };
    const bits = await askKratos(
      await scratchFolder({ 'a.mdpa': writeMdpa(mesh) }),
      `answer = "".join(struct.pack("ddd", n.X, n.Y, n.Z).hex() for n in read("a").Nodes)`,
    );
    expect(bits).toBe(Buffer.from(coordinates.buffer).toString('hex'));
  });

  test('finds the same in every block before and after we rewrite it', async () => {
    const files = { 'before.mdpa': EVERY_BLOCK, 'after.mdpa': writeMdpa(parseMesh(EVERY_BLOCK)) };
    const [before, after] = await askKratos<string[][]>(
      await scratchFolder(files),
      `
def describe(part):
    yield str(part).replace(part.Name, "root")
    for variable in (Kratos.DELTA_TIME, Kratos.IS_RESTARTED, Kratos.VOLUME_ACCELERATION):
        yield str(part[variable])
    yield str(part.GetTable(7).GetValue(0.75))
    yield str(part.Properties[1])
    for node in part.Nodes:
        values = [str(node.GetSolutionStepValue(v)) for v in (Kratos.TEMPERATURE, Kratos.DISPLACEMENT)]
        yield str([node.Id, node.X, node.Y, node.Z, node.IsFixed(Kratos.TEMPERATURE), node.Is(Kratos.BOUNDARY), values])
    for entity in [*part.Elements, *part.Conditions]:
        variables = (Kratos.INITIAL_STRAIN_VECTOR, Kratos.LOCAL_INERTIA_TENSOR, Kratos.IS_RESTARTED)
        yield str([entity.Id, [n.Id for n in entity.GetNodes()], [str(entity.GetValue(v)) for v in variables]])
    for constraint in part.MasterSlaveConstraints:
        weights, constants = Kratos.Matrix(), Kratos.Vector()
        constraint.CalculateLocalSystem(weights, constants, part.ProcessInfo)
        yield f"{weights} {constants}"

answer = [list(describe(read(name))) for name in ("before", "after")]`,
    );
    expect(after).toEqual(before);
    expect(after.join()).toContain('((0.25,0.75))');
  });

  test('gives every registered name the shape that we do', async () => {
    const registered = await askKratos<[EntityKind, string, number, number][]>(
      await scratchFolder(),
      `
import KratosMultiphysics.ConvectionDiffusionApplication, KratosMultiphysics.FluidDynamicsApplication
answer, kind = [], None
for line in str(Kratos.KratosGlobals.Kernel).splitlines():
    name = line.strip()
    if not line.startswith(" "):
        kind = name[:-1].lower()
    elif name and kind in ("elements", "conditions", "geometries"):
        part = model.CreateModelPart(kind + name)
        properties = part.CreateNewProperties(1)
        for i in range(1, 28):
            part.CreateNewNode(i, i, i * i % 7, i**3 % 11)
        shapes = []
        for count in ${JSON.stringify([...new Set(CELL_TYPES.map((cell) => cell.nodeCount))])}:
            nodes = list(range(1, count + 1))
            try:
                if kind == "geometries":
                    geometry = part.CreateNewGeometry(name, count, nodes)
                else:
                    create = part.CreateNewElement if kind == "elements" else part.CreateNewCondition
                    geometry = create(name, count, nodes, properties).GetGeometry()
                shapes.append([kind, name, count, geometry.LocalSpaceDimension() if count > 1 else 0])
            except RuntimeError:
                pass
        if len(shapes) == 1:
            answer += shapes`,
    );
    const ours = registered.map(([kind, name]) => {
      const cell = shapeOfName(kind, name);
      return [kind, name, cell?.nodeCount, cell?.dimension];
    });
    expect(registered.length).toBeGreaterThan(400);
    expect(ours).toEqual(registered);
  });

  test('measures our quadratic solids as undistorted, so their node order is its own', async () => {
    const cells = [
      CELLS.tetrahedron10,
      CELLS.hexahedron20,
      CELLS.hexahedron27,
      CELLS.prism15,
      CELLS.pyramid13,
    ];
    const names = cells.map((cell) => `Element3D${cell.nodeCount}N`);
    const files = cells.map((cell, i) => [
      `${names[i]}.mdpa`,
      writeMdpa(oneCellMesh(cell, names[i])),
    ]);
    const volumes = await askKratos(
      await scratchFolder(Object.fromEntries(files)),
      `answer = [read(name).Elements[1].GetGeometry().DomainSize() for name in ${JSON.stringify(names)}]`,
    );
    expect(volumes).toEqual(cells.map((cell) => expect.closeTo(REFERENCE_SIZES[cell.family], 10)));
  });

  test.each<StructuredMeshOptions>([
    { kind: 'rectangle', size: [1, 1], divisions: [2, 3] },
    { kind: 'box', size: [1, 1, 1], divisions: [2, 3, 2] },
    { kind: 'box', size: [1, 1, 1], divisions: [2, 3, 2], triangles: true },
  ])('turns one pressure the same way on every side of %o', async (options) => {
    const mesh = structuredMesh(options);
    const sides = mesh.parts.slice(1).map(({ name }) => name);
    const forces = await askKratos(
      await scratchFolder({ 'a.mdpa': writeMdpa(mesh) }),
      `
part = read("a")
answer = []
for side, name in enumerate(${JSON.stringify(sides)}):
    force = 0
    for condition in part.GetSubModelPart(name).Conditions:
        condition.SetValue(Kratos.POSITIVE_FACE_PRESSURE, 1.0)
        loads = Kratos.Vector()
        condition.CalculateRightHandSide(loads, part.ProcessInfo)
        force += sum(list(loads)[side // 2 :: ${options.size.length}])
    answer.append(force)`,
    );
    // Kratos' own convention: it pushes on a surface, and pulls on a line.
    const inward = options.kind === 'box' ? 1 : -1;
    expect(forces).toEqual(
      sides.map((_, side) => expect.closeTo(side % 2 === 0 ? inward : -inward, 12)),
    );
  });

  test('knows every element and condition that the generator chooses', async () => {
    const square = { kind: 'rectangle' as const, size: [1, 1], divisions: [1, 1] };
    const cube = { kind: 'box' as const, size: [1, 1, 1], divisions: [1, 1, 1] };
    const inPlane = [
      'Element2D3N',
      'LaplacianElement2D3N',
      'AxisymSmallDisplacementElement2D3N',
      'AxisymmetricEulerianConvectionDiffusion2D3N',
      'MembraneElement3D3N',
    ];
    const choices: StructuredMeshOptions[] = [
      { kind: 'line', size: [1], divisions: [1] },
      ...inPlane.map((elementName) => ({ ...square, triangles: true, elementName })),
      ...['Element3D8N', 'LaplacianElement3D8N'].map((elementName) => ({ ...cube, elementName })),
    ];
    const files = choices.map((options, i) => [`m${i}.mdpa`, writeMdpa(structuredMesh(options))]);
    const counts = await askKratos(
      await scratchFolder(Object.fromEntries(files)),
      `
import KratosMultiphysics.ConvectionDiffusionApplication
answer = [read(f"m{i}").NumberOfConditions() for i in range(${choices.length})]`,
    );
    expect(counts).toEqual([0, 4, 4, 4, 4, 4, 6, 6]);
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

  test('a mesh is created, inspected, validated, listed and drawn', async () => {
    const file = path.join(await scratchFolder(), 'new', 'box.mdpa');
    const grid = { kind: 'box', size: [2, 1, 1], divisions: [2, 1, 1], triangles: true };
    const { written_to, ...summary } = await agent.call('mdpa_create_structured_mesh', {
      path: file,
      ...grid,
    });
    expect(written_to).toBe(file);
    expect(summary).toMatchObject({
      num_elements: 12,
      sub_model_parts: { xmax: { nodes: 4, conditions: 2 } },
    });
    expect(await agent.call('mdpa_inspect', { path: file })).toEqual(summary);
    expect(await agent.call('mdpa_validate', { path: file, deep: true })).toMatchObject({
      valid: true,
      issues: [],
      warnings: [],
      kratos_read: { read_ok: true, num_nodes: 12, num_elements: 12 },
    });
    expect(
      await agent.call('mdpa_get_nodes', {
        path: file,
        sub_model_part: 'xmax',
        limit: 1,
        offset: 1,
      }),
    ).toMatchObject({
      count: 4,
      truncated: true,
      next_offset: 2,
      nodes: [{ id: 6, x: 2, y: 1, z: 0 }],
    });
    expect((await agent.call('mesh_surface', { path: file })).triangles.shape).toEqual([20 * 3]);
    expect(
      (await agent.call('mesh_surface', { path: file, full_arrays: true })).triangles,
    ).toHaveLength(20 * 3);
  });

  test('a malformed mesh fails to inspect, and validates as invalid', async () => {
    const file = path.join(
      await scratchFolder({ 'a.mdpa': STRIP.replace('0.5', '0,5') }),
      'a.mdpa',
    );
    expect(await agent.refusal('mdpa_inspect', { path: file })).toMatchObject({
      type: 'InvalidMesh',
      details: { file, line: 5 },
    });
    expect(await agent.call('mdpa_validate', { path: file, deep: true })).toMatchObject({
      valid: false,
      issues: [expect.stringContaining(`${file}, line 5`)],
    });
    expect(await agent.refusal('mdpa_validate', { path: `${file}.absent` })).toMatchObject({
      type: 'NotFound',
    });
  });

  test('deep validation finds a name that Kratos does not know', async () => {
    const file = path.join(
      await scratchFolder({ 'a.mdpa': STRIP.replace('Small', 'Smal') }),
      'a.mdpa',
    );
    expect(await agent.call('mdpa_validate', { path: file, deep: true })).toMatchObject({
      valid: false,
      issues: [expect.stringContaining('SmalDisplacementElement2D4N')],
      kratos_read: { read_ok: false },
    });
  });

  test('a mesh that changed since it was read is not overwritten', async () => {
    const file = path.join(await scratchFolder({ 'a.mdpa': STRIP }), 'a.mdpa');
    const line = { path: file, kind: 'line', size: [1], divisions: [2] };
    await agent.call('mdpa_inspect', { path: file });
    await writeFile(file, EVERY_BLOCK);
    expect((await agent.refusal('mdpa_create_structured_mesh', line)).type).toBe('StaleRevision');
    await agent.call('mdpa_inspect', { path: file });
    expect((await agent.call('mdpa_create_structured_mesh', line)).num_nodes).toBe(3);
  });
});
