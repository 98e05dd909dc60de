import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { EVERY_BLOCK, scratchFolder, sharedMeshes, STRIP } from '../mesh/testing/samples';
import { meshSummarySchema } from './summary-schema';
import { meshTasks } from './tasks';

async function meshFile(text: string) {
  return { file: path.join(await scratchFolder({ 'a.mdpa': text }), 'a.mdpa') };
}

test('the summary counts what Kratos would, children included', async () => {
  const summary = meshSummarySchema.parse(await meshTasks.inspectMesh(await meshFile(EVERY_BLOCK)));
  expect(summary).toMatchObject({
    num_nodes: 4,
    elements_by_type: { Element2D3N: 2 },
    geometries_by_type: { Line2D2: 1 },
    num_tables: 1,
    num_constraints: 1,
    scalar_nodal_data_by_variable: { TEMPERATURE: 2 },
    vector_nodal_data_by_variable: { DISPLACEMENT: 1 },
    nodal_flags_by_variable: { BOUNDARY: 2 },
    sub_model_parts: {
      outer: {
        nodes: 3,
        element_types: { Element2D3N: 1 },
        condition_types: { LineCondition2D2N: 1 },
        sub_model_parts: { inner: { nodes: 2 } },
      },
    },
  });
});

test('a changed file is read again', async () => {
  const { file } = await meshFile(STRIP);
  await meshTasks.inspectMesh({ file });
  await writeFile(file, STRIP.replace('3 1 0 0', '3 2.5 0 0'));
  expect((await meshTasks.inspectMesh({ file })).bounding_box.max).toEqual([2.5, 0.5, 0]);
});

test('nodes come in id order, and ids that are not there are named', async () => {
  const query = { ...(await meshFile(EVERY_BLOCK)), part: 'outer', offset: 1, limit: 1 };
  expect(await meshTasks.listMeshNodes({ ...query, ids: [20, 5, 99] })).toEqual({
    count: 2,
    nodes: [{ id: 20, x: 0.1 + 0.2, y: -0, z: 5e-324 }],
    missingIds: [99],
  });
  await expect(meshTasks.listMeshNodes({ ...query, part: 'outer.iner' })).rejects.toMatchObject({
    hint: expect.stringContaining('Did you mean outer.inner?'),
  });
});

describe('validation', () => {
  test.each([
    [
      '2 1 2 3 6 5',
      '2 1 5 6 3 2',
      { code: 'inverted_element', severity: 'error', line: 13, ids: [2] },
    ],
    ['1 1 1 2 5 4', '1 1 1 2 4 5', { code: 'degenerate_element', line: 12 }],
    ['6 1 0.5 0', '6 1 0.5 0.1', { code: 'not_planar', hint: expect.stringContaining('3D4N') }],
    ['1 1 3 6', '1 1 2 6', { code: 'condition_without_parent', severity: 'warning', line: 16 }],
    [
      'End Nodes',
      '7 9 9 0\nEnd Nodes',
      { code: 'unused_node', severity: 'warning', line: 10, ids: [7] },
    ],
    ['SmallDisplacementElement2D4N', 'Quadrilateral2D4', { code: 'geometry_name', line: 11 }],
    [
      'Begin SubModelPart tip',
      'Begin SubModelPart a End SubModelPart $&',
      { code: 'empty_part', line: 18 },
    ],
    ['End Properties', 'DENSITY O.5 $&', { code: 'word_as_value', severity: 'warning' }],
    ['2 0.5 0 0', '2 0,5 0 0', { code: 'unreadable', line: 5 }],
  ])('finds %j changed to %j', async (from, to, problem) => {
    const { problems } = await meshTasks.validateMesh(await meshFile(STRIP.replace(from, to)));
    expect(problems).toMatchObject([problem]);
  });

  const FAULTS: Record<string, RegExp> = {
    'decimal-comma': /line 6: "0,25" has a decimal comma/,
    'short-row': /line 19: element 2 .* 4 nodes are expected/,
    truncated: /ends inside the Elements block of line 17/,
    'repeated-node-id': /node 7 .* lines 11 and 15/,
    'repeated-element-block': /elements 1 to 4 .* lines 17 and 24/,
    'undefined-node': /line 20: element 3 refers to node 19/,
    'unused-node': /node 11 is in no element/,
    'clockwise-element': /element 2 is inverted/,
    'tetrahedra-named-2d': /Element2D4N is a plane quadrilateral.*Element3D4N/,
    'condition-without-parent': /condition 1 lies on no element/,
    'meshio-export': /Quadrilateral2D4 is a geometry.* 4 quadrilaterals/,
    empty: /the file is empty/,
    'fortran-exponents': /line 5: .* D exponent/,
  };
  const samples = sharedMeshes('bad-input/meshes');

  test.runIf(samples.length > 0)(
    'gives each faulty sample its fault, and the odd ones none',
    async () => {
      for (const file of samples) {
        const fault = FAULTS[path.basename(file, '.mdpa')];
        const { problems } = await meshTasks.validateMesh({ file });
        const texts = problems.map(({ message, hint }) => `${message} ${hint}`);
        expect(texts, file).toEqual(fault ? [expect.stringMatching(fault)] : []);
      }
    },
  );
});

describe('the surface', () => {
  test('of a box is its skin, with the twelve edges as its outline', async () => {
    const file = path.join(await scratchFolder(), 'box.mdpa');
    await meshTasks.createStructuredMesh({
      file,
      kind: 'box',
      size: [3, 3, 3],
      divisions: [3, 3, 3],
    });
    const surface = await meshTasks.meshSurface({ file });
    expect(surface.node_ids).toHaveLength(64 - 8);
    expect(surface.cell_ids).toHaveLength(26);
    expect(surface.cell_ids).not.toContain(14);
    expect(surface.triangles).toHaveLength(6 * 9 * 2 * 3);
    expect(surface.edges).toHaveLength(108 * 2);
    expect(surface.outline).toHaveLength(12 * 3 * 2);
    const xOfSide = [...surface.parts[2].triangles].map(
      (node) => surface.positions[3 * node] + surface.origin[0],
    );
    expect(xOfSide).toEqual(Array(9 * 2 * 3).fill(3));
  });

  test('has the nodes of a part that holds nothing else, though no cell uses them', async () => {
    const lone =
      'Begin Nodes 7 9 9 0 End Nodes Begin SubModelPart lone Begin SubModelPartNodes 7 End SubModelPartNodes End SubModelPart';
    const { parts, node_ids, outline } = await meshTasks.meshSurface(await meshFile(STRIP + lone));
    const idsOf = (places: Uint32Array) => [...places].map((place) => node_ids[place]);
    expect(parts.map((part) => [idsOf(part.lines), idsOf(part.points)])).toEqual([
      [[3, 6], []],
      [[], [7]],
    ]);
    expect(outline).toHaveLength(6 * 2);
  });

  test.each([
    [
      'Begin Geometries Line3D3 5 1 3 2 End Geometries',
      { lines: Uint32Array.of(0, 1, 1, 2), cell_ids: Uint32Array.of(5) },
    ],
    [
      'Begin Conditions SurfaceCondition3D3N 5 0 1 2 3 End Conditions',
      { triangles: Uint32Array.of(0, 1, 2) },
    ],
    ['', { vertices: Uint32Array.of(0, 1, 2) }],
  ])('of a mesh without elements shows what there is (%#)', async (block, expected) => {
    const text = `Begin Properties 0 End Properties Begin Nodes 1 0 0 0 2 1 1 0 3 2 0 0 End Nodes ${block}`;
    expect(await meshTasks.meshSurface(await meshFile(text))).toMatchObject(expected);
  });
});
