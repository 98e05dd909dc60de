import { once } from 'node:events';
import { request as httpRequest, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { escape } from 'node:querystring';
import { json } from 'node:stream/consumers';
import { errorMessage, fromFailure, WorkbenchError, type Failure } from '../platform/errors';
import { AGENT_NAME_HEADER } from './access';
import { REQUEST_TIMEOUT_SECONDS } from './limits';

export interface Endpoint {
  url: string;
  token: string;
}

export interface RequestOptions {
  agentName?: string;
  headers?: OutgoingHttpHeaders;
  signal?: AbortSignal;
}

/** Not fetch, which gives up on a reply after 300 s, the very length of the longest wait. */
export async function post(to: Endpoint, route: string, body: unknown, options: RequestOptions) {
  const url = new URL(route, to.url);
  const request = (url.protocol === 'https:' ? httpsRequest : httpRequest)(url, {
    method: 'POST',
    signal: options.signal,
    timeout: REQUEST_TIMEOUT_SECONDS * 1000,
    headers: {
      'Content-Type': 'application/json',
      Authorization: `Bearer ${to.token}`,
      ...(options.agentName && { [AGENT_NAME_HEADER]: escape(options.agentName) }),
      ...options.headers,
    },
  });
  request.on('timeout', () => request.destroy(new Error('no answer in time')));
  // An error after the reply has begun reaches whoever reads the reply.
  request.on('error', () => {});
  try {
    const [response] = await once(request.end(JSON.stringify(body)), 'response');
    return response as IncomingMessage;
  } catch (error) {
    throw unreachable(to, error);
  }
}

export function unreachable(to: Endpoint, cause: unknown): WorkbenchError {
  const message = `The workbench at ${to.url} did not answer: ${errorMessage(cause)}.`;
  return new WorkbenchError('ServiceUnreachable', message, {
    status: 503,
    hint: 'It may have just stopped or restarted. Jobs go on regardless; try again.',
  });
}

export class ServiceClient<Api extends Record<string, { input: unknown; output: unknown }>> {
  constructor(
    readonly endpoint: Endpoint,
    private readonly agentName?: string,
  ) {}

  async call<Name extends keyof Api & string>(name: Name, input: Api[Name]['input']) {
    const route = `/api/${encodeURIComponent(name)}`;
    const response = await post(this.endpoint, route, input, { agentName: this.agentName });
    const reply = await json(response).catch((error: unknown) => {
      throw unreachable(this.endpoint, error);
    });
    if (response.statusCode !== 200) throw fromFailure(reply as Failure);
    return reply as Api[Name]['output'];
  }
}
