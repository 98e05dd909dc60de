import { z } from 'zod';
import { openCaseSchema } from '../cases/schema';
import { agentModeSchema, fileDiffSchema } from '../history/schema';
import { kratosStatusSchema } from '../kratos/schema';
import { actorSchema, effectSchema } from '../platform/command';

const agentSchema = z.object({ name: z.string(), last_seen: z.number() });

export const activityEntrySchema = z.object({
  id: z.number(),
  time: z.number().describe('Seconds since 1970'),
  actor: actorSchema,
  command: z.string(),
  effect: effectSchema,
  subject: z.string().nullable().describe('The path or id that it was about'),
  ok: z.boolean(),
  error: z.string().nullable(),
  seconds: z.number(),
  arguments: z.string().nullable().describe('As JSON, shortened'),
  edit_id: z.number().nullable().describe('For history_undo'),
  files: z.array(fileDiffSchema),
});

export const workbenchInfoSchema = z.object({
  name: z.string(),
  version: z.string(),
  source_commit: z.string().nullable(),
  device: z.string(),
  platform: z.string(),
  host: z.enum(['desktop', 'headless']),
  pid: z.number(),
  home: z.string(),
  roots: z.array(z.string()),
  uptime_seconds: z.number(),
  endpoints: z.object({ gui: z.string(), api: z.string(), mcp: z.string(), events: z.string() }),
  kratos: kratosStatusSchema,
  open_case: openCaseSchema.nullable(),
  running_jobs: z.number(),
  live_sessions: z.number(),
  agent_mode: agentModeSchema,
  agents: z.array(agentSchema).describe('Those that called in the last ten minutes'),
});

export const agentSetupSchema = z.object({
  clients: z.array(
    z.object({
      name: z.string().describe('Claude Code, Cursor or VS Code'),
      snippets: z.array(
        z.object({
          title: z.string(),
          transport: z.enum(['stdio', 'http']),
          language: z.enum(['shell', 'json']),
          text: z.string(),
        }),
      ),
    }),
  ),
});

export type Agent = z.infer<typeof agentSchema>;
export type ActivityEntry = z.infer<typeof activityEntrySchema>;
export type AgentSetup = z.infer<typeof agentSetupSchema>;

declare module '../platform/events' {
  interface EventPayloads {
    'activity.added': ActivityEntry;
    'agents.changed': { agents: Agent[] };
  }
}
