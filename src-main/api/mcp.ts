import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import {
  CallToolRequestSchema,
  JSONRPCRequestSchema,
  ListToolsRequestSchema,
  type CallToolResult,
} from '@modelcontextprotocol/sdk/types.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import type { Actor, CommandContext } from '../platform/command';
import { fromFailure } from '../platform/errors';
import type { Guidance } from '../platform/guidance';
import { stringAt, valueAt, type JsonObject } from '../platform/json';
import { PRODUCT_NAME, VERSION } from '../platform/version';
import { agentNamed } from './access';
import { INSTRUCTIONS } from './instructions';
import { offerGuidance } from './mcp-guidance';
import type { CallObserver, CommandRegistry, Outcome } from './registry';
import { describeTool, selectTools } from './tool-list';

export interface McpCall {
  request: Request;
  message: unknown;
  actor: Actor;
  toolsets: string | undefined;
  signal: AbortSignal;
}

// Each request gets a server of its own, and building a validator costs more than most calls.
const jsonSchemaValidator = new AjvJsonSchemaValidator();

const plainCallSchema = JSONRPCRequestSchema.extend(CallToolRequestSchema.shape);

function toToolResult(outcome: Outcome): CallToolResult {
  let reply = (outcome.ok ? outcome.asJson() : outcome) as JsonObject;
  // A picture travels as such, not as text in the agent's context.
  const [data, mimeType] = [
    stringAt(reply, 'image', 'data'),
    stringAt(reply, 'image', 'mime_type'),
  ];
  const images = data && mimeType ? [{ type: 'image' as const, data, mimeType }] : [];
  if (images.length > 0) reply = { ...reply, image: { mime_type: mimeType } };
  return {
    content: [{ type: 'text', text: JSON.stringify(reply) }, ...images],
    structuredContent: reply,
    isError: !outcome.ok,
  };
}

function createServer(
  registry: CommandRegistry,
  guidance: Guidance,
  { actor, toolsets, signal }: McpCall,
): Server {
  const tools = selectTools(registry.list(), toolsets);
  const server = new Server(
    { name: PRODUCT_NAME, title: 'Kratos Workbench', version: VERSION },
    {
      capabilities: { tools: {}, resources: {}, prompts: {} },
      instructions: INSTRUCTIONS,
      jsonSchemaValidator,
    },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: tools.map(describeTool) }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, extra) => {
    const progressToken = params._meta?.progressToken;
    let progress = 0;
    const reportProgress: CommandContext['reportProgress'] = (describe) => {
      if (progressToken === undefined) return;
      const update = { progressToken, progress: ++progress, message: describe() };
      // It fails only if the caller has gone, which the signal reports.
      extra.sendNotification({ method: 'notifications/progress', params: update }).catch(() => {});
    };
    const context = { actor, signal, reportProgress };
    return toToolResult(await registry.call(params.name, params.arguments ?? {}, context));
  });
  offerGuidance(server, guidance, async (name, input) => {
    const outcome = await registry.call(name, input, { actor, signal, reportProgress() {} });
    if (!outcome.ok) throw fromFailure(outcome);
    return outcome.asJson();
  });
  return server;
}

/** Stateless streamable HTTP: nothing is kept from one request to the next. */
export async function handleMcp(
  call: McpCall,
  registry: CommandRegistry,
  observer: CallObserver,
  guidance: Guidance,
) {
  const { request, message, actor } = call;
  if (stringAt(message, 'method') === 'initialize') {
    const client = agentNamed(stringAt(message, 'params', 'clientInfo', 'name') ?? undefined);
    observer.noteAgent(actor.name === agentNamed(undefined).name ? client : actor);
  }
  // A stream carries progress, and keeps a long wait from timing out on the way.
  const streams =
    valueAt(message, ['params', '_meta', 'progressToken']) !== undefined ||
    /"wait_seconds"|"timeout"/.test(
      JSON.stringify(valueAt(message, ['params', 'arguments']) ?? {}),
    );
  const plainCall = streams ? undefined : plainCallSchema.safeParse(message).data;
  if (plainCall) {
    // Stepping a session is many small calls, and a server for each would double their cost.
    const { id, params } = plainCall;
    const context = { actor, signal: call.signal, reportProgress() {} };
    const result = toToolResult(await registry.call(params.name, params.arguments ?? {}, context));
    const headers = { 'Content-Type': 'application/json' };
    return new Response(JSON.stringify({ jsonrpc: '2.0', id, result }), { headers });
  }
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: !streams });
  const server = createServer(registry, guidance, call);
  await server.connect(transport);
  return transport.handleRequest(request, { parsedBody: message });
}
