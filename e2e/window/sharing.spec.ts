import { readFileSync } from 'node:fs';
import path from 'node:path';
import { AGENT_NAME, expect, test } from './fixture';
import { buildRamp, pixelOf, RAMP_TIP, tipPixel } from './live';

test('an agent shows, pins and sees, but never takes the view by force', async ({
  workbench,
  agent,
}) => {
  const { page } = workbench;
  const case_dir = await buildRamp(agent);
  const { job_id } = await agent.call('run_simulation', {
    case_dir,
    isolate: true,
    wait_seconds: 60,
  });
  const request = {
    job_id,
    step: 4,
    field: 'DISPLACEMENT',
    component: 'Y',
    select: { node_id: 105 },
  };
  const shown = await agent.call('view_set', request);
  expect(shown).toMatchObject({
    outcome: 'shown',
    job_id,
    time: 0.5,
    component: 'Y',
    selection: { id: 105 },
  });
  expect(shown.range[0]).toBeCloseTo(RAMP_TIP.deflection / 2, 6);
  await expect(workbench.probe).toContainText('Node 105');
  expect((await agent.refusal('view_set', { field: 'STRESS' })).message).toContain('DISPLACEMENT');
  await agent.refusal('view_set', { select: { node_id: 9999 } });
  await expect(workbench.probe).toContainText('Node 105');
  const part = await agent.call('view_set', { select: { model_part: 'left' } });
  expect(part.selection).toMatchObject({ kind: 'part', model_part: 'Structure.left' });

  const { session_id } = await agent.call('session_start', { case_dir, isolate: true });
  await agent.call('session_advance', { session_id, steps: 8 });
  await workbench.expectLiveFrame(await agent.call('session_status', { session_id }));
  const bare = await agent.reply('view_screenshot');
  await agent.call('view_annotate', { label: '<b>Tip</b>', node_id: 105 });
  const pins = page.getByRole('list', { name: 'Pins' }).getByRole('listitem');
  await expect(pins).toHaveText([`${AGENT_NAME}<b>Tip</b>`]);
  const [tip, dot] = [await tipPixel(workbench, agent), await pins.boundingBox()];
  expect(Math.hypot((dot?.x ?? 0) - tip.x, (dot?.y ?? 0) - tip.y)).toBeLessThan(1);
  const [before, after] = [bare, await agent.reply('view_screenshot')].map(({ content }) =>
    Buffer.from(content.find((item) => item.type === 'image').data, 'base64'),
  );
  expect(after.readUInt32BE(16)).toBe(
    Math.floor((await workbench.viewport.boundingBox())?.width ?? 0),
  );
  expect(after.length).toBeGreaterThan(before.length);
  await workbench.enter('Node id', 1);
  await workbench.enter('Pin a note here', 'Why here?');
  await workbench.button('Remove the pin <b>Tip</b>').click();
  await expect(pins).toHaveText(['YouWhy here?']);
  expect((await agent.call('view_get')).annotations).toMatchObject([{ node_id: 1 }]);

  const viewUp = async () => (await agent.call('view_get')).camera.view_up;
  const start = await pixelOf(workbench, agent, [2.5, 0]);
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(start.x + 40, start.y);
  expect((await agent.call('view_set', { camera: 'yz' })).outcome).toBe('deferred');
  expect((await viewUp())[1]).toBeCloseTo(1);
  await page.mouse.up();
  await expect.poll(viewUp).toEqual([0, 0, 1]);

  await workbench.button('Follow the agent').click();
  expect(await agent.call('view_set', { camera: 'xy' })).toMatchObject({
    outcome: 'offered',
    follow_agent: false,
  });
  expect(await viewUp()).toEqual([0, 0, 1]);
  await workbench.button('Show').click();
  await expect.poll(viewUp).toEqual([0, 1, 0]);
  await agent.call('run_simulation', { case_dir, isolate: true });
  await agent.call('case_open', { case_dir: await buildRamp(agent) });
  await expect(workbench.region('Notifications')).toContainText(/started a run.*opened/);
  await expect.poll(() => agent.call('view_get')).toMatchObject({ case_dir, session_id });
});

test("an agent's edits can be undone, approved, rejected and forbidden", async ({
  workbench,
  agent,
}) => {
  const { page } = workbench;
  const folder = await buildRamp(agent);
  const file = path.join(folder, 'Materials.json');
  const onDisk = () => readFileSync(file, 'utf8');
  const setMode = (name: string) => page.getByRole('radio', { name }).click();
  async function setDensity(density: number) {
    const { text, revision } = await agent.call('file_read', { path: file });
    const changed = text.replace(/("DENSITY": )[\d.]+/, `$1${density}`);
    return agent.reply('file_write', { path: file, text: changed, revision });
  }
  await workbench.openCase(folder);
  await workbench.showFeed();

  await setDensity(2700);
  const edit = workbench.feedEntry('Edit a file');
  await edit.getByRole('button', { name: 'Materials.json' }).click();
  await expect(edit.locator('[data-kind=removed]')).toContainText('7850');
  await expect(edit.locator('[data-kind=added]')).toContainText('2700');
  await edit.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(onDisk).toContain('7850');
  await page.reload();
  await edit.getByRole('button', { name: 'Redo' }).click();
  await expect.poll(onDisk).toContain('2700');

  await setMode('Ask first');
  const proposal = workbench.region('Proposal');
  await expect(page.getByRole('radio', { name: 'Ask first' })).toBeChecked();
  const rejected = setDensity(1000);
  await expect(proposal.locator('[data-kind=added]')).toContainText('1000');
  await proposal.getByRole('textbox', { name: 'Reason' }).fill('That is water');
  await workbench.button('Reject').click();
  expect(JSON.stringify(await rejected)).toContain('That is water');
  const approved = setDensity(4500);
  await expect(proposal).toContainText('4500');
  expect(onDisk()).toContain('2700');
  await workbench.button('Approve').click();
  expect((await approved).isError).toBeFalsy();
  expect(onDisk()).toContain('4500');

  await setMode('Read-only');
  await expect(page.getByRole('radio', { name: 'Read-only' })).toBeChecked();
  expect((await setDensity(1)).isError).toBe(true);
  await expect(workbench.feed.getByRole('listitem').first()).toContainText('Not done');
  expect(onDisk()).toContain('4500');

  await setMode('Can edit');
  await workbench.showTab('Materials.json');
  await workbench.replaceInEditor('4500', '1111');
  await setDensity(2222);
  await expect(workbench.editor).toContainText('changed on disk while you were editing');
  await expect(workbench.editorText).toContainText('1111');
});
