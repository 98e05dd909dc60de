import { appendFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { buildCantilever } from '../support/reference-cases';
import { connectAgent, copyCase, tempFolder } from '../support/service';
import { expect, test } from './fixture';

const markup = (word: string) => `<img/src=x/class=planted><b>${word}</b>`;

test('part names, log lines and agent names stay text', async ({ workbench, home }) => {
  const { page } = workbench;
  const agent = await connectAgent(home, markup('agent'));
  const directory = path.join(tempFolder(), '<img class=planted>');
  const case_dir = await buildCantilever(agent, { directory });
  const part = `Begin SubModelPart ${markup('part')}\nBegin SubModelPartNodes\n1\nEnd SubModelPartNodes\nEnd SubModelPart\n`;
  appendFileSync(path.join(case_dir, 'mesh.mdpa'), part);
  await workbench.openCase(case_dir);
  await expect(
    page
      .getByRole('row')
      .filter({ hasText: markup('part') })
      .first(),
  ).toBeAttached();

  writeFileSync(path.join(case_dir, 'say.py'), `print("${markup('log')}")\n`);
  await agent.call('run_simulation', { case_dir, script: 'say.py', wait_seconds: 60, force: true });
  await expect(page.getByRole('log')).toContainText(markup('log'));
  await workbench.showFeed();
  await expect(workbench.feed).toContainText(markup('agent'));
  await expect(page.locator('.planted, img[src^="x"]')).toHaveCount(0);
  await agent.close();
});

test('opening and closing 50 cases ends with flat memory @slow', async ({ workbench, agent }) => {
  test.setTimeout(600_000);
  const { page } = workbench;
  // Large enough that keeping each case's mesh would show.
  const original = await buildCantilever(agent, { divisions: [200, 40] });
  const devTools = await page.context().newCDPSession(page);

  async function useAfter(cases: number) {
    for (let count = 0; count < cases; count++) {
      await workbench.openCase(copyCase(original));
      await workbench.command('Close the case');
      await expect(workbench.region('Examples')).toBeVisible();
    }
    await devTools.send('HeapProfiler.collectGarbage');
    await devTools.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await devTools.send('Runtime.getHeapUsage');
    return {
      bytes: usedSize + backingStorageSize,
      ...(await devTools.send('Memory.getDOMCounters')),
    };
  }

  const warm = await useAfter(15);
  const end = await useAfter(35);
  expect(end.bytes - warm.bytes).toBeLessThan(5e6);
  expect(end.nodes - warm.nodes).toBeLessThan(200);
  expect(end.jsEventListeners - warm.jsEventListeners).toBeLessThan(30);
});
