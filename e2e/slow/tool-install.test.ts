import { readdirSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { CANTILEVER, resultOf } from '../support/adaptation';
import { writeBracket } from '../support/cad';
import { connectAgent, kratosPython, run, startService, tempFolder } from '../support/service';

const VERSION = "import importlib.metadata as m; print(m.version('KratosMultiphysics'))";

async function succeed(program, args) {
  const { status, stdout, stderr } = await run(program, args);
  if (status !== 0) throw new Error(stderr);
  return stdout.trim();
}

let python, step;
beforeAll(async () => {
  const folder = tempFolder('venv');
  python = path.join(folder, process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python');
  const version = await succeed(kratosPython(), ['-c', VERSION]);
  await succeed(kratosPython(), ['-m', 'venv', folder]);
  await succeed(python, ['-m', 'pip', 'install', `KratosMultiphysics==${version}`]);
  step = await writeBracket(path.join(tempFolder(), 'bracket.step'));
}, 600_000);

test.each([
  ['the usual installer', process.env.PATH],
  ['pip', ''],
])(
  'Gmsh and meshio come on demand through %s, and the interpreter stays as it was',
  async (_, PATH) => {
    const packages = () => succeed(python, ['-m', 'pip', 'freeze']);
    const before = await packages();
    const service = await startService({ env: { KRATOS_WORKBENCH_PYTHON: python, PATH } });
    onTestFinished(() => service.stop());
    const agent = await connectAgent(service.home);

    const upload = { name: 'bracket.step', path: step, size: 20, wait_seconds: 300 };
    const stored = await agent.call('upload_mesh', upload);
    expect(stored.bounding_box.max[0]).toBeCloseTo(0.08, 12);
    const output = path.join(tempFolder(), 'bracket.med');
    const exported = await agent.reply('mesh_export', { path: stored.path, output });
    const work_id = exported.structuredContent.error?.details?.work_id;
    if (work_id) await agent.call('mesh_work_status', { work_id, wait_seconds: 300 });
    const again = await agent.call('upload_mesh', { name: 'bracket.med', path: output });
    expect(again.elements).toBe(stored.elements);

    expect(readdirSync(path.join(service.home, 'python-tools'))).not.toEqual([]);
    expect(await packages()).toBe(before);
  },
);

async function agentWithoutScipy() {
  const version = await succeed(kratosPython(), ['-c', VERSION]);
  const applications = ['StructuralMechanics', 'LinearSolvers'];
  const wheels = applications.map((name) => `Kratos${name}Application==${version}`);
  await succeed(python, ['-m', 'pip', 'install', ...wheels]);
  const service = await startService({ env: { KRATOS_WORKBENCH_PYTHON: python } });
  onTestFinished(() => service.stop());
  return connectAgent(service.home);
}

test('SciPy comes on demand, into a session that is already live', async () => {
  const agent = await agentWithoutScipy();
  const { warnings } = await agent.call('session_start', { preset: 'loaded-cantilever' });
  expect(warnings.join()).not.toContain('left out');
  const { derivatives } = await agent.call('session_gradients', { of: ['mass'] });
  expect(derivatives.mass.thickness).toBeCloseTo(785, 4);
  expect(await succeed(python, ['-m', 'pip', 'freeze'])).not.toContain('scipy');
});

test.each([
  ['gradients', { wrt: ['thickness'] }, 'derivatives'],
  ['adaptation', { adapt_output: 'mass', adapt_tolerance: 0.1 }, 'adaptation'],
])('a job gives outputs without SciPy, and installs it for %s', async (_, request, key) => {
  const agent = await agentWithoutScipy();
  const of = ['mass', 'stress', 'compliance', 'tip_deflection'];
  const { outputs } = await resultOf(agent, { ...CANTILEVER, of });
  expect(Object.keys(outputs)).toEqual(of);
  expect(await resultOf(agent, { ...CANTILEVER, ...request })).toHaveProperty(key);
  expect(await succeed(python, ['-m', 'pip', 'freeze'])).not.toContain('scipy');
});
