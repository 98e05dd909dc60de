import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { useService } from '../support/fixtures';
import { shapeOf, writeGmshSamples } from '../support/imported-meshes';
import { kratosPython, run, SHARED, tempFolder } from '../support/service';

const root = tempFolder('root');
const BAD = path.join(SHARED, 'bad-input/meshes');
const workbench = useService({
  args: [path.dirname(root), ...(existsSync(BAD) ? [BAD] : [])].flatMap((one) => ['--root', one]),
});
let outputs = 0;

const request = (source, options) => {
  return { source, output: path.join(root, `${++outputs}.mdpa`), ...options };
};
const importFile = (source, options) =>
  workbench.agent.call('mesh_import', request(source, options));

async function refusalOf(source) {
  const args = request(source);
  const { message, hint } = await workbench.agent.refusal('mesh_import', args);
  expect(existsSync(args.output)).toBe(false);
  return `${message} ${hint}`;
}

function written(name, text) {
  writeFileSync(path.join(root, name), text);
  return path.join(root, name);
}

describe.runIf(existsSync(BAD))('faulty and odd meshes', () => {
  test.each([
    ['decimal-comma.mdpa', /line 6: "0,25" has a decimal comma/],
    ['short-row.mdpa', /line 19.*element 2.*4/],
    ['truncated.mdpa', /ends inside the Elements block of line 17/],
    ['repeated-node-id.mdpa', /(?=.*node 7)(?=.*\b11\b)(?=.*\b15\b)/],
    ['repeated-element-block.mdpa', /elements 1 to 4.*lines 17 and 24/],
    ['undefined-node.mdpa', /line 20.*element 3.*node 19/],
    ['tetrahedra-named-2d.mdpa', /line \d+.*Element2D4N is a plane quadrilateral.*Element3D4N/],
    ['huge-node-count.msh', /line 5: the file claims 4000000000 nodes/],
    ['empty.mdpa', /the file is empty/],
    ['fortran-exponents.mdpa', /line 5.*D exponent/],
  ])('%s is refused', async (name, cause) => {
    const said = await refusalOf(path.join(BAD, name));
    expect(said).toContain(name);
    expect(said).toMatch(cause);
  });

  test.each([
    ['unused-node.mdpa', /node 11 is in no element/],
    ['clockwise-element.mdpa', /element 2 was inverted and is repaired/],
    ['condition-without-parent.mdpa', /condition 1 lies on no element/],
    ['meshio-export.mdpa', /Quadrilateral2D4 is a geometry.*4 quadrilaterals need an element type/],
  ])('%s gets a warning', async (name, cause) => {
    const { valid, warnings } = await importFile(path.join(BAD, name));
    expect(valid).toBe(true);
    expect(warnings[0]).toContain(`${name}, line `);
    expect(warnings[0]).toMatch(cause);
  });

  test.each(['geometries-and-constraints', 'nested-parts', 'three-node-shells', 'cantilever'])(
    '%s is clean, and keeps every block',
    async (name) => {
      const source = path.join(BAD, `${name}.mdpa`);
      const mesh = await workbench.agent.call('mdpa_inspect', { path: source });
      expect(await importFile(source)).toMatchObject({ mesh, issues: [], warnings: [] });
    },
  );

  test('nested parts come back from a .msh with their nodes', async () => {
    const [source, output] = [path.join(BAD, 'nested-parts.mdpa'), path.join(root, 'nested.msh')];
    await workbench.agent.call('mesh_export', { path: source, output });
    const back = shapeOf((await importFile(output)).written_to);
    for (const [name, { nodes, elements }] of Object.entries(shapeOf(source))) {
      expect(back[name], name).toMatchObject({ nodes, elements });
    }
  });

  test.each(['bom-crlf-tabs', 'comments-touching-tokens', 'joined-rows'])(
    '%s is clean, and equal to the cantilever',
    async (name) => {
      const clean = await importFile(path.join(BAD, 'cantilever.mdpa'));
      const { warnings, written_to } = await importFile(path.join(BAD, `${name}.mdpa`));
      expect(warnings).toEqual([]);
      expect(readFileSync(written_to, 'utf8')).toBe(readFileSync(clean.written_to, 'utf8'));
    },
  );
});

describe('through meshio', () => {
  let samples;
  const sample = (name) => importFile(path.join(samples, name), { length_unit: 'm' });
  beforeAll(async () => {
    samples = await writeGmshSamples(['msh', 'med', 'bdf', 'stl']);
  });

  test.each([
    'tetrahedron10.med',
    'hexahedron27.med',
    'prism15.med',
    'pyramid5.med',
    'tetrahedron10.bdf',
    'hexahedron20.bdf',
    'prism15.bdf',
  ])('%s from Gmsh equals its .msh', async (name) => {
    const { domain, far } = shapeOf((await sample(name.replace(/\w+$/, 'msh'))).written_to);
    const imported = await sample(name);
    expect(imported.result.repairs.inverted_elements).toBe(0);
    expect(shapeOf(imported.written_to)).toMatchObject(
      name.endsWith('med') ? { domain, far } : { domain },
    );
  });

  test.each(['prism6.med', 'tetrahedron4.xdmf', 'hexahedron20.npz'])(
    '%s comes back from an export with its parts',
    async (name) => {
      const { written_to } = await sample(name.replace(/\w+$/, 'msh'));
      const output = path.join(root, name);
      await workbench.agent.call('mesh_export', { path: written_to, output });
      expect(shapeOf((await importFile(output)).written_to)).toEqual(shapeOf(written_to));
    },
  );

  test('an export refuses to lose cells or their order, unless told to keep corners', async () => {
    const { written_to } = await sample('tetrahedron10.msh');
    const exported = (name) => ({ path: written_to, output: path.join(root, name) });
    const linear = { linearize_unsupported: true };
    const { agent } = workbench;
    expect((await agent.refusal('mesh_export', exported('a.bdf'))).hint).toMatch(/linearize/);
    const lost = await agent.refusal('mesh_export', { ...exported('a.stl'), ...linear });
    expect(lost.message).toMatch(/would lose its tetra cells/);
    expect(existsSync(path.join(root, 'a.stl'))).toBe(false);
    const { written_to: bdf } = await agent.call('mesh_export', {
      ...exported('a.bdf'),
      ...linear,
    });
    expect(Object.keys((await importFile(bdf)).mesh.elements_by_type)).toEqual(['Element3D4N']);
  });

  test('an STL file gives shells, and one that is cut short is refused', async () => {
    const source = path.join(samples, 'tetrahedron4.stl');
    const { mesh } = await importFile(source, { physics: 'structural', length_unit: 'mm' });
    expect(Object.keys(mesh.elements_by_type)).toEqual(['ShellThinElementCorotational3D3N']);
    expect(mesh.bounding_box.max).toEqual([0.001, 0.001, 0.001]);
    const text = readFileSync(source, 'utf8');
    const cut = written('cut.stl', text.slice(0, text.lastIndexOf('facet normal')));
    expect(await refusalOf(cut)).toMatch(/cut short/);
  });

  test('what meshio would drop from a Nastran file is refused', async () => {
    const source = written('local.bdf', 'BEGIN BULK\nGRID,1,7,0.,0.,0.\nENDDATA\n');
    expect(await refusalOf(source)).toMatch(/line 2: a node is in the local coordinate system 7/);
  });

  test('an .npz file is never unpickled', async () => {
    const script = `import numpy; numpy.savez("objects.npz", points=numpy.array([{}], dtype=object))`;
    await run(kratosPython(), ['-c', script], { cwd: root });
    expect(await refusalOf(path.join(root, 'objects.npz'))).toMatch(/allow_pickle=False/);
  });
});

describe('files that name others', () => {
  const outside = path.join(root, '../../elsewhere');

  test('an Abaqus file reads its includes, but only in the allowed folders', async () => {
    written('nodes.txt', '*Node\n1, 0, 0\n2, 1., 0\n3, 0, 1\n');
    const deck = (included) => `*Include, input=${included}\n*Element, type=CPS3\n7, 1, 2, 3\n`;
    const { mesh, warnings } = await importFile(written('a.inp', deck('nodes.txt')));
    expect(mesh.elements_by_type).toEqual({ Element2D3N: 1 });
    expect(warnings).toEqual([expect.stringContaining('Give length_unit')]);
    expect(await refusalOf(written('b.inp', deck(outside)))).toMatch(/outside the allowed folders/);
  });

  test('an XDMF file may not name data outside them', async () => {
    const text = `<Xdmf><DataItem Format="HDF">../../elsewhere.h5:/points</DataItem></Xdmf>`;
    expect(await refusalOf(written('a.xdmf', text))).toMatch(/outside the allowed folders/);
  });
});
