import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  cpSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';

export const REPOSITORY = path.resolve(import.meta.dirname, '../..');
export const CLI = path.join(REPOSITORY, 'out/main/cli.js');
export const SHARED = path.resolve(REPOSITORY, '../shared');

// A space and an accent in every path, as users have them.
const scratch = mkdtempSync(path.join(tmpdir(), 'kratos é-'));
const removeScratch = () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
process.on('exit', removeScratch);

export function tempFolder(name = 'case') {
  return mkdtempSync(path.join(scratch, `${name}-`));
}

/** A writable copy of a case. */
export function copyCase(source) {
  const folder = path.join(tempFolder('copy'), path.basename(source));
  cpSync(source, folder, { recursive: true });
  for (const name of ['.', ...readdirSync(folder, { recursive: true })]) {
    const file = path.join(folder, name);
    chmodSync(file, statSync(file).mode | 0o200);
  }
  return folder;
}

export function kratosPython() {
  const python = process.env.KRATOS_WORKBENCH_PYTHON;
  if (!python) throw new Error('These tests need real Kratos. Run them with `npm test`.');
  return python;
}

/** Runs a program to its end, whatever its exit status. */
export function run(program, args, options = {}) {
  return new Promise((resolve) => {
    execFile(program, args, { maxBuffer: 1 << 28, ...options }, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}

export function environmentFor(home, extra = {}) {
  const base = { KRATOS_WORKBENCH_HOME: home, KRATOS_WORKBENCH_PYTHON: kratosPython() };
  // Tests run several jobs at once, whatever the machine.
  const cores = { OMP_NUM_THREADS: '1', KRATOS_WORKBENCH_CORES: '8' };
  return { ...process.env, ...cores, ...base, ...extra };
}

export function runCli(home, args, extra = {}) {
  return run(process.execPath, [CLI, ...args], { env: environmentFor(home, extra) });
}

/** Gives the first truthy value of `probe`. */
export async function eventually(probe, seconds = 60) {
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline; await sleep(25)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`Not within ${seconds} s: ${probe}`);
}

export function readJson(...parts) {
  return JSON.parse(readFileSync(path.join(...parts), 'utf8'));
}

/** The address that this home's service has published, once it has. */
function serviceAddress(home) {
  return eventually(() => {
    try {
      return readJson(home, 'service.json');
    } catch {
      return undefined;
    }
  });
}

/** The built service, headless, on a free port. */
export async function startService({ home = tempFolder('home'), args = [], env = {} } = {}) {
  const child = spawn(process.execPath, [CLI, 'serve', '--port', '0', ...args], {
    env: environmentFor(home, env),
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const [printed] = await Promise.race([once(child.stdout, 'data'), exited]);
  const guiUrl = /http\S+/.exec(String(printed))?.[0];
  if (!guiUrl) throw new Error('The service did not start.');
  const { url, token } = readJson(home, 'service.json');
  const stop = async (signal = 'SIGTERM') => {
    child.kill(signal);
    await exited;
  };
  return { home, url, token, guiUrl, pid: child.pid, exited, stop };
}

async function agentOver(transport, name) {
  const client = new Client({ name, version: '1.0.0' });
  await client.connect(transport);
  const reply = (tool, args = {}, options = {}) =>
    client.callTool({ name: tool, arguments: args }, undefined, { timeout: 900_000, ...options });
  return {
    client,
    reply,
    /** The result; throws if the tool fails. */
    async call(tool, args, options) {
      const { isError, structuredContent } = await reply(tool, args, options);
      if (isError) throw new Error(`${tool}: ${JSON.stringify(structuredContent)}`);
      return structuredContent;
    },
    /** The failure's status and error; throws if the tool succeeds. */
    async refusal(tool, args) {
      const { isError, structuredContent } = await reply(tool, args);
      if (!isError) throw new Error(`${tool} succeeded: ${JSON.stringify(structuredContent)}`);
      return { status: structuredContent.status, ...structuredContent.error };
    },
    close: () => client.close(),
  };
}

/** A real MCP client over HTTP. */
export async function connectAgent(home, name = 'Test agent', query = '') {
  const { url, token } = await serviceAddress(home);
  const headers = { Authorization: `Bearer ${token}`, 'X-Agent-Name': encodeURIComponent(name) };
  const endpoint = new URL(`${url}/mcp${query}`);
  return agentOver(new StreamableHTTPClientTransport(endpoint, { requestInit: { headers } }), name);
}

/** A real MCP client over the stdio proxy. */
export function connectStdioAgent(home, name = 'Stdio agent', args = [], env = {}) {
  const command = { command: process.execPath, args: [CLI, 'mcp', ...args] };
  return agentOver(new StdioClientTransport({ ...command, env: environmentFor(home, env) }), name);
}

/** A real MCP client of whatever `server` starts, as a client's configuration gives it. */
export function connectConfiguredAgent(server) {
  return agentOver(new StdioClientTransport(server), 'Configured agent');
}

/** False for a zombie too, which still answers a signal. */
export function isRunning(pid) {
  const { stdout } = spawnSync('ps', ['-o', 'stat=', '-p', `${pid}`], { encoding: 'utf8' });
  return /^\s*[^Z\s]/.test(stdout);
}

export async function descendants(pid) {
  const { stdout } = await run('pgrep', ['-P', `${pid}`]);
  const children = stdout.split('\n').filter(Boolean).map(Number);
  return [...children, ...(await Promise.all(children.map(descendants))).flat()];
}
