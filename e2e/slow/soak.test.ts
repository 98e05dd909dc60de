import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { runToEnd, useService } from '../support/fixtures';
import { buildCantilever, CANTILEVER_TIP } from '../support/reference-cases';
import { connectAgent, eventually, readJson, REPOSITORY, tempFolder } from '../support/service';

const CLIENTS = 16;
const CALLS = 10_000;
const MAX_GROWTH_BYTES = 4e6;

const probeFolder = tempFolder('memory');
const probe = JSON.stringify(path.join(REPOSITORY, 'e2e/support/memory-probe.cjs'));
const workbench = useService({
  env: { NODE_OPTIONS: `--expose-gc --require ${probe}`, MEMORY_PROBE_FOLDER: probeFolder },
});

async function bytesInUse() {
  const file = path.join(probeFolder, `${workbench.service.pid}`);
  rmSync(file, { force: true });
  process.kill(workbench.service.pid, 'SIGUSR2');
  await eventually(() => existsSync(file));
  return Number(readFileSync(file, 'utf8'));
}

test('16 clients make 10,000 mixed calls, lose no edit, and memory ends flat', async () => {
  const { agent, service } = workbench;
  const case_dir = await buildCantilever(agent);
  const { job_id } = await runToEnd(agent, case_dir, { isolate: true });
  const [parameters_file, mesh, notes] = ['ProjectParameters.json', 'mesh.mdpa', 'notes.txt'].map(
    (name) => path.join(case_dir, name),
  );
  writeFileSync(notes, '');
  const nodesBefore = (await agent.call('mdpa_inspect', { path: mesh })).num_nodes;
  const accepted = { settings: {}, lines: [], nodes: 0 };
  let calls = 0;

  function stepsOf(client) {
    const call = (tool, args) => (calls++, client.call(tool, args));
    /** False if another client came first, which is the one refusal that is in order. */
    const edit = async (tool, args) => {
      calls++;
      const { isError, structuredContent } = await client.reply(tool, args);
      if (isError) expect(structuredContent.error.type).toBe('StaleRevision');
      return !isError;
    };
    const writes = [
      async (key) => {
        await call('project_get_setting', { parameters_file, pointer: '/solver_settings' });
        const setting = { parameters_file, pointer: `/problem_data/${key}`, value: key };
        if (await edit('project_set_setting', setting)) accepted.settings[key] = key;
      },
      async (key) => {
        const { text, revision } = await call('file_read', { path: notes });
        if (await edit('file_write', { path: notes, text: `${text}${key}\n`, revision }))
          accepted.lines.push(key);
      },
      async () => {
        await call('mdpa_inspect', { path: mesh });
        if (await edit('mdpa_add_nodes', { path: mesh, coordinates: [[calls, 5, 0]] }))
          accepted.nodes++;
      },
    ];
    const reads = [
      async () => {
        const place = { job_id, variable: 'DISPLACEMENT_Y', point: CANTILEVER_TIP.point };
        expect((await call('results_probe', place)).value).toBeCloseTo(
          CANTILEVER_TIP.deflection,
          7,
        );
      },
      () => call('job_status', { job_id }),
      () => call('job_list', {}),
      () => call('view_get', {}),
      () => call('history_list', {}),
      () => call('list_directory', { path: case_dir }),
      () => call('mdpa_get_nodes', { path: mesh, limit: 5 }),
      () => (calls++, client.refusal('job_status', { job_id: 'none' })),
    ];
    return [...writes, ...reads];
  }

  async function workUntil(total) {
    const work = async (_, index) => {
      const client = await connectAgent(service.home, `Client ${index}`);
      const steps = stepsOf(client);
      const hasWork = () => calls < total;
      for (let turn = index; hasWork(); turn++)
        await steps[turn % steps.length](`k${index}_${calls}`);
      await client.close();
    };
    await Promise.all(Array.from({ length: CLIENTS }, work));
    return bytesInUse();
  }

  // By then the feed and the event log are full, and the code is compiled.
  const warm = await workUntil(0.4 * CALLS);
  const end = await workUntil(CALLS);

  expect(
    Math.min(accepted.nodes, accepted.lines.length, Object.keys(accepted.settings).length),
  ).toBeGreaterThan(CALLS / 1000);
  expect(readJson(parameters_file).problem_data).toMatchObject(accepted.settings);
  expect(readFileSync(notes, 'utf8').trim().split('\n').sort()).toEqual(accepted.lines.sort());
  expect((await agent.call('mdpa_inspect', { path: mesh })).num_nodes).toBe(
    nodesBefore + accepted.nodes,
  );
  expect(end - warm).toBeLessThan(MAX_GROWTH_BYTES);
});
