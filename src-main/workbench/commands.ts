import { availableParallelism } from 'node:os';
import { z } from 'zod';
import type { Cases } from '../cases/cases';
import type { AgentPermissions } from '../history/permissions';
import type { Jobs } from '../jobs/jobs';
import { describePage, pageArguments, pageSchema } from '../platform/arguments';
import { defineCommand } from '../platform/command';
import { PRODUCT_NAME, SOURCE_COMMIT, VERSION } from '../platform/version';
import type { Sessions } from '../sessions/sessions';
import type { Activity } from './activity';
import { agentSetup, type Connection } from './agent-setup';
import { activityEntrySchema, agentSetupSchema, workbenchInfoSchema } from './schema';

export interface ServiceFacts {
  host: 'desktop' | 'headless';
  url(): string;
  connection(): Connection;
  /** Whether stopping now would interrupt anyone. */
  isIdle(): boolean;
  requestStop(): void;
}

export interface WorkbenchDependencies extends ServiceFacts {
  cases: Cases;
  jobs: Jobs;
  sessions: Sessions;
  activity: Activity;
  permissions: AgentPermissions;
}

export function workbenchCommands(dependencies: WorkbenchDependencies) {
  const { cases, jobs, sessions, activity, permissions } = dependencies;
  const startedAt = performance.now();

  const info = defineCommand({
    name: 'workbench_info',
    description: 'This workbench: version, endpoints, Kratos, and the case that is open.',
    toolset: 'workbench',
    core: true,
    effect: 'read',
    input: z.object({}),
    output: workbenchInfoSchema,
    async handler(_input, { actor }) {
      const url = dependencies.url();
      return {
        name: PRODUCT_NAME,
        version: VERSION,
        source_commit: SOURCE_COMMIT,
        device: `cpu (${availableParallelism()} cores)`,
        platform: `${process.platform}-${process.arch}`,
        host: dependencies.host,
        pid: process.pid,
        home: cases.services.home,
        roots: [...cases.services.paths.roots],
        uptime_seconds: Math.round(performance.now() - startedAt) / 1000,
        endpoints: {
          gui: `${url}/`,
          api: `${url}/api`,
          mcp: `${url}/mcp`,
          events: `${url}/events`,
        },
        kratos: cases.services.kratos.status,
        open_case: cases.attention.look(actor),
        running_jobs: jobs.runningCount,
        live_sessions: sessions.live.length,
        agent_mode: permissions.current.mode,
        agents: activity.agents(),
      };
    },
  });

  const listActivity = defineCommand({
    name: 'activity_list',
    description: 'What the engineer and agents have done, with the diffs of edits, newest first.',
    toolset: 'history',
    core: true,
    effect: 'read',
    input: z.object({
      since: z.int().min(0).default(0).describe('Only entries with a higher id'),
      actor: z.string().optional().describe('engineer, agent, or a name'),
      ...pageArguments(20),
    }),
    output: pageSchema.extend({ entries: z.array(activityEntrySchema) }),
    async handler({ since, actor, offset, limit }) {
      const entries = activity
        .list()
        .filter(
          ({ id, actor: by }) => id > since && (!actor || actor === by.kind || actor === by.name),
        );
      const page = describePage(entries.length, offset, limit);
      return { entries: entries.slice(offset, offset + limit), ...page };
    },
  });

  const setup = defineCommand({
    name: 'get_agent_setup',
    description: 'Ready commands and JSON that connect Claude Code, Cursor or VS Code.',
    toolset: 'workbench',
    effect: 'read',
    input: z.object({}),
    output: agentSetupSchema,
    handler: async () => agentSetup(dependencies.connection()),
  });

  const stop = defineCommand({
    name: 'workbench_stop',
    description:
      'End the service, and the desktop app if that hosts it. Jobs go on; sessions are lost.',
    toolset: 'workbench',
    effect: 'destructive',
    input: z.object({ only_if_idle: z.boolean().default(false) }),
    output: z.object({ stopping: z.boolean() }),
    async handler({ only_if_idle }) {
      const stopping = !only_if_idle || dependencies.isIdle();
      if (stopping) dependencies.requestStop();
      return { stopping };
    },
  });

  return [info, listActivity, setup, stop] as const;
}
