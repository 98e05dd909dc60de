import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { _electron, chromium, type Page } from '@playwright/test';
import { ROOT_FLAGS } from '../build/screen.js';
import { CLI, ROOT } from '../build/setup.js';
import { findService, readCredentials, windowUrl } from '../src-main/api/service-files';
import { isAlive } from '../src-main/platform/processes';
import type { WorkbenchApi } from '../src-main/service';
import { requiredVariable, scratchFolder } from './measure';

const TIMEOUT_MS = 900_000;
// As on a machine without a GPU, where only WebGL goes through SwiftShader.
const SOFTWARE_GL = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-gpu-compositing',
];
const OFFLINE = ['--disable-background-networking'];

function environment(extra: Record<string, string>): Record<string, string> {
  return { ...(process.env as Record<string, string>), ...extra };
}

/** Both servers are driven alike: by the official client, over stdio. */
async function connect(command: string, args: string[], extra: Record<string, string>) {
  const env = environment(extra);
  const transport = new StdioClientTransport({ command, args, env, stderr: 'ignore' });
  const client = new Client({ name: 'Benchmark', version: '1' });
  await client.connect(transport);
  async function call(name: string, input: object): Promise<unknown> {
    const request = { name, arguments: { ...input } };
    const reply = await client.callTool(request, undefined, { timeout: TIMEOUT_MS });
    const result = reply.structuredContent as { error?: unknown } | undefined;
    if (reply.isError || result?.error)
      throw new Error(`${name}: ${JSON.stringify(reply.content)}`);
    return result;
  }
  const listTools = () => client.listTools();
  return { call, listTools, pid: transport.pid ?? 0, close: () => client.close() };
}

export function startPeer() {
  const scripts = path.dirname(requiredVariable('BENCH_PEER_PYTHON'));
  return connect(path.join(scripts, 'kratos-mcp-server'), [], { KRATOS_MCP_HOME: scratchFolder() });
}

export async function startWorkbench(home = scratchFolder()) {
  const proxy = await connect(process.execPath, [CLI, 'mcp'], { KRATOS_WORKBENCH_HOME: home });
  const call = <Name extends keyof WorkbenchApi>(name: Name, input: WorkbenchApi[Name]['input']) =>
    proxy.call(name, input) as Promise<WorkbenchApi[Name]['output']>;
  await call('kratos_check_installation', {});
  const { pid } = await call('workbench_info', {});
  return {
    call,
    listTools: proxy.listTools,
    home,
    /** The service and its compute process. */
    meshPids: () => [pid, Number(execFileSync('pgrep', ['-P', `${pid}`, '-f', 'compute.js']))],
    async close() {
      await call('workbench_stop', {});
      await proxy.close();
      while (isAlive({ pid, started: null })) await sleep(20);
    },
  };
}

export type Workbench = Awaited<ReturnType<typeof startWorkbench>>;

/** The workbench with its window open: the desktop app, or a browser where that cannot run. */
export async function startWithWindow(): Promise<Workbench & { page: Page }> {
  const home = scratchFolder();
  const browserPath = process.env.KRATOS_WORKBENCH_TEST_BROWSER;
  if (!browserPath) {
    const args = [ROOT, ...SOFTWARE_GL, ...OFFLINE, ...ROOT_FLAGS];
    const app = await _electron.launch({ args, env: environment({ KRATOS_WORKBENCH_HOME: home }) });
    const page = await app.firstWindow();
    return { ...(await startWorkbench(home)), page };
  }
  const workbench = await startWorkbench(home);
  const executablePath = browserPath === 'playwright' ? undefined : browserPath;
  const browser = await chromium.launch({ executablePath, args: [...SOFTWARE_GL, ...OFFLINE] });
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const [address, credentials] = await Promise.all([findService(home), readCredentials(home)]);
  await page.goto(windowUrl(address?.url ?? '', credentials?.window ?? ''));
  return { ...workbench, page, close: () => browser.close().then(workbench.close) };
}
