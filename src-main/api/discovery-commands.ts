import MiniSearch from 'minisearch';
import { z } from 'zod';
import { defineCommand, TOOLSETS, type Command } from '../platform/command';
import { CALL_TOOL, type CommandRegistry } from './registry';
import { describeTool, selectTools } from './tool-list';

function buildIndex(commands: Command[]): MiniSearch {
  const index = new MiniSearch({
    idField: 'name',
    fields: ['name', 'description', 'arguments'],
    searchOptions: { prefix: true, fuzzy: 0.2, boost: { name: 3 } },
  });
  for (const { name, description, input } of commands) {
    index.add({ name, description, arguments: Object.keys(input.shape).join(' ') });
  }
  return index;
}

/** How an agent reaches the tools that its list leaves out. */
export function discoveryCommands(registry: CommandRegistry) {
  let index: MiniSearch | undefined;

  const search = defineCommand({
    name: 'search_tools',
    description:
      'Find tools, also those not listed, with their arguments. Run them with call_tool.',
    toolset: 'workbench',
    core: true,
    effect: 'read',
    input: z.object({
      query: z.string().max(500).default('').describe('What you want to do; empty for all'),
      toolset: z.enum(TOOLSETS).optional(),
      limit: z.int().min(1).max(200).default(8),
    }),
    output: z.object({
      count: z.number(),
      tools: z.array(z.looseObject({ name: z.string(), description: z.string() })),
    }),
    verbatim: ['inputSchema'],
    async handler({ query, toolset, limit }) {
      const commands = selectTools(registry.list(), 'all');
      index ??= buildIndex(commands);
      const hits = index.search(query).map(({ id }) => String(id));
      const names = query.trim()
        ? [...new Set([query.trim(), ...hits])]
        : commands.map(({ name }) => name);
      const found = names
        .flatMap((name) => commands.filter((command) => command.name === name))
        .filter((command) => !toolset || command.toolset === toolset);
      const describe = (command: Command) => ({
        ...describeTool(command),
        toolset: command.toolset,
      });
      return { count: found.length, tools: found.slice(0, limit).map(describe) };
    },
  });

  const call = defineCommand({
    name: CALL_TOOL,
    description: 'Call any tool by name, also one that is not listed.',
    toolset: 'workbench',
    core: true,
    effect: 'destructive',
    input: z.object({
      name: z.string(),
      arguments: z.record(z.string(), z.unknown()).default({}),
    }),
    output: z.unknown().describe("That tool's reply"),
    handler: () => Promise.reject(new Error('The registry unwraps this call itself.')),
  });

  return [search, call] as const;
}
