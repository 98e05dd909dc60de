import { once } from 'node:events';
import { mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { createParser } from 'eventsource-parser';
import { describe, expect, test } from 'vitest';
import { callAsEngineer, runToEnd, useService } from '../support/fixtures';
import { buildCantilever, editJson } from '../support/reference-cases';
import { connectAgent, connectStdioAgent, eventually, tempFolder } from '../support/service';

const workbench = useService();

async function send(route, { method = 'POST', body = '{}', headers = {} } = {}) {
  const { url, token } = workbench.service;
  const all = { Authorization: `Bearer ${token}`, ...headers };
  const [response] = await once(
    request(url + route, { method, headers: all }).end(body),
    'response',
  );
  return response;
}

const asEngineer = (tool, args) => callAsEngineer(workbench.service, tool, args);

async function listen(headers) {
  const response = await send('/events', { method: 'GET', body: '', headers });
  const messages = [];
  const parser = createParser({ onEvent: (message) => messages.push(message) });
  response.setEncoding('utf8').on('data', (chunk) => parser.feed(chunk));
  return { messages, drop: () => response.destroy() };
}

describe('access', () => {
  test.each(['/api/workbench_info', '/mcp', '/events'])('%s needs the token', async (route) => {
    for (const Authorization of ['', 'Bearer wrong']) {
      const response = await send(route, { headers: { Authorization } });
      expect(await json(response)).toMatchObject({ ok: false, status: 401 });
      expect(response.statusCode).toBe(401);
    }
  });

  test.each([
    [{ Host: 'rebound.example:8620' }, 403],
    [{ Host: '127.0.0.1.rebound.example' }, 403],
    [{ Origin: 'http://pages.example' }, 403],
    [{ Origin: 'null' }, 403],
    [{ Origin: 'http://127.0.0.1:1' }, 403],
    [{ Host: 'localhost:9999', Origin: 'http://localhost:9999' }, 200],
  ])('headers %j get %i', async (headers, status) => {
    const response = await send('/api/workbench_info', { headers });
    response.resume();
    expect(response.statusCode).toBe(status);
  });

  test.each([
    '/',
    '/index.html',
    '/docs/',
    '/llms.txt',
    '/favicon.ico',
    '/events',
    '/mcp',
    '/api/job_list',
    '/none',
  ])('%s answers no foreign Host or Origin, by any method', async (route) => {
    for (const method of ['GET', 'HEAD', 'POST', 'PUT', 'DELETE', 'OPTIONS']) {
      for (const headers of [{ Host: 'rebound.example' }, { Origin: 'http://pages.example' }]) {
        const response = (await send(route, { method, body: '', headers })).resume();
        expect(response.statusCode, method).toBe(403);
        expect(response.headers).not.toHaveProperty('access-control-allow-origin');
      }
    }
  });

  test('no tool answers without the token, however its route is spelt', async () => {
    const everything = await connectAgent(workbench.service.home, 'Curious', '?toolsets=all');
    const { tools } = await everything.client.listTools();
    await everything.close();
    const spellings = ['/%61pi/job_list', '/api/job_list/', '/docs/../api/job_list', '/%6dcp'];
    for (const route of [...tools.map(({ name }) => `/api/${name}`), ...spellings]) {
      const response = (await send(route, { headers: { Authorization: '' } })).resume();
      expect(response.statusCode, route).toBe(401);
    }
  });

  test('credentials are private, and no tool reads them', async () => {
    for (const name of ['service.json', 'credentials.json']) {
      const file = path.join(workbench.service.home, name);
      expect(statSync(file).mode & 0o777).toBe(0o600);
      expect((await workbench.agent.refusal('file_read', { path: file })).status).toBe(403);
    }
  });

  test.each([
    ['{', 400],
    ['[]', 422],
    [`{"query": ${'['.repeat(5000)}${']'.repeat(5000)}}`, 422],
  ])('a bad body is refused (%#)', async (body, status) => {
    expect(await json(await send('/api/search_tools', { body }))).toMatchObject({
      ok: false,
      status,
    });
  });

  test('a body over the limit is refused before it is read', async () => {
    const headers = { 'Content-Length': 1e9 };
    const response = await send('/api/search_tools', { headers });
    expect((await json(response)).error.type).toBe('TooLarge');
    response.destroy();
  });
});

describe('replies', () => {
  test('the core list is short, and search_tools and call_tool reach the rest', async () => {
    const { agent, service } = workbench;
    const names = async ({ client }) => (await client.listTools()).tools.map(({ name }) => name);
    const everything = await connectAgent(service.home, 'Curious', '?toolsets=all');
    const [core, all] = [await names(agent), await names(everything)];
    await everything.close();
    expect(core.length).toBeLessThanOrEqual(40);
    expect(core).not.toContain('list_examples');
    expect(all).toEqual(expect.arrayContaining([...core, 'list_examples']));

    const { tools } = await agent.call('search_tools', { query: 'examples ready to run' });
    expect(tools[0]).toMatchObject({ name: 'list_examples', inputSchema: { type: 'object' } });
    const direct = await agent.call('list_examples');
    expect(await agent.call('call_tool', { name: 'list_examples' })).toEqual(direct);
    expect(await json(await send('/api/list_examples'))).toEqual(direct);
  });

  test('a result comes as structured content and as text, a failure too', async () => {
    for (const args of [{}, { nonsense: 1 }]) {
      const { content, structuredContent } = await workbench.agent.reply('job_list', args);
      expect(JSON.parse(content[0].text)).toEqual(structuredContent);
    }
  });

  test.each([
    ['job_list', { stat: 'running' }, 422, /Did you mean state\? Valid arguments: state, case_dir/],
    ['job_list', { state: 'done' }, 422, /"queued"\|"running"/],
    ['job_status', {}, 422, /job_status\(job_id, wait_seconds\?\)/],
    ['job_status', { job_id: '../x' }, 404, /job_list/],
    ['job_lists', {}, 404, /Did you mean job_list\?/],
    ['call_tool', { name: 'job_list', arguments: { stat: 1 } }, 422, /Did you mean state/],
    ['mdpa_inspect', { path: 'mesh.mdpa' }, 422, /absolute/],
    ['mdpa_inspect', { path: '/no/such.mdpa' }, 404, /does not exist/],
  ])('%s(%j) fails with a hint', async (tool, args, status, expected) => {
    const failure = await workbench.agent.refusal(tool, args);
    expect(failure.status).toBe(status);
    expect(`${failure.message} ${failure.hint}`).toMatch(expected);
  });

  test('long numeric arrays are summarised unless asked for, and ids never', async () => {
    const { agent } = workbench;
    const mesh = { path: path.join(await buildCantilever(agent), 'mesh.mdpa') };
    const brief = await agent.call('mesh_surface', mesh);
    expect(brief.positions).toMatchObject({ _array: true, shape: [315], min: -0.5, max: 0.5 });
    expect(brief.node_ids).toHaveLength(105);
    const whole = await agent.call('call_tool', {
      name: 'mesh_surface',
      arguments: { ...mesh, full_arrays: true },
    });
    expect(whole.positions).toHaveLength(315);
  });

  test('null stands for an argument left out', async () => {
    expect(
      (await workbench.agent.call('job_list', { state: null, limit: null })).jobs,
    ).toBeDefined();
  });
});

describe('sharing', () => {
  const load = {
    kind: 'line_load',
    model_part: 'Structure.top',
    modulus: 1,
    direction: [0, -1, 0],
  };

  test('a write is refused until the caller has seen what changed under it', async () => {
    const { agent } = workbench;
    const case_dir = await buildCantilever(agent);
    const parameters_file = path.join(case_dir, 'ProjectParameters.json');
    const { text, revision } = await asEngineer('file_read', { path: parameters_file });
    await asEngineer('file_write', { path: parameters_file, text: `// mine\n${text}`, revision });

    const stale = await agent.refusal('add_boundary_condition', { parameters_file, ...load });
    expect(stale).toMatchObject({ status: 409, type: 'StaleRevision' });
    await agent.call('case_describe', { case_dir });
    await agent.call('add_boundary_condition', { parameters_file, ...load });

    expect(readFileSync(parameters_file, 'utf8')).toMatch(/^\/\/ mine\n[^]*Structure.top/);
    expect((await asEngineer('file_write', { path: parameters_file, text })).status).toBe(409);
  });

  test('only the whole, present text of a file entitles a caller to replace it', async () => {
    const { agent, service } = workbench;
    const case_dir = await buildCantilever(agent);
    const file = path.join(case_dir, 'Materials.json');
    const [first, twin] = await Promise.all(
      [1, 2].map(() => connectStdioAgent(service.home, 'Same name')),
    );
    const write = { path: file, text: '{}' };
    await first.call('file_read', { path: file, limit: 10 });
    expect((await first.refusal('file_write', write)).type).toBe('AlreadyExists');

    await Promise.all([first, twin].map(({ call }) => call('file_read', { path: file })));
    await twin.call('file_write', { path: file, text: '{"properties": []}' });
    await first.call('case_describe', { case_dir });
    expect((await first.refusal('file_write', write)).type).toBe('StaleRevision');
    await Promise.all([first.close(), twin.close()]);
  });

  test('edits made at once are all kept', async () => {
    const { agent } = workbench;
    const case_dir = await buildCantilever(agent);
    const parameters_file = path.join(case_dir, 'ProjectParameters.json');
    const add = (_, modulus) =>
      agent.call('add_boundary_condition', { parameters_file, ...load, modulus });
    await Promise.all(Array.from({ length: 12 }, add));
    const { processes } = await agent.call('case_describe', { case_dir });
    expect(processes.filter(({ role }) => role === 'load')).toHaveLength(13);
  });

  test('an omitted case is the open one, unless that has changed unseen', async () => {
    const { agent } = workbench;
    const [first, second] = [await buildCantilever(agent), await buildCantilever(agent)];
    expect((await agent.refusal('run_simulation', {})).type).toBe('NoOpenCase');
    await asEngineer('case_open', { case_dir: first });
    expect((await runToEnd(agent, undefined)).case_dir).toBe(first);

    await asEngineer('case_open', { case_dir: second });
    expect((await agent.refusal('add_boundary_condition', load)).type).toBe('OpenCaseChanged');
    await agent.call('case_describe');
    expect((await agent.call('add_boundary_condition', load)).written_to).toContain(second);
    expect((await asEngineer('list_recent_cases', {})).cases[0].case_dir).toBe(second);
  });

  test('events are numbered, name their actor, and resume after a drop', async () => {
    const agent = await connectAgent(workbench.service.home, 'Élodie <b>');
    const before = await listen();
    const [reset] = await eventually(() => before.messages.length > 0 && before.messages);
    expect(reset.event).toBe('reset');
    before.drop();

    const { job_id } = await runToEnd(agent, await buildCantilever(agent));
    const after = await listen({ 'Last-Event-ID': reset.id });
    const events = () => after.messages.map(({ data }) => JSON.parse(data));
    await eventually(() => events().some(({ data }) => data.state === 'succeeded'));
    after.drop();
    await agent.close();

    const first = Number(reset.id.split(':')[1]) + 1;
    expect(events().map(({ sequence }) => sequence)).toEqual(
      events().map((_, index) => first + index),
    );
    expect(events().find(({ type }) => type === 'job.created')).toMatchObject({
      actor: { kind: 'agent', name: 'Élodie <b>' },
      data: { job_id },
    });

    const stranger = await listen({ 'Last-Event-ID': 'earlier:1' });
    expect((await eventually(() => stranger.messages[0])).event).toBe('reset');
    stranger.drop();
  });

  test("an outside editor's change to the open case is announced", async () => {
    const case_dir = await buildCantilever(workbench.agent);
    await asEngineer('case_open', { case_dir });
    const stream = await listen();
    editJson(case_dir, () => {}, 'Materials.json');
    const { data } = await eventually(() =>
      stream.messages.find((message) => /file.changed/.test(message.data)),
    );
    stream.drop();
    expect(JSON.parse(data).data.path).toBe(path.join(case_dir, 'Materials.json'));
  });
});

describe('with --root', () => {
  const parent = tempFolder('roots');
  const [root, outside] = [path.join(parent, 'work'), path.join(parent, 'work-private')];
  for (const folder of [root, outside]) mkdirSync(folder);
  writeFileSync(path.join(outside, 'notes.txt'), 'private');
  symlinkSync(outside, path.join(root, 'link'));
  symlinkSync(path.join(outside, 'new.txt'), path.join(root, 'dangling'));
  const confined = useService({ args: ['--root', root] });

  test.each([
    ['file_read', { path: path.join(outside, 'notes.txt') }],
    ['file_read', { path: `${root}/../work-private/notes.txt` }],
    ['file_read', { path: path.join(root, 'link/notes.txt') }],
    ['file_write', { path: path.join(root, 'dangling'), text: '' }],
    [
      'create_project',
      { directory: path.join(root, 'link/new/case'), template: 'structural_static' },
    ],
    ['case_describe', { case_dir: root, parameters_file: '../work-private/notes.txt' }],
  ])('%s cannot leave it (%#)', async (tool, args) => {
    expect(await confined.agent.refusal(tool, args)).toMatchObject({
      status: 403,
      type: 'PathOutsideRoot',
    });
  });

  test('a case runs inside it, but may not name a path outside', async () => {
    const case_dir = await buildCantilever(confined.agent, { directory: path.join(root, 'beam') });
    expect((await runToEnd(confined.agent, case_dir, { isolate: true })).outcome).toBe('converged');
    editJson(
      case_dir,
      (all) => (all.output_processes.vtk_output[0].Parameters.output_path = '../link/out'),
    );
    expect((await confined.agent.refusal('run_simulation', { case_dir, force: true })).status).toBe(
      403,
    );
  });
});
