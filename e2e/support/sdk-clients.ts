import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import * as v2 from '@modelcontextprotocol/client';
import { StdioClientTransport as StdioV2 } from '@modelcontextprotocol/client/stdio';
import { Client as ClientV1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as StdioV1 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as HttpV1 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { kratosPython } from './service';

const IDENTITY = { name: 'SDK client', version: '1.0.0' };
const PYTHON_CLIENT = path.join(import.meta.dirname, 'python-client.py');

function transportTo(server, Http, Stdio) {
  if (!server.url) return new Stdio(server);
  return new Http(new URL(server.url), { requestInit: { headers: server.headers } });
}

async function converse(client, transport, requests, callTool) {
  await client.connect(transport);
  const replies = { instructions: client.getInstructions() };
  for (const [key, [method, params]] of Object.entries(requests)) {
    const progress = [];
    const onprogress = (note) => progress.push(note);
    const sent = method === 'callTool' ? callTool(params, { onprogress }) : client[method](params);
    replies[key] = await sent.then(
      (result) => ({ ...result, progress }),
      (error) => ({ thrown: error.message }),
    );
  }
  await client.close();
  return replies;
}

function withV1(server, requests) {
  const client = new ClientV1(IDENTITY);
  const callTool = (params, options) => client.callTool(params, undefined, options);
  return converse(client, transportTo(server, HttpV1, StdioV1), requests, callTool);
}

function withV2(server, requests) {
  // It first asks for a protocol newer than ours, and must be told to fall back.
  const client = new v2.Client(IDENTITY, { versionNegotiation: { mode: 'auto' } });
  const transport = transportTo(server, v2.StreamableHTTPClientTransport, StdioV2);
  return converse(client, transport, requests, client.callTool.bind(client));
}

async function withPython(server, requests) {
  const running = promisify(execFile)(kratosPython(), [PYTHON_CLIENT], { maxBuffer: 1 << 26 });
  running.child.stdin.end(JSON.stringify({ server, requests }));
  return JSON.parse((await running).stdout);
}

/**
 * Each takes a server, `{url, headers}` or `{command, args, env}`, and `{key: [method, params]}`.
 * It sends those in turn, and gives by key the result with its `progress`, or else `{thrown}`.
 */
export const SDK_CLIENTS = { 'TypeScript v1': withV1, 'TypeScript v2': withV2, Python: withPython };
