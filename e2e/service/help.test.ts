import { readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { connectAgent, connectStdioAgent, REPOSITORY } from '../support/service';
import { startService, tempFolder } from '../support/service';

const PROCESS_PAGE = 'kratos/Core/assign_vector_variable_process.md';
const EXAMPLES =
  'cantilever thermal-bar naca-airfoil lid-driven-cavity plasticity-cube multistage-load-steps ' +
  'load-stepping-cantilever channel-flow modal-box dynamic-cantilever potential-flow coupled-sdof ' +
  'coupled-blocks fsi-flexible-flap adaptive-remeshing';
const PROMPTS = {
  setup_structural_analysis: 'description?',
  setup_thermal_analysis: 'description?',
  setup_fluid_analysis: 'description?',
  debug_failed_simulation: 'job_id',
  postprocess_results: 'case_dir',
  interactive_session: 'case_dir goal?',
  build_mesh_from_geometry: 'description output_dir element_type?',
  edit_existing_case: 'case_dir change',
  analyze_case: 'case?',
  gradient_check: 'case? of? wrt?',
};

let service, agent, stdioAgent;
beforeAll(async () => {
  service = await startService();
  agent = await connectAgent(service.home, 'Reader', '?toolsets=all');
  stdioAgent = await connectStdioAgent(service.home);
});
afterAll(async () => {
  await Promise.all([agent.close(), stdioAgent.close()]);
  await service.stop();
});

const onDisk = (name, encoding) => readFileSync(path.join(REPOSITORY, 'docs', name), encoding);
const resource = async (uri, { client } = agent) =>
  (await client.readResource({ uri })).contents[0].text;

describe('search_docs and read_doc', () => {
  test.each([
    ['how do I run on a Slurm cluster?', 'clusters.md'],
    ['mesh convergence study', 'mesh-studies.md'],
    ['adjoint gradients', 'gradients.md'],
    ['checkpiont resume', 'reproducing.md'],
    ['assign_vector_variable_process', PROCESS_PAGE],
    ['AssignVectorVariableProcess', PROCESS_PAGE],
    ['nearest neighbor mapper', 'kratos/MappingApplication/index.md'],
  ])('"%s" finds %s', async (query, page) => {
    const { results, warnings } = await agent.call('search_docs', { query, limit: 3 });
    expect(results.map((result) => result.path)).toContain(page);
    expect(warnings).toEqual([]);
  });

  test('a result leads to its section, by offset or by anchor', async () => {
    const { results } = await agent.call('search_docs', { query: 'queue', source: 'manual' });
    expect(new Set(results.map(({ source }) => source))).toEqual(new Set(['manual']));
    const { path: page, offset, anchor, section } = results[0];
    const read = await agent.call('read_doc', { path: page, offset });
    expect(read.content.split('\n')[0]).toMatch(new RegExp(`^#+ ${section}$`));
    expect(await agent.call('read_doc', { path: `${page}#${anchor}` })).toEqual(read);
  });

  test('a long page comes in pieces that make up its file', async () => {
    const pieces = [];
    for (let offset = 0; offset !== null;) {
      const piece = await agent.call('read_doc', { path: 'tools.md', offset });
      pieces.push(piece.content);
      offset = piece.next_offset;
    }
    expect(pieces.length).toBeGreaterThan(3);
    expect(pieces.join('')).toBe(onDisk('tools.md', 'utf8'));
  });

  test("Kratos' pages hold its docstrings, defaults and base classes", async () => {
    const { content } = await agent.call('read_doc', { path: PROCESS_PAGE });
    expect(content).toMatch(/## AssignVectorVariableProcess[^]*```text[^]*"constrained"/);
    const solver = 'kratos/StructuralMechanicsApplication/structural_mechanics_static_solver';
    expect((await agent.call('read_doc', { path: solver })).content).toContain(
      'Extends [MechanicalSolver](structural_mechanics_solver.md).',
    );
  });

  test('llms.txt lists pages that exist', async () => {
    const { content } = await agent.call('read_doc', { path: 'llms.txt' });
    const pages = [...content.matchAll(/\]\((.+?)\)/g)].map(([, page]) => page);
    expect(pages).toEqual(expect.arrayContaining(['agents.md', 'cad.md', 'kratos/index.md']));
    for (const page of pages) await agent.call('read_doc', { path: page });
  });

  test('what is not there is refused with the way on', async () => {
    const refusal = (input) => agent.refusal('read_doc', input);
    expect((await refusal({ path: 'job.md' })).hint).toMatch(/Did you mean jobs\.md/);
    expect((await refusal({ path: '../package.json' })).status).toBe(404);
    expect((await refusal({ path: 'jobs.md#queue' })).hint).toMatch(/the-queue/);
    expect((await refusal({ path: 'jobs.md', offset: 1e6 })).type).toBe('InvalidOffset');
    expect((await agent.call('search_docs', { query: 'zqxjkv ((' })).results).toEqual([]);
  });

  test('the manual answers without Kratos', async () => {
    const python = path.join(tempFolder('none'), 'python');
    const bare = await startService({ env: { KRATOS_WORKBENCH_PYTHON: python } });
    try {
      const reader = await connectAgent(bare.home);
      const { results, warnings } = await reader.call('search_docs', {
        query: 'installing Kratos',
      });
      expect(results.map((result) => result.path)).toContain('kratos.md');
      expect(warnings.join()).toMatch(/left out/);
      await reader.close();
    } finally {
      await bare.stop();
    }
  });
});

test('the kratos_docs tools answer from the same pages', async () => {
  const structure = await agent.call('kratos_docs_structure');
  expect(Object.keys(structure)).toEqual(['repo', 'content', 'truncated', 'source']);
  expect(structure).toMatchObject({ repo: 'KratosMultiphysics/Kratos', truncated: false });
  expect(structure.content).toContain('(kratos/FluidDynamicsApplication/index.md)');
  const read = await agent.call('kratos_docs_read');
  expect(read.truncated).toBe(true);
  expect(read.content).toMatch(/^# The installed Kratos[^]*\n# Core/);
  expect(read.content.length).toBeLessThanOrEqual(20_000);
  const question = 'What are the settings of assign_vector_variable_process?';
  expect((await agent.call('kratos_docs_ask', { question })).content).toContain('"constrained"');
  expect((await agent.refusal('kratos_docs_read', { repo: 'other/code' })).status).toBe(404);
});

test('the service has the pages as HTML and Markdown', async () => {
  const get = (route, headers) => fetch(`${service.url}${route}`, { headers });
  expect(await (await get('/docs/jobs.md')).text()).toBe(onDisk('jobs.md', 'utf8'));
  const page = await get('/docs/jobs.html');
  expect(page.headers.get('Content-Type')).toMatch(/^text\/html/);
  expect(page.headers.get('Content-Security-Policy')).toMatch(/default-src 'self'/);
  expect(await page.text()).toContain('<h2 id="the-queue">');
  expect(await (await get('/docs')).text()).toContain('href="/docs/agents.html"');
  expect(await (await get('/llms.txt')).text()).toMatch(/^# Kratos Workbench\n\n> /);
  const picture = Buffer.from(await (await get('/docs/images/workbench.png')).arrayBuffer());
  expect(picture.equals(onDisk('images/workbench.png'))).toBe(true);
  expect((await get('/docs/nothing.html')).status).toBe(404);

  expect((await get('/docs/jobs.md', { Origin: 'http://elsewhere.example' })).status).toBe(403);
  expect((await get(`/docs/${PROCESS_PAGE}`)).status).toBe(401);
  const withToken = await get(`/docs/${PROCESS_PAGE}`, {
    Authorization: `Bearer ${service.token}`,
  });
  expect(await withToken.text()).toContain('AssignVectorVariableProcess');
});

describe.each(['HTTP', 'stdio'])('over %s', (transport) => {
  const reader = () => (transport === 'HTTP' ? agent : stdioAgent);

  test('every resource can be read', async () => {
    const uris = (await reader().client.listResources()).resources.map(({ uri }) => uri);
    const guides = ['mdpa-format', 'mesh-editing', 'project-parameters', 'materials'];
    expect(uris.toSorted()).toEqual(
      [
        ...guides.map((name) => `kratos://docs/${name}`),
        ...EXAMPLES.split(' ').map((name) => `kratos://examples/${name}`),
        'kratos://presets',
        'kratos://schema/case',
      ].sort(),
    );
    const read = (name) => resource(`kratos://${name}`, reader());
    for (const uri of uris) expect(await resource(uri, reader()), uri).toMatch(/^(# |\{)[^]{300}/);
    expect(JSON.parse(await read('presets'))).toEqual(await agent.call('list_presets'));
    expect(JSON.parse(await read('schema/case')).properties).toHaveProperty('solver_settings');

    const { resourceTemplates } = await reader().client.listResourceTemplates();
    expect(resourceTemplates.map(({ uriTemplate }) => uriTemplate)).toEqual([
      'kratos://templates/{name}',
      'kratos://jobs/{job_id}/log',
    ]);
    const { files } = JSON.parse(await read('templates/structural_modal'));
    expect(files['ProjectParameters.json'].solver_settings.solver_type).toMatch(/eigen/);
    await expect(read('templates/structural_modl')).rejects.toThrow(/mean structural_modal/);
    await expect(read('jobs/none/log')).rejects.toMatchObject({ code: -32002 });
    await expect(read('preset')).rejects.toThrow(/mean kratos:\/\/presets/);
  });

  test('prompts take their arguments, and they and the instructions name only real tools', async () => {
    const { client } = reader();
    const { prompts } = await client.listPrompts();
    const signature = (prompt) =>
      prompt.arguments.map(({ name, required }) => (required ? name : `${name}?`)).join(' ');
    expect(Object.fromEntries(prompts.map((each) => [each.name, signature(each)]))).toEqual(
      PROMPTS,
    );

    const texts = [client.getInstructions()];
    for (const { name, arguments: declared } of prompts) {
      const given = Object.fromEntries(declared.map((each, index) => [each.name, `<${index}>`]));
      const { text } = (await client.getPrompt({ name, arguments: given })).messages[0].content;
      for (const value of Object.values(given)) expect(text).toContain(value);
      texts.push(text);
    }
    const { tools } = await agent.client.listTools();
    const known = tools.flatMap((tool) => [tool.name, ...Object.keys(tool.inputSchema.properties)]);
    const named = new Set(texts.join(' ').match(/\b[a-z]+(_[a-z]+)+\b/g));
    expect(named.size).toBeGreaterThan(40);
    expect([...named].filter((name) => !known.includes(name))).toEqual([]);

    const blank = { name: 'debug_failed_simulation', arguments: { job_id: ' ' } };
    await expect(client.getPrompt(blank)).rejects.toThrow(/needs job_id/);
  });
});

test('an example runs as it is written, and its log is a resource', async () => {
  const [, written] = /```json\n([^]*?)```/.exec(await resource('kratos://examples/coupled-sdof'));
  const case_dir = tempFolder('oscillators');
  await agent.call('create_cosim_project', { directory: case_dir, ...JSON.parse(written) });
  const job = await agent.call('run_simulation', { case_dir, wait_seconds: 100 });
  expect(job).toMatchObject({ outcome: 'converged', warnings: [] });
  const { log } = await agent.call('job_logs', { job_id: job.job_id, tail: 200 });
  expect(log).toMatch(/time=0\.5/);
  expect(await resource(`kratos://jobs/${job.job_id}/log`, stdioAgent)).toBe(log);
});
