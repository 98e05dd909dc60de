import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { AGENT_NAME_HEADER, authenticate, bearerToken, checkAddress } from '../api/access';
import { post } from '../api/client';
import { listen } from '../api/listen';
import { toFailure } from '../platform/errors';
import { connect } from './connect';
import { mcpRoute, type ProxyOptions } from './proxy';

const HOST = '127.0.0.1';

async function forward(request: IncomingMessage, response: ServerResponse, options: ProxyOptions) {
  const { host, origin, authorization, accept = '*/*' } = request.headers;
  checkAddress(host, origin, HOST);
  const endpoint = await connect(options);
  // The same token is demanded here, or any local user could act through the proxy.
  const name = request.headers[AGENT_NAME_HEADER.toLowerCase()]?.toString();
  const actor = authenticate(bearerToken(authorization), name, { agent: endpoint.token });
  if (request.method !== 'POST') return void response.writeHead(405, { Allow: 'POST' }).end();

  const hangUp = new AbortController();
  response.once('close', () => hangUp.abort());
  const reply = await post(endpoint, mcpRoute(options), await json(request), {
    agentName: actor.name,
    signal: hangUp.signal,
    headers: { accept },
  });
  const type = reply.headers['content-type'];
  response.writeHead(reply.statusCode ?? 502, type ? { 'Content-Type': type } : {});
  await pipeline(reply, response);
}

/** The proxy as an HTTP server of its own. */
export async function proxyHttp(options: ProxyOptions & { port: number }): Promise<void> {
  await connect(options);
  const handle = (request: IncomingMessage, response: ServerResponse) =>
    forward(request, response, options).catch((error: unknown) => {
      if (response.headersSent) return void response.destroy();
      const failure = toFailure(error);
      response.writeHead(failure.status, { 'Content-Type': 'application/json' });
      response.end(JSON.stringify(failure));
    });
  const { url } = await listen(handle, HOST, options.port);
  console.log(`MCP: ${url}/mcp`);
}
