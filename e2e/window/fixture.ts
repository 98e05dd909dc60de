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
  /** Patterns of console errors that a test provokes on purpose. */
  expectedErrors: RegExp[];
  workbench: WorkbenchWindow;
}

/** Jobs outlive the app, so a failed test would leave its solver running. */
async function cancelJobs(home: string) {
  const agent = await connectAgent(home, 'Clean-up');
  const { jobs } = await agent.call('job_list', { state: 'running' });
  for (const { job_id } of jobs) await agent.call('job_cancel', { job_id });
  await agent.close();
}

export const test = base.extend<Fixtures>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads dependencies from the pattern
  home: ({}, provide) => provide(tempFolder('home')),
  agent: async ({ home, workbench: _started }, provide) => {
    const agent = await connectAgent(home, AGENT_NAME);
    await provide(agent);
    await agent.close();
  },
  // oxlint-disable-next-line no-empty-pattern -- as above
  expectedErrors: ({}, provide) => provide([REFUSED_REQUEST]),
  workbench: async ({ home, expectedErrors }, provide, testInfo) => {
    const { page, close } = await launchWindow(home);
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    try {
      await page.setViewportSize({ width: 1280, height: 720 });
      await expect(page.getByRole('contentinfo')).toContainText(/Kratos \d/);
      await provide(new WorkbenchWindow(page));
      if (testInfo.status !== testInfo.expectedStatus) {
        await page.screenshot({ path: testInfo.outputPath('window.png') });
      }
    } finally {
      // Otherwise a test that ends on unsaved typing would wait at a native dialog.
      await page.evaluate('window.onbeforeunload = null');
      await cancelJobs(home).finally(close);
    }
    expect(errors.filter((error) => !expectedErrors.some((known) => known.test(error)))).toEqual(
      [],
    );
  },
});

export { expect };
