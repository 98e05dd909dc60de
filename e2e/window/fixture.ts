import { test as base, expect } from '@playwright/test';
import { connectAgent, tempFolder } from '../support/service';
import { launchWindow } from './launch';
import { WorkbenchWindow } from './workbench-window';

// Chromium logs every refusal by the service. The tests check how the window shows those.
const REFUSED_REQUEST = /^Failed to load resource: .* status of 4\d\d/;

export const AGENT_NAME = 'Claude Code';

interface Fixtures {
  /** A real MCP client of the window's service. */
  agent: Awaited<ReturnType<typeof connectAgent>>;
  home: string;
  /** Added to the app's environment. */
  environment: Record<string, string>;
  /** Patterns of console errors that a test provokes on purpose. */
  expectedErrors: RegExp[];
  workbench: WorkbenchWindow;
}

/** Jobs outlive the app, and live sessions make it ask before it quits. */
async function endSolvers(home: string) {
  const agent = await connectAgent(home, 'Clean-up');
  const { jobs } = await agent.call('job_list', { state: 'running' });
  for (const { job_id } of jobs) await agent.call('job_cancel', { job_id });
  const { sessions } = await agent.call('session_list', {});
  const live = sessions.filter(({ state }) => state === 'ready' || state === 'starting');
  for (const { session_id } of live) await agent.call('session_close', { session_id });
  await agent.close();
}

export const test = base.extend<Fixtures>({
  environment: [{}, { option: true }],
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads dependencies from the pattern
  home: ({}, provide) => provide(tempFolder('home')),
  agent: async ({ home, workbench: _started }, provide) => {
    const agent = await connectAgent(home, AGENT_NAME);
    await provide(agent);
    await agent.close();
  },
  // oxlint-disable-next-line no-empty-pattern -- as above
  expectedErrors: ({}, provide) => provide([REFUSED_REQUEST]),
  workbench: async ({ home, environment, expectedErrors }, provide, testInfo) => {
    const { page, close } = await launchWindow(home, environment);
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    try {
      await page.setViewportSize({ width: 1280, height: 720 });
      await expect(page.getByRole('contentinfo')).toContainText(/Kratos \d/, {
        timeout: testInfo.timeout,
      });
      await provide(new WorkbenchWindow(page));
      if (testInfo.status !== testInfo.expectedStatus) {
        await page.screenshot({ path: testInfo.outputPath('window.png') });
      }
    } finally {
      // Otherwise a test that ends on unsaved typing would wait at a native dialog.
      await page.evaluate('window.onbeforeunload = null');
      await endSolvers(home).finally(close);
    }
    expect(errors.filter((error) => !expectedErrors.some((known) => known.test(error)))).toEqual(
      [],
    );
  },
});

export { expect };
