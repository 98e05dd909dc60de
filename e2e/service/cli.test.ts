import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { describe, expect, onTestFinished, test } from 'vitest';
import { probe, runToEnd, useService } from '../support/fixtures';
import {
  buildCantilever,
  CANTILEVER_TIP,
  editJson,
  makeEndless,
  makeUnconverged,
} from '../support/reference-cases';
import {
  CLI,
  connectAgent,
  connectStdioAgent,
  descendants,
  environmentFor,
  eventually,
  isRunning,
  readJson,
  runCli,
  startService,
  tempFolder,
} from '../support/service';

function freshHome() {
  const home = tempFolder('home');
  onTestFinished(() => runCli(home, ['stop']));
  return home;
}

describe('one service for a home', () => {
  test('clients that start together share one, which the stdio proxy finds again', async () => {
    const home = freshHome();
    const calls = await Promise.all([1, 2, 3].map(() => runCli(home, ['call', 'workbench_info'])));
    const pids = new Set(calls.map(({ stdout }) => JSON.parse(stdout).pid));
    expect(pids.size).toBe(1);

    const agent = await connectStdioAgent(home, 'Über agent');
    const job = await runToEnd(agent, await buildCantilever(agent));
    expect(job.actor.name).toBe('Über agent');

    const [pid] = pids;
    process.kill(pid, 'SIGKILL');
    await eventually(() => !isRunning(pid));
    expect(await probe(agent, job, 'DISPLACEMENT_Y', CANTILEVER_TIP.point)).toBeCloseTo(
      -4.272e-4,
      7,
    );
    await agent.close();

    expect((await runCli(home, ['serve'])).stdout).toMatch(/already running: http.*#token=/);
    expect((await runCli(home, ['stop'])).status).toBe(0);
    expect(existsSync(path.join(home, 'service.json'))).toBe(false);
  });

  test('a job outlives a killed service, its end is known, and nothing else is left', async () => {
    const service = await startService({ home: freshHome() });
    const agent = await connectAgent(service.home);
    const case_dir = await buildCantilever(agent);
    const script =
      'import os, sys, time\nwhile not os.path.exists("go"): time.sleep(0.02)\nsys.exit(5)';
    writeFileSync(path.join(case_dir, 'MainKratos.py'), script);
    const { job_id } = await agent.call('run_simulation', { case_dir, script: 'MainKratos.py' });
    const pid = await eventually(async () => (await agent.call('job_status', { job_id })).pid);
    const jobProcesses = [
      pid,
      ...(await eventually(async () => (await descendants(pid))[0] && descendants(pid))),
    ];
    const others = (await descendants(service.pid)).filter(
      (other) => !jobProcesses.includes(other),
    );

    await service.stop('SIGKILL');
    await eventually(() => !others.some(isRunning));
    expect(jobProcesses.every(isRunning)).toBe(true);
    writeFileSync(path.join(case_dir, 'go'), '');
    await eventually(() => !isRunning(pid));

    const { stdout } = await runCli(service.home, [
      'call',
      'job_status',
      JSON.stringify({ job_id }),
    ]);
    expect(JSON.parse(stdout)).toMatchObject({ state: 'failed', returncode: 5 });
  });

  test('the next service follows and cancels a running job', async () => {
    const first = await startService({ home: freshHome() });
    const agent = await connectAgent(first.home);
    const { job_id } = await agent.call('run_simulation', {
      case_dir: makeEndless(await buildCantilever(agent)),
    });
    await first.stop();

    const next = await connectStdioAgent(first.home);
    await eventually(
      async () => (await next.call('job_status', { job_id })).progress.num_steps_seen > 0,
    );
    expect(await next.call('job_cancel', { job_id })).toMatchObject({
      state: 'cancelled',
      returncode: -15,
    });
    expect(readJson(first.home, 'service.json').token).toBe(first.token);
    await next.close();
  });

  test('serving off loopback needs --root', async () => {
    const { status, stderr } = await runCli(tempFolder('home'), ['serve', '--host', '0.0.0.0']);
    expect([status, stderr]).toEqual([1, expect.stringContaining('--root')]);
  });
});

describe('commands', () => {
  const workbench = useService();
  const cli = (...args) => runCli(workbench.service.home, args);
  const breakKey = (folder) =>
    editJson(folder, ({ solver_settings }) => (solver_settings.oops = 1));

  test.each([
    [0, (folder) => folder, /100%[^]*Converged in 1 step/],
    [3, makeUnconverged, /step 1 did not converge/],
    [1, breakKey, /refuses the key "oops"/],
  ])('run exits %i', async (expected, change, message) => {
    const { status, stdout, stderr } = await cli(
      'run',
      change(await buildCantilever(workbench.agent)),
    );
    expect(stderr + stdout).toMatch(message);
    expect(status).toBe(expected);
  });

  test('run cancels its job on Ctrl+C', async () => {
    const case_dir = makeEndless(await buildCantilever(workbench.agent));
    const child = spawn(process.execPath, [CLI, 'run', case_dir], {
      env: environmentFor(workbench.service.home),
    });
    await once(child.stderr, 'data');
    await eventually(
      async () =>
        (await workbench.agent.call('job_list', { case_dir })).jobs[0]?.progress.num_steps_seen,
    );
    child.kill('SIGINT');
    expect(await once(child, 'exit')).toEqual([130, null]);
  });

  test('call prints a failure as JSON, and exits 1', async () => {
    for (const args of ['{"job_id": "none"}', '{oops']) {
      const { status, stdout } = await cli('call', 'job_status', args);
      expect([status, JSON.parse(stdout).ok]).toEqual([1, false]);
    }
  });

  test('the proxy reaches a named service, with its toolsets and progress', async () => {
    const { url, token } = workbench.service;
    const home = tempFolder('home');
    const agent = await connectStdioAgent(home, 'Remote', [
      '--service',
      url,
      '--token',
      token,
      '--toolsets',
      'all',
    ]);
    expect((await agent.client.listTools()).tools.map(({ name }) => name)).toContain(
      'mesh_surface',
    );
    const messages = [];
    const request = { case_dir: makeEndless(await buildCantilever(agent)), wait_seconds: 1.5 };
    const { job_id } = await agent.call('run_simulation', request, {
      onprogress: (note) => messages.push(note),
    });
    await agent.call('job_cancel', { job_id });
    await agent.close();
    expect(messages.length).toBeGreaterThan(1);
    await expect(connectStdioAgent(home, 'Remote', ['--service', url])).rejects.toThrow(/token/);
  });

  test('the proxy can itself speak HTTP, and demands the token', async () => {
    const { home, token, pid } = workbench.service;
    const args = [CLI, 'mcp', '--transport', 'streamable-http', '--port', '0'];
    const proxy = spawn(process.execPath, args, { env: environmentFor(home) });
    onTestFinished(() => proxy.kill());
    const url = new URL(/http\S+/.exec(await once(proxy.stdout, 'data'))[0]);
    expect((await fetch(url, { method: 'POST', body: '{}' })).status).toBe(401);

    const client = new Client({ name: 'Through', version: '1' });
    const requestInit = { headers: { Authorization: `Bearer ${token}` } };
    await client.connect(new StreamableHTTPClientTransport(url, { requestInit }));
    expect((await client.callTool({ name: 'workbench_info' })).structuredContent.pid).toBe(pid);
    await client.close();
  });

  test('the configuration offered to agents works as it stands', async () => {
    const { clients } = await workbench.agent.call('get_agent_setup');
    const { snippets } = clients.find(({ name }) => name === 'Cursor');
    const server = (transport) =>
      JSON.parse(snippets.find((one) => one.transport === transport).text).mcpServers.kratos;
    const { url, headers } = server('http');
    const transports = [
      new StdioClientTransport(server('stdio')),
      new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }),
    ];
    for (const transport of transports) {
      const client = new Client({ name: 'Cursor', version: '1' });
      await client.connect(transport);
      const { pid, agents } = (await client.callTool({ name: 'workbench_info' })).structuredContent;
      await client.close();
      expect([pid, agents.at(-1).name]).toEqual([workbench.service.pid, 'Cursor']);
    }
  });
});
