import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect, test } from '@playwright/test';
import { buildCantilever, makeEndless } from '../support/reference-cases';
import {
  connectAgent,
  descendants,
  environmentFor,
  isRunning,
  REPOSITORY,
  runCli,
  startService,
  tempFolder,
} from '../support/service';
import { launchWindow } from './launch';

test.describe('the desktop app', () => {
  test.skip(Boolean(process.env.KRATOS_WORKBENCH_TEST_BROWSER), 'A browser hosts no service');

  test('takes over from an idle service, and leaves its job running when it quits', async () => {
    const headless = await startService({ env: { KRATOS_WORKBENCH_TOKEN: 'chosen' } });
    const agent = await connectAgent(headless.home);
    const case_dir = makeEndless(await buildCantilever(agent));
    const { job_id } = await agent.call('run_simulation', { case_dir });

    const { page, close } = await launchWindow(headless.home);
    await headless.exited;
    await expect(page.getByRole('contentinfo')).toContainText(/Kratos \d/);
    // The agent's address and token still hold.
    expect(await agent.call('workbench_info')).toMatchObject({ host: 'desktop', running_jobs: 1 });
    const { pid } = await agent.call('job_status', { job_id });
    await close();

    expect(isRunning(pid)).toBe(true);
    const { stdout } = await runCli(headless.home, [
      'call',
      'job_cancel',
      JSON.stringify({ job_id }),
    ]);
    await runCli(headless.home, ['stop']);
    expect(JSON.parse(stdout).state).toBe('cancelled');
  });

  test('attaches to a service that is busy, and leaves it running', async () => {
    const headless = await startService();
    const agent = await connectAgent(headless.home);
    const case_dir = makeEndless(await buildCantilever(agent));
    const { job_id } = await agent.call('run_simulation', { case_dir });
    const waiting = agent.call('job_status', { job_id, wait_seconds: 100 });

    const { page, close } = await launchWindow(headless.home);
    await expect(page.getByRole('contentinfo')).toContainText(/Kratos \d/);
    await close();

    await agent.call('job_cancel', { job_id });
    expect((await waiting).state).toBe('cancelled');
    expect((await agent.call('workbench_info')).pid).toBe(headless.pid);
    await headless.stop();
  });

  test('attaches to a service that has a live session', async () => {
    const headless = await startService();
    const agent = await connectAgent(headless.home);
    const { session_id } = await agent.call('session_start', {
      case_dir: await buildCantilever(agent),
    });
    const { page, close } = await launchWindow(headless.home);
    await expect(page.getByRole('contentinfo')).toContainText(/Kratos \d/);
    await close();
    expect((await agent.call('session_advance', { session_id })).advanced).toBe(1);
    await headless.stop();
  });

  test('asks before quitting with a live session, and leaves only jobs if it is killed', async () => {
    const home = tempFolder('home');
    const { app } = await launchWindow(home);
    const agent = await connectAgent(home);
    const case_dir = makeEndless(await buildCantilever(agent));
    const session = await agent.call('session_start', { case_dir, isolate: true });
    const { job_id } = await agent.call('run_simulation', { case_dir, wait_seconds: 0.5 });
    const job = await agent.call('job_status', { job_id });

    const question = await app.evaluate(({ BrowserWindow, dialog }) => {
      const stay = 0;
      const asked = new Promise((resolve) => {
        dialog.showMessageBoxSync = (_window, { message }) => (resolve(message), stay);
      });
      BrowserWindow.getAllWindows()[0].close();
      return asked;
    });
    expect(question).toBe('Quitting ends a live session.');
    const { pid } = await agent.call('workbench_info');
    const jobProcesses = [job.pid, ...(await descendants(job.pid))];
    const others = (await descendants(pid)).filter((other) => !jobProcesses.includes(other));
    expect(others).toContain(session.pid);

    process.kill(pid, 'SIGKILL');
    await expect.poll(() => others.filter(isRunning)).toEqual([]);
    const survived = jobProcesses.every(isRunning);
    await runCli(home, ['call', 'job_cancel', JSON.stringify({ job_id })]);
    await runCli(home, ['stop']);
    expect(survived).toBe(true);
  });

  test('shows a service from elsewhere, given the URL that it printed', async () => {
    const remote = await startService();
    const agent = await connectAgent(remote.home);
    await agent.call('case_open', { case_dir: await buildCantilever(agent) });
    const { page, close } = await launchWindow(tempFolder('home'), {
      KRATOS_WORKBENCH_URL: remote.guiUrl,
    });
    await expect(page.getByTestId('viewport')).toHaveAttribute('data-drawn', /mesh\.mdpa$/);
    await close();
    await remote.stop();
  });
});

test('with no display, npm start says so and serves the window', async () => {
  test.skip(process.platform !== 'linux', 'Other systems always have a display');
  const env = environmentFor(tempFolder('home'), { DISPLAY: '', WAYLAND_DISPLAY: '' });
  const child = spawn(process.execPath, ['build/start.js', '--port', '0'], {
    cwd: REPOSITORY,
    env,
  });
  let printed = '';
  for await (const line of createInterface({ input: child.stdout })) {
    printed += `${line}\n`;
    if (line.includes('#token=')) break;
  }
  const page = await (await fetch(/http\S+/.exec(printed)[0])).text();
  child.kill();
  await once(child, 'exit');
  expect(printed).toContain('There is no display');
  expect(page).toContain('<title>Kratos Workbench</title>');
});
