import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { probe, runToEnd, useService } from '../support/fixtures';
import { buildCantilever, CANTILEVER_TIP, editJson } from '../support/reference-cases';
import {
  connectAgent,
  eventually,
  kratosPython,
  run,
  startService,
  tempFolder,
} from '../support/service';
import { slowIf } from '../support/slow';

async function ask(code) {
  return (await run(kratosPython(), ['-c', code])).stdout.trim();
}

async function agentWith(env, home) {
  const service = await startService({ env, home });
  const agent = await connectAgent(service.home);
  onTestFinished(async () => {
    await agent.close();
    await service.stop();
  });
  return { agent, service };
}

/** A PATH with nothing on it but a Python that lacks Kratos. */
async function barePath() {
  const folder = tempFolder('bin');
  const base = await ask('import os, sys; print(os.path.realpath(sys.executable))');
  symlinkSync(base, path.join(folder, 'python3'));
  return folder;
}

/** A checkout whose bin/Release is the installed Kratos. */
async function checkout() {
  const root = tempFolder('checkout');
  mkdirSync(path.join(root, 'bin'));
  symlinkSync(
    await ask('import sysconfig; print(sysconfig.get_path("platlib"))'),
    path.join(root, 'bin/Release'),
  );
  return root;
}

describe('finding Kratos', () => {
  test('KRATOS_PYTHONPATH comes before KRATOS_ROOT, and that before an interpreter', async () => {
    const [first, second] = [await checkout(), await checkout()];
    const noInterpreter = { KRATOS_WORKBENCH_PYTHON: '', PATH: await barePath() };
    const choices = [
      [
        'KRATOS_PYTHONPATH',
        first,
        { KRATOS_PYTHONPATH: path.join(first, 'bin/Release'), KRATOS_ROOT: second },
      ],
      ['KRATOS_ROOT', second, { KRATOS_ROOT: second, ...noInterpreter }],
      ['PATH', '', { KRATOS_WORKBENCH_PYTHON: '', PATH: path.dirname(kratosPython()) }],
    ];
    for (const [source, root, env] of choices) {
      const { agent } = await agentWith(env);
      const check = await agent.call('kratos_check_installation');
      expect(check).toMatchObject({ importable: true, version: '10.4.4', found_by: source });
      expect(check.kratos_module_path.startsWith(root)).toBe(true);
    }
  });

  test('a named Kratos that does not import is reported, and nothing stands in for it', async () => {
    const env = {
      KRATOS_PYTHONPATH: tempFolder(),
      KRATOS_WORKBENCH_PYTHON: '',
      PATH: await barePath(),
    };
    const { agent, service } = await agentWith(env);
    const check = await agent.call('kratos_check_installation');
    expect(check).toMatchObject({
      importable: false,
      hint: expect.stringMatching(/KRATOS_PYTHONPATH.*No module/),
    });

    const case_dir = await buildCantilever(agent);
    expect((await agent.refusal('run_simulation', { case_dir })).type).toBe('KratosNotFound');
    expect((await agent.refusal('kratos_install', {})).type).toBe('SourceBuild');
    expect(existsSync(path.join(service.home, 'python'))).toBe(false);
  });

  test('with no Python at all, the hint says what to install', async () => {
    const { agent } = await agentWith({ KRATOS_WORKBENCH_PYTHON: '', PATH: tempFolder() });
    expect((await agent.call('kratos_check_installation')).hint).toMatch(/Install uv, or Python/);
  });
});

describe('short operations', () => {
  const workbench = useService();

  test('are cached by the build', async () => {
    const { fingerprint } = await workbench.agent.call('kratos_check_installation');
    expect(readdirSync(path.join(workbench.service.home, 'cache'))).toEqual([fingerprint]);
  });

  test('go on after the warm worker is killed', async () => {
    const { agent, service } = workbench;
    const { stdout } = await run('pgrep', ['-P', `${service.pid}`, '-f', 'kratos_workbench']);
    process.kill(Number(stdout), 'SIGKILL');
    const mesh = path.join(await buildCantilever(agent), 'mesh.mdpa');
    const { kratos_read } = await agent.call('mdpa_validate', { path: mesh, deep: true });
    expect(JSON.stringify(kratos_read)).toContain('105');
  });

  test('only published applications reach the installer', async () => {
    const refusal = await workbench.agent.refusal('kratos_install', { applications: ['Maping'] });
    expect(refusal.hint).toMatch(/^Did you mean MappingApplication/);
  });
});

describe('the first run', () => {
  const hasUv = process.env.PATH.split(path.delimiter).some((folder) =>
    existsSync(path.join(folder, 'uv')),
  );

  test.each([['pip', slowIf(hasUv)], ...(hasUv ? [['uv', '']] : [])])(
    'installs with %s, then adds what a case needs, with no restart%s',
    { timeout: 900_000 },
    async (installer) => {
      const PATH = installer === 'uv' ? process.env.PATH : await barePath();
      const { agent, service } = await agentWith({ KRATOS_WORKBENCH_PYTHON: '', PATH });
      const kratos = async () => (await agent.call('workbench_info')).kratos;
      const { progress } = await eventually(
        async () => (await kratos()).state === 'installing' && kratos(),
      );
      expect(progress.steps).toBeGreaterThan(5);
      await eventually(
        async () => (await agent.call('kratos_install', { wait_seconds: 300 })).finished,
        800,
      );
      expect(await agent.call('kratos_check_installation')).toMatchObject({
        found_by: 'private',
        version: '10.4.4',
      });
      expect(
        readFileSync(path.join(service.home, 'python/pyvenv.cfg'), 'utf8').includes('uv ='),
      ).toBe(installer === 'uv');

      const case_dir = await buildCantilever(agent, {
        overrides: { constitutive_law: 'KirchhoffSaintVenantPlaneStrain2DLaw' },
      });
      editJson(case_dir, ({ solver_settings }) => (solver_settings.analysis_type = 'non_linear'));
      const mesh = path.join(case_dir, 'mesh.mdpa');
      writeFileSync(
        mesh,
        readFileSync(mesh, 'utf8').replace('SmallDisplacement', 'TotalLagrangian'),
      );
      const { type, details } = await agent.refusal('run_simulation', { case_dir });
      expect([type, details.applications]).toEqual([
        'MissingApplication',
        ['ConstitutiveLawsApplication'],
      ]);

      const added = await agent.call('kratos_install', {
        applications: details.applications,
        wait_seconds: 300,
      });
      expect(added.check.compiled_applications).toContain('ConstitutiveLawsApplication');
      const job = await runToEnd(agent, case_dir);
      expect(await probe(agent, job, 'DISPLACEMENT_Y', CANTILEVER_TIP.point)).toBeCloseTo(
        -4.272e-4,
        7,
      );
    },
  );
});
