import { z } from 'zod';
import {
  describePage,
  pageArguments,
  pageSchema,
  pathArgument,
  waitArgument,
} from '../platform/arguments';
import { defineCommand } from '../platform/command';
import type { JsonObject } from '../platform/json';
import type { SharedFiles } from '../platform/shared-files';
import type { History } from './history';
import type { AgentPermissions } from './permissions';
import { agentModeSchema, editSchema, permissionsSchema } from './schema';

const within = pathArgument.optional().describe('Only edits to this file or folder');

export function historyCommands(history: History, files: SharedFiles) {
  const list = defineCommand({
    name: 'history_list',
    description: 'Edits to files by the engineer and by agents, with diffs, newest first.',
    toolset: 'history',
    effect: 'read',
    input: z.object({ path: within, ...pageArguments(10) }),
    output: pageSchema.extend({ edits: z.array(editSchema) }),
    paths: ['path'],
    async handler({ path, offset, limit }) {
      const edits = history.list(path);
      return {
        edits: edits.slice(offset, offset + limit),
        ...describePage(edits.length, offset, limit),
      };
    },
  });

  const revert = <Direction extends 'undo' | 'redo'>(direction: Direction, description: string) =>
    defineCommand({
      name: `history_${direction}`,
      description,
      toolset: 'history',
      effect: 'write',
      approval: 'diff',
      input: z.object({ edit_id: z.int().optional(), path: within }),
      output: editSchema,
      paths: ['path'],
      handler: (choice, { actor }) => history.revert(direction, choice, actor, files),
    });

  return [
    list,
    revert('undo', "Undo a file edit, by default anyone's latest. history_redo repeats it."),
    revert('redo', 'Redo a file edit, by default the one undone last.'),
  ] as const;
}

export function permissionCommands(permissions: AgentPermissions) {
  const get = defineCommand({
    name: 'get_agent_permissions',
    description: "What agents may do, and the proposals that wait for the engineer's approval.",
    toolset: 'history',
    effect: 'read',
    input: z.object({}),
    output: permissionsSchema,
    handler: async () => permissions.current,
  });

  const setMode = defineCommand({
    name: 'set_agent_mode',
    description:
      'Let agents edit freely, only with approval, or not at all. For the engineer alone.',
    toolset: 'history',
    effect: 'write',
    engineerOnly: true,
    input: z.object({ mode: agentModeSchema }),
    output: permissionsSchema,
    async handler({ mode }, { actor }) {
      await permissions.setMode(mode, actor);
      return permissions.current;
    },
  });

  const decide = defineCommand({
    name: 'decide_proposal',
    description: "Approve or reject an agent's proposal. For the engineer alone.",
    toolset: 'history',
    effect: 'write',
    engineerOnly: true,
    input: z.object({
      proposal_id: z.string(),
      approve: z.boolean(),
      reason: z.string().max(2000).optional().describe('Told to the agent'),
    }),
    output: permissionsSchema,
    async handler({ proposal_id, approve, reason }, { actor }) {
      permissions.decide(proposal_id, approve, reason, actor);
      return permissions.current;
    },
  });

  const wait = defineCommand({
    name: 'proposal_wait',
    description: "Wait for the engineer's decision on a call, and give that call's reply.",
    toolset: 'history',
    effect: 'read',
    input: z.object({ proposal_id: z.string(), wait_seconds: waitArgument(50) }),
    output: z.record(z.string(), z.unknown()),
    handler: async ({ proposal_id, wait_seconds }, context) =>
      (await permissions.outcome(proposal_id, wait_seconds, context)) as JsonObject,
  });

  return [get, setMode, decide, wait] as const;
}
