import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { useService } from '../support/fixtures';
import { connectAgent, readJson, SHARED } from '../support/service';

const E2E = path.dirname(import.meta.dirname);
const PEER_ARGUMENTS = path.join(SHARED, 'reference/peer-tool-arguments.json');
// Of Kratos-MCP-Server 0.10.0, as `npm run bench tools` measures it.
const PEER_LIST_BYTES = 124_388;

// Agents' prompts for design work rely on these names.
const DESIGN_LOOP = {
  workbench_info: [],
  list_presets: [],
  get_case_schema: [],
  validate_case: ['preset', 'overrides', 'case'],
  run_simulation: [
    'preset',
    'overrides',
    'case',
    'wait_seconds',
    'of',
    'wrt',
    'adapt_output',
    'adapt_tolerance',
    'adapt_max_order',
  ],
  job_status: ['job_id', 'wait_seconds'],
  get_job_result: ['job_id'],
  get_job_events: ['job_id', 'since'],
  job_list: ['state'],
  job_cancel: ['job_id'],
  get_job_artifact: ['job_id', 'name'],
  session_start: ['preset', 'overrides', 'case'],
  session_evaluate: ['session_id', 'inputs', 'full_arrays'],
  session_gradients: ['session_id', 'of', 'wrt', 'full_arrays'],
  session_error_estimate: ['session_id', 'of'],
  session_adjoint: ['session_id', 'seeds', 'wrt', 'full_arrays'],
  session_surface: ['session_id', 'full_arrays'],
  session_state: ['session_id'],
  session_status: ['session_id'],
  session_command: ['session_id', 'command'],
  session_list: [],
  session_close: ['session_id'],
  list_meshes: [],
  upload_mesh: ['name', 'content', 'encoding'],
  inspect_mesh: ['name'],
  delete_mesh: ['name'],
  list_pipelines: [],
  run_pipeline: ['pipeline'],
  get_pipeline_run: ['run_id'],
  list_pipeline_runs: [],
  cancel_pipeline_run: ['run_id'],
  get_pipeline_artifact: ['run_id', 'stage'],
  search_docs: ['query'],
  read_doc: ['path', 'offset'],
};

const workbench = useService();
let schemas;
beforeAll(async () => {
  const agent = await connectAgent(workbench.service.home, 'Lister', '?toolsets=all');
  const { tools } = await agent.client.listTools();
  schemas = Object.fromEntries(tools.map(({ name, inputSchema }) => [name, inputSchema]));
  await agent.close();
});

const argumentsOf = (tool) => schemas[tool] && Object.keys(schemas[tool].properties);

test.runIf(existsSync(PEER_ARGUMENTS))("every call that suits the peer's tools suits ours", () => {
  const peerTools = Object.entries(readJson(PEER_ARGUMENTS));
  expect(peerTools).toHaveLength(113);
  for (const [tool, { required, optional }] of peerTools) {
    expect
      .soft(argumentsOf(tool), tool)
      .toEqual(expect.arrayContaining([...required, ...optional]));
    expect.soft(required, tool).toEqual(expect.arrayContaining(schemas[tool]?.required ?? []));
  }
});

test('the tools of the design loop have their arguments', () => {
  for (const [tool, names] of Object.entries(DESIGN_LOOP)) {
    expect.soft(argumentsOf(tool), tool).toEqual(expect.arrayContaining(names));
  }
});

test("the core list has at most a third of the bytes of the peer's", async () => {
  const { tools } = await workbench.agent.client.listTools();
  expect(Buffer.byteLength(JSON.stringify(tools))).toBeLessThanOrEqual(PEER_LIST_BYTES / 3);
});

/** The tools that a test file calls with an `expect` around the call, or soon after it. */
function assertedTools(source: string): string[] {
  // Some files name a family once, and then its tools by the rest of their names.
  const families = [...source.matchAll(/`(\w+_)\$\{tool\}`/g)].map(([, family]) => family);
  if (source.includes('startSession')) families.push('session_');
  const calls = source.matchAll(
    /(expect\w*\(\s*\(?await [\w.]*)?(?:call|reply|[aA]sEngineer)\((?:[\w.]+,)?\s*'(\w+)'/g,
  );
  const asserted = [...calls].filter(({ 1: around, index }) => {
    const [restOfTest] = source.slice(index, index + 900).split(/\n *(?:test|it|describe)\b/);
    return around || restOfTest.includes('expect');
  });
  const tableRows = families.includes('mdpa_') ? source.matchAll(/^ {2}(\[)'(\w+)', \{/gm) : [];
  return [...asserted, ...tableRows].flatMap(([, , name]) => [
    name,
    ...families.map((family) => family + name),
  ]);
}

// A reminder for whoever adds a tool. It reads text, so it cannot tell how good a test is.
test('every tool is called by a test that then asserts', () => {
  const sources = readdirSync(E2E, { recursive: true })
    .filter((file) => /^(service|window).*\.(test|spec)\.ts$/.test(file))
    .map((file) => readFileSync(path.join(E2E, file), 'utf8'));
  const asserted = new Set(sources.flatMap(assertedTools));
  expect(Object.keys(schemas).filter((tool) => !asserted.has(tool))).toEqual([]);
});
