import { z } from 'zod';
import { actorSchema } from '../platform/command';

export const fileDiffSchema = z.object({
  path: z.string(),
  change: z.enum(['created', 'modified', 'deleted']),
  diff: z.string().describe('Unified hunks; for a large file, only its sizes'),
});

/** All that one call did to files. */
export const editSchema = z.object({
  id: z.number(),
  time: z.number(),
  actor: actorSchema,
  command: z.string(),
  undone: z.boolean(),
  files: z.array(fileDiffSchema),
});

export const agentModeSchema = z
  .enum(['free', 'ask', 'read_only'])
  .describe("ask: agents' edits wait for the engineer's approval");

const proposalSchema = z.object({
  id: z.string(),
  time: z.number(),
  actor: actorSchema,
  command: z.string(),
  arguments: z.string().describe('As JSON'),
  files: z.array(fileDiffSchema).describe('Empty if the call edits no file'),
});

export const permissionsSchema = z.object({
  mode: agentModeSchema,
  proposals: z.array(proposalSchema).describe('Those that wait for a decision'),
});

export type FileDiff = z.infer<typeof fileDiffSchema>;
export type Edit = z.infer<typeof editSchema>;
export type AgentMode = z.infer<typeof agentModeSchema>;
export type Proposal = z.infer<typeof proposalSchema>;
export type Permissions = z.infer<typeof permissionsSchema>;

declare module '../platform/events' {
  interface EventPayloads {
    /** An edit was made, undone, redone or forgotten. */
    'history.changed': { edit_id: number };
    'permissions.changed': Permissions;
  }
}
