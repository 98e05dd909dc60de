import { randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { finished } from 'node:stream/promises';
import { createParser } from 'eventsource-parser';
import { AGENT_INSTANCE_HEADER } from '../api/access';
import { post, unreachable, type Endpoint } from '../api/client';
import { fromFailure, toFailure, type Failure } from '../platform/errors';
import { stringAt, valueAt } from '../platform/json';
import { connect, type ServiceChoice } from './connect';

export interface ProxyOptions extends ServiceChoice {
  toolsets?: string[];
}

const PARSE_ERROR = -32700;
const INTERNAL_ERROR = -32603;
const HEADERS = {
  Accept: 'application/json, text/event-stream',
  // Two terminals with the same client must not pass for one agent that has seen both's edits.
  [AGENT_INSTANCE_HEADER]: randomBytes(4).toString('hex'),
};

export function mcpRoute({ toolsets }: ProxyOptions): string {
  return toolsets ? `/mcp?toolsets=${encodeURIComponent(toolsets.join(','))}` : '/mcp';
}

function print(line: string): void {
  process.stdout.write(`${line}\n`);
}

function failureReply(message: unknown, id: unknown, failure: Failure) {
  if (stringAt(message, 'method') !== 'tools/call') {
    const { message: problem, hint } = failure.error;
    return { jsonrpc: '2.0', id, error: { code: INTERNAL_ERROR, message: `${problem} ${hint}` } };
  }
  const content = [{ type: 'text', text: JSON.stringify(failure) }];
  return { jsonrpc: '2.0', id, result: { content, structuredContent: failure, isError: true } };
}

/** Prints each message of a reply. */
async function relay(response: IncomingMessage, from: Endpoint, id: unknown): Promise<void> {
  const lost = (error: unknown) => Promise.reject(unreachable(from, error));
  if (response.headers['content-type']?.startsWith('text/event-stream')) {
    const parser = createParser({ onEvent: ({ data }) => data && print(data) });
    response.setEncoding('utf8').on('data', (chunk: string) => parser.feed(chunk));
    return finished(response).catch(lost);
  }
  const body = await text(response).catch(lost);
  if (response.statusCode === 200) return print(body);
  if (!body) return;
  const refusal: unknown = JSON.parse(body);
  if (valueAt(refusal, ['ok']) === false) throw fromFailure(refusal as Failure);
  if (id !== undefined) print(JSON.stringify({ ...(refusal as object), id }));
}

/** Forwards each line of standard input to the service, found anew every time. */
export async function proxyStdio(options: ProxyOptions): Promise<void> {
  const underWay = new Map<unknown, AbortController>();
  let agentName: string | undefined;
  let connecting: Promise<Endpoint> | undefined;

  async function forward(message: unknown): Promise<void> {
    const id = valueAt(message, ['id']);
    agentName = stringAt(message, 'params', 'clientInfo', 'name') ?? agentName;
    if (stringAt(message, 'method') === 'notifications/cancelled') {
      return underWay.get(valueAt(message, ['params', 'requestId']))?.abort();
    }
    const controller = new AbortController();
    const { signal } = controller;
    underWay.set(id, controller);
    try {
      connecting ??= connect(options).finally(() => (connecting = undefined));
      const endpoint = await connecting;
      const request = { agentName, signal, headers: HEADERS };
      await relay(await post(endpoint, mcpRoute(options), message, request), endpoint, id);
    } catch (error) {
      const wantsReply = id !== undefined && !signal.aborted;
      if (wantsReply) print(JSON.stringify(failureReply(message, id, toFailure(error))));
    } finally {
      underWay.delete(id);
    }
  }

  for await (const line of createInterface({ input: process.stdin })) {
    try {
      if (line.trim()) void forward(JSON.parse(line));
    } catch {
      const error = { code: PARSE_ERROR, message: 'A line of input is not JSON.' };
      print(JSON.stringify({ jsonrpc: '2.0', id: null, error }));
    }
  }
}
