import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { UriTemplate } from '@modelcontextprotocol/sdk/shared/uriTemplate.js';
import {
  ErrorCode,
  GetPromptRequestSchema,
  ListPromptsRequestSchema,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ReadResourceRequestSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { toFailure, WorkbenchError } from '../platform/errors';
import type { Guidance, Prompt, Resource, ToolCaller } from '../platform/guidance';
import { alternativesHint } from '../platform/suggest';

const RESOURCE_NOT_FOUND = -32002;
const MAX_URI_LENGTH = 500;

/** The SDK sends the `code` and `data` of what a handler throws. */
function protocolError(cause: unknown, notFound: number): Error {
  const { status, error } = toFailure(cause);
  const otherwise = status < 500 ? ErrorCode.InvalidParams : ErrorCode.InternalError;
  const code = status === 404 ? notFound : otherwise;
  return Object.assign(new Error(`${error.message} ${error.hint}`), { code, data: error });
}

function unknown(noun: string, name: string, valid: string[]): WorkbenchError {
  return new WorkbenchError('NotFound', `There is no ${noun} "${name.slice(0, 200)}".`, {
    status: 404,
    hint: alternativesHint(name, valid, `${noun}s`),
  });
}

async function readResource(resources: Resource[], uri: string, call: ToolCaller) {
  for (const resource of uri.length <= MAX_URI_LENGTH ? resources : []) {
    const variables = new UriTemplate(resource.uri).match(uri);
    if (!variables) continue;
    const text = await resource.read(call, String(Object.values(variables).at(0) ?? ''));
    return { contents: [{ uri, mimeType: resource.mimeType, text }] };
  }
  const known = resources.map((resource) => resource.uri);
  throw unknown('resource', uri, known);
}

async function writePrompt(prompts: Prompt[], name: string, given: Record<string, string>) {
  const prompt = prompts.find((candidate) => candidate.name === name);
  const known = prompts.map((candidate) => candidate.name);
  if (!prompt) throw unknown('prompt', name, known);
  const names = prompt.arguments.map((argument) => argument.name);
  const stray = Object.keys(given).find((key) => !names.includes(key));
  if (stray !== undefined) throw unknown('argument', stray, names);
  // Clients send the fields that a person left blank.
  const filled = Object.fromEntries(Object.entries(given).filter(([, value]) => value.trim()));
  const missing = prompt.arguments.find((argument) => argument.required && !filled[argument.name]);
  if (missing) {
    throw new WorkbenchError('ValidationError', `${name} needs ${missing.name}.`, {
      hint: `${missing.description}.`,
    });
  }
  const content = { type: 'text' as const, text: prompt.write(filled) };
  return { description: prompt.description, messages: [{ role: 'user' as const, content }] };
}

export function offerGuidance(server: Server, { resources, prompts }: Guidance, call: ToolCaller) {
  const described = (areTemplates: boolean) =>
    resources
      .filter(({ uri }) => UriTemplate.isTemplate(uri) === areTemplates)
      .map(({ read: _read, ...description }) => description);

  server.setRequestHandler(ListResourcesRequestSchema, () => ({ resources: described(false) }));
  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({
    resourceTemplates: described(true).map(({ uri, ...rest }) => ({ uriTemplate: uri, ...rest })),
  }));
  server.setRequestHandler(ReadResourceRequestSchema, ({ params }) =>
    readResource(resources, params.uri, call).catch((error: unknown) => {
      throw protocolError(error, RESOURCE_NOT_FOUND);
    }),
  );
  server.setRequestHandler(ListPromptsRequestSchema, () => ({
    prompts: prompts.map(({ write: _write, ...description }) => description),
  }));
  server.setRequestHandler(GetPromptRequestSchema, ({ params }) =>
    writePrompt(prompts, params.name, params.arguments ?? {}).catch((error: unknown) => {
      throw protocolError(error, ErrorCode.InvalidParams);
    }),
  );
}
