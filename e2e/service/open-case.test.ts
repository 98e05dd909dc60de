import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { useService } from '../support/fixtures';
import { buildCantilever } from '../support/reference-cases';
import { connectAgent, startService, tempFolder } from '../support/service';

const workbench = useService();
const call = (tool, args) => workbench.agent.call(tool, args);

test('a folder is listed in pages, with its cases marked and its hidden files left out', async () => {
  const folder = tempFolder();
  mkdirSync(path.join(folder, 'empty'));
  for (const name of ['.hidden', 'notes.txt']) writeFileSync(path.join(folder, name), '');
  const directory = path.join(folder, 'beam');
  await call('create_project', { directory, template: 'structural_static' });

  expect(await call('list_directory', { path: folder, limit: 2 })).toMatchObject({
    count: 3,
    next_offset: 2,
    parent: path.dirname(folder),
    entries: [
      { path: directory, kind: 'folder', is_case: true },
      { name: 'empty', kind: 'folder', is_case: false },
    ],
  });
  const rest = await call('list_directory', { path: folder, offset: 2 });
  expect(rest.entries).toMatchObject([{ name: 'notes.txt', kind: 'file' }]);
});

test('a closed case is no longer meant, and its markers come back with it', async () => {
  const case_dir = await buildCantilever(workbench.agent);
  await call('case_open', { case_dir });
  await call('view_annotate', { label: 'Tip', point: [1, 0, 0] });

  await call('case_close');
  expect((await call('view_get')).case_dir).toBeNull();
  expect((await workbench.agent.refusal('validate_case')).hint).toContain('case_open');
  expect((await call('list_annotations')).annotations).toEqual([]);

  await call('case_open', { case_dir });
  expect((await call('list_annotations')).annotations).toMatchObject([{ label: 'Tip' }]);
});

test('an agent can stop the service', async () => {
  const service = await startService();
  const agent = await connectAgent(service.home);
  expect(await agent.call('workbench_stop')).toEqual({ stopping: true });
  expect(await service.exited).toEqual([0, null]);
  await agent.close();
});
