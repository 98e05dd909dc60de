import { Readable } from 'node:stream';
import type { HttpBindings } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono, type Context } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { Actor } from '../platform/command';
import { errorMessage, toFailure, WorkbenchError, type Failure } from '../platform/errors';
import type { EventLog } from '../platform/events';
import type { Guidance } from '../platform/guidance';
import {
  AGENT_INSTANCE_HEADER,
  AGENT_NAME_HEADER,
  authenticate,
  bearerToken,
  checkAddress,
  type Credentials,
} from './access';
import { BINARY_MEDIA_TYPE, encodeBinaryReply } from '../platform/binary-reply';
import { streamEvents } from './event-stream';
import { MAX_BODY_BYTES } from './limits';
import { handleMcp } from './mcp';
import type { CallObserver, CommandRegistry } from './registry';

export interface AppOptions {
  registry: CommandRegistry;
  observer: CallObserver;
  guidance: Guidance;
  events: EventLog;
  credentials: Credentials;
  host: string;
  /** The built window. It holds no secret, and a browser cannot send a token for a page. */
  pageFolder: string;
}

interface Env {
  Bindings: HttpBindings;
  Variables: { actor: Actor };
}

const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "worker-src 'self' blob:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

function fail(context: Context, failure: Failure): Response {
  return context.json(failure, failure.status as ContentfulStatusCode);
}

/** From Node's own stream, since wrapping it in a web stream costs more than a small call. */
function readBody(context: Context<Env>): Promise<Buffer> {
  const { incoming } = context.env;
  return new Promise((resolve, reject) => {
    if (Number(incoming.headers['content-length']) > MAX_BODY_BYTES)
      return reject(tooLarge(context));
    const chunks: Buffer[] = [];
    let size = 0;
    incoming.on('data', (chunk: Buffer) => {
      if ((size += chunk.length) <= MAX_BODY_BYTES) return void chunks.push(chunk);
      incoming.removeAllListeners('data');
      reject(tooLarge(context));
    });
    incoming.on('end', () => resolve(Buffer.concat(chunks))).on('error', reject);
  });
}

async function readJson(context: Context<Env>): Promise<unknown> {
  const text = new TextDecoder().decode(await readBody(context));
  try {
    return text.trim() ? JSON.parse(text) : {};
  } catch (error) {
    throw new WorkbenchError('InvalidJson', `The body is not JSON: ${errorMessage(error)}`, {
      status: 400,
      hint: 'Send the arguments as one JSON object.',
    });
  }
}

/** Aborts once nobody is left to read the reply. */
function hangUpSignal({ env }: Context<Env>): AbortSignal {
  const controller = new AbortController();
  env.outgoing.once('close', () => env.outgoing.writableFinished || controller.abort('closed'));
  return controller.signal;
}

function tooLarge(context: Context): WorkbenchError {
  // The unread body would be taken for the next request.
  context.header('Connection', 'close');
  return new WorkbenchError('TooLarge', 'The request is over the limit of 32 MB.', {
    status: 413,
    hint: 'Put large data in a file and pass its path.',
  });
}

function refuseRoute(context: Context): never {
  const isKnown = /^\/(mcp$|api\/)/.test(context.req.path);
  if (isKnown) context.header('Allow', 'POST');
  throw new WorkbenchError('UnknownRoute', `Nothing answers ${context.req.method} here.`, {
    status: isKnown ? 405 : 404,
    hint: 'Use POST /api/<tool>, POST /mcp or GET /events.',
  });
}

export function createApp(options: AppOptions): Hono<Env> {
  const { registry, observer, guidance, events, credentials } = options;
  const app = new Hono<Env>();
  app.onError((error, context) => fail(context, toFailure(error)));

  app.use((context, next) => {
    checkAddress(context.req.header('Host'), context.req.header('Origin'), options.host);
    context.env.outgoing.setHeader('Content-Security-Policy', CONTENT_SECURITY_POLICY);
    context.env.outgoing.setHeader('X-Content-Type-Options', 'nosniff');
    return next();
  });
  for (const route of ['/api/*', '/mcp', '/events']) {
    app.use(route, (context, next) => {
      const token = bearerToken(context.req.header('Authorization'));
      const actor = authenticate(token, context.req.header(AGENT_NAME_HEADER), credentials);
      const instance = context.req.header(AGENT_INSTANCE_HEADER)?.slice(0, 40);
      context.set('actor', instance ? { ...actor, instance } : actor);
      return next();
    });
  }

  app.post('/api/:name', async (context) => {
    const outcome = await registry.call(context.req.param('name'), await readJson(context), {
      actor: context.get('actor'),
      signal: hangUpSignal(context),
      reportProgress() {},
    });
    if (!outcome.ok) return fail(context, outcome);
    if (context.req.header('Accept') !== BINARY_MEDIA_TYPE) return context.json(outcome.asJson());
    const chunks = encodeBinaryReply(outcome.result).filter((chunk) => chunk.length > 0);
    context.env.outgoing.writeHead(200, {
      'Content-Type': BINARY_MEDIA_TYPE,
      'Content-Length': chunks.reduce((sum, chunk) => sum + chunk.length, 0),
      'Cache-Control': 'no-store',
    });
    Readable.from(chunks).pipe(context.env.outgoing);
    return RESPONSE_ALREADY_SENT;
  });

  app.post('/mcp', async (context) => {
    const call = {
      request: context.req.raw,
      message: await readJson(context),
      actor: context.get('actor'),
      toolsets: context.req.query('toolsets'),
      signal: hangUpSignal(context),
    };
    return handleMcp(call, registry, observer, guidance);
  });

  app.get('/events', (context) => {
    const lastSeen = context.req.header('Last-Event-ID') ?? context.req.query('since');
    if (context.get('actor').kind === 'engineer')
      context.env.outgoing.once('close', observer.noteWindow());
    streamEvents(events, lastSeen, context.env.outgoing);
    return RESPONSE_ALREADY_SENT;
  });

  app.get('/llms.txt', (context) => context.redirect('/docs/llms.txt'));
  app.get('/docs/*', async (context) => {
    const path = context.req.path.slice('/docs/'.length);
    if (guidance.site.needsToken(path)) {
      authenticate(bearerToken(context.req.header('Authorization')), undefined, credentials);
    }
    const { mediaType, body } = await guidance.site.file(path);
    return new Response(body, { headers: { 'Content-Type': mediaType } });
  });

  app.get('/favicon.ico', (context) => context.body(null, 204));
  app.get('/*', serveStatic({ root: options.pageFolder }));
  app.all('*', refuseRoute);
  return app;
}
