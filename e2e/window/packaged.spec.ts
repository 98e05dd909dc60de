import {
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { bareEnvironment, buildUnpacked, imitateAppImage } from '../support/desktop-package';
import { decodePng } from '../support/pictures';
import { buildCantilever } from '../support/reference-cases';
import {
  connectAgent,
  connectConfiguredAgent,
  environmentFor,
  eventually,
  isRunning,
  readJson,
  REPOSITORY,
  run,
  tempFolder,
} from '../support/service';
import { buildTalliedCantilever, moduli, sweep, tallied, tips } from '../support/studies';
import { runCantileverTogether } from './agent-steps';
import { AGENT_NAME } from './fixture';
import { CHROMIUM_FLAGS, launchDesktop } from './launch';
import { WorkbenchWindow } from './workbench-window';

const NO_DISPLAY = { DISPLAY: '', WAYLAND_DISPLAY: '' };

let unpacked: string;
let bare: Record<string, string>;
let home: string;

function cli(program: string, args: string[]) {
  return run(program, args, { cwd: home, env: environmentFor(home, { ...bare, ...NO_DISPLAY }) });
}

async function openApp(packaged: string, args: string[] = []) {
  const { page, app, close } = await launchDesktop(home, bare, { packaged, args });
  await page.setViewportSize({ width: 1280, height: 720 });
  await expect(page.getByRole('contentinfo')).toContainText(/Kratos \d/, { timeout: 120_000 });
  const agent = await connectAgent(home, AGENT_NAME);
  const { pid } = app.process();
  async function quit() {
    await agent.close();
    // Closing also waits for Playwright's pipes, which a study inherits.
    void close();
    await eventually(() => !isRunning(pid));
  }
  return { workbench: new WorkbenchWindow(page), app, agent, quit };
}

/** What "Connect an agent" gives to a client that starts the proxy. */
async function offeredServer(agent) {
  const { clients } = await agent.call('get_agent_setup');
  const { snippets } = clients.find(({ name }) => name === 'Cursor');
  const { text } = snippets.find(({ transport }) => transport === 'stdio');
  const server = JSON.parse(text).mcpServers.kratos;
  return { ...server, env: environmentFor(home, { ...bare, ...NO_DISPLAY, ...server.env }) };
}

const programOf = (pid: number) => readlinkSync(`/proc/${pid}/exe`);

test.describe('the Linux package, with no Node @slow', () => {
  const isBrowser = Boolean(process.env.KRATOS_WORKBENCH_TEST_BROWSER);
  test.skip(isBrowser || process.platform !== 'linux', 'It needs Electron on Linux');
  test.describe.configure({ timeout: 300_000 });

  test.beforeAll(() => {
    test.setTimeout(600_000);
    unpacked = buildUnpacked();
    bare = bareEnvironment();
  });
  test.beforeEach(() => void (home = tempFolder('home')));
  test.afterEach(() => cli(unpacked, ['stop']));

  test('holds its notices and no modules, and is the command line', async () => {
    const folder = path.dirname(unpacked);
    const files = ['LICENSE', 'THIRD-PARTY-NOTICES.md', 'out', 'package.json'];
    expect(readdirSync(path.join(folder, 'resources/app')).sort()).toEqual(files);
    expect(readdirSync(folder)).toEqual(
      expect.arrayContaining(['LICENSE.electron.txt', 'LICENSES.chromium.html']),
    );
    expect((await cli('/bin/sh', ['-c', 'command -v node'])).stdout).toBe('');
    const { version } = readJson(REPOSITORY, 'package.json');
    expect((await cli(unpacked, ['--no-sandbox', '--version'])).stdout).toBe(`${version}\n`);
    const typo = await cli(unpacked, ['serv']);
    expect([typo.status, typo.stderr]).toEqual([2, expect.stringContaining('Did you mean serve?')]);
  });

  test('an agent builds and runs the cantilever while the window shows it', async () => {
    const { workbench, agent, quit } = await openApp(unpacked);
    await runCantileverTogether(workbench, agent);
    await quit();
  });

  test('serves mcp, runs a case and draws its result, with no display', async () => {
    const env = environmentFor(home, { ...bare, ...NO_DISPLAY });
    const agent = await connectConfiguredAgent({ command: unpacked, args: ['mcp'], env });
    const case_dir = await buildCantilever(agent);
    const { status, stdout, stderr } = await cli(unpacked, ['run', case_dir]);
    expect([status, stdout + stderr]).toEqual([0, expect.stringContaining('Converged in 1 step')]);

    const [{ job_id }] = (await agent.call('job_list', { case_dir })).jobs;
    const image_path = path.join(case_dir, 'picture.png');
    await agent.call('results_render', { job_id, variable: 'DISPLACEMENT', image_path });
    const picture = decodePng(readFileSync(image_path));
    const row = Array.from({ length: picture.width }, (_, x) =>
      picture.colorAt(x, picture.height / 2).join(),
    );
    // The beam runs through the colours from root to tip.
    expect(new Set(row).size).toBeGreaterThan(50);
    await agent.close();
  });

  test('opens a mesh from its arguments, from a second start and as macOS asks', async () => {
    const env = environmentFor(home, bare);
    const builder = await connectConfiguredAgent({ command: unpacked, args: ['mcp'], env });
    const cases = [await buildCantilever(builder), await buildCantilever(builder)];
    await builder.close();
    const [first, second] = cases.map((folder) => path.join(folder, 'mesh.mdpa'));

    const { workbench, app, quit } = await openApp(unpacked, [pathToFileURL(first).href]);
    await expect(workbench.viewport).toHaveAttribute('data-drawn', first);

    await workbench.page.reload();
    const again = await run(unpacked, [...CHROMIUM_FLAGS, 'mesh.mdpa'], { cwd: cases[1], env });
    expect(again.status).toBe(0);
    await expect(workbench.viewport).toHaveAttribute('data-drawn', second);

    const alone = path.join(tempFolder(), 'alone.mdpa');
    copyFileSync(first, alone);
    await app.evaluate(
      (electron, file) => electron.app.emit('open-file', { preventDefault() {} }, file),
      alone,
    );
    const dialog = workbench.page.getByRole('dialog', { name: 'Import alone.mdpa' });
    await expect(dialog).toContainText('105 nodes');
    await quit();
  });

  for (const [kind, wrap] of [
    ['unpacked', (executable: string) => executable],
    ['run like an AppImage', imitateAppImage],
  ] as const) {
    test(`${kind}, its study and its command for agents outlast the app`, async () => {
      const executable = wrap(unpacked);
      const { agent, quit } = await openApp(executable);
      const server = await offeredServer(agent);
      const appProgram = programOf((await agent.call('workbench_info')).pid);
      const { case_dir, tally, gate } = await buildTalliedCantilever(agent);
      writeFileSync(gate, '');
      const request = sweep(case_dir, [moduli([1e11, 2e11, 4e11])]);
      const { study_id, coordinator_pid } = await agent.call('study_start', request);
      await eventually(() => tallied(tally).length === 1);
      await quit();
      if (kind !== 'unpacked') await eventually(() => !existsSync(appProgram));

      expect(existsSync(programOf(coordinator_pid))).toBe(true);
      const reopened = await openApp(executable);
      expect((await reopened.agent.call('study_status', { study_id })).state).toBe('running');
      await reopened.quit();
      rmSync(gate);
      await eventually(() => !isRunning(coordinator_pid), 120);
      expect(tallied(tally)).toHaveLength(3);

      const later = await connectConfiguredAgent(server);
      const study = await later.call('study_results', { study_id });
      expect(tips(study)[2] / tips(study)[0]).toBeCloseTo(0.25, 9);
      const { pid } = await later.call('workbench_info');
      await later.close();
      // The service that the proxy started keeps the one set of files that is left.
      if (kind !== 'unpacked') {
        const images = path.dirname(server.command);
        const mounts = () => readdirSync(images).filter((name) => name.includes('.mount-'));
        await eventually(() => mounts().length === 1);
      }
      expect(existsSync(programOf(pid))).toBe(true);
    });
  }
});
