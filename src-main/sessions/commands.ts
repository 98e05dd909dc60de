import { z } from 'zod';
import { approvalToRun, caseArguments, entryArguments } from '../cases/commands';
import type { ReadyCases } from '../cases/presets/ready-cases';
import { readyCaseArguments } from '../cases/presets/schema';
import { describePage, pageArguments, pageSchema, pathArgument } from '../platform/arguments';
import { defineCommand } from '../platform/command';
import { readLines } from '../platform/log-file';
import { realPath } from '../platform/paths';
import { waitWithProgress } from '../platform/progress';
import { sessionArgument, timeoutArgument } from './calls';
import { sessionStateSchema, sessionStatusSchema, type SessionStatus } from './schema';
import type { Sessions } from './sessions';

/** Starting, finding and ending sessions. */
export function sessionCommands(sessions: Sessions, ready: ReadyCases) {
  const start = defineCommand({
    name: 'session_start',
    description:
      'Load a case into a live solver that you and the engineer can step, inspect, change and ' +
      'rewind. It ends with the workbench.',
    toolset: 'sessions',
    core: true,
    effect: 'destructive',
    approval: approvalToRun,
    input: z.object({
      ...caseArguments,
      ...readyCaseArguments.shape,
      ...entryArguments,
      isolate: z.boolean().default(false).describe('Run a copy, so that earlier output stays'),
      ...timeoutArgument,
    }),
    output: sessionStatusSchema.extend({
      model_parts: z.array(z.string()),
      nodes: z.number().nullable(),
      elements: z.number().nullable(),
      conditions: z.number().nullable(),
    }),
    paths: ['case_dir'],
    verbatim: ['unconverged_steps'],
    async handler(input, context) {
      const { session, started } = await sessions.start(await ready.kept(input, context), context);
      const isReady = await waitWithProgress(started, input.timeout, context, () => 'Loading');
      const summary = isReady ? (await started).summary : undefined;
      const { model_parts = [], nodes = null, elements = null, conditions = null } = summary ?? {};
      return { ...session.status, model_parts, nodes, elements, conditions };
    },
  });

  const status = defineCommand({
    name: 'session_status',
    description: "A session's state, time, loads, snapshots and watches. Never waits for a step.",
    toolset: 'sessions',
    core: true,
    effect: 'read',
    input: z.object({
      ...sessionArgument,
      log_tail: z.int().min(0).max(10_000).default(0).describe('Lines of the log to give'),
      log_offset: z.int().min(0).optional().describe('Or the log from this byte'),
    }),
    output: sessionStatusSchema.extend({
      log: z.string().optional(),
      log_next_offset: z.number().optional(),
    }),
    verbatim: ['unconverged_steps'],
    async handler({ session_id, log_tail, log_offset }, { actor }) {
      const session = sessions.find(session_id, actor, 'read');
      await session.inputs.check();
      if (log_offset !== undefined) {
        const { text, nextOffset } = await readLines(session.records.logFile, log_offset);
        return { ...session.status, log: text, log_next_offset: nextOffset };
      }
      return { ...session.status, ...(log_tail > 0 && { log: await session.logTail(log_tail) }) };
    },
  });

  const list = defineCommand({
    name: 'session_list',
    description: 'Sessions, newest first.',
    toolset: 'sessions',
    effect: 'read',
    input: z.object({
      state: sessionStateSchema.optional(),
      case_dir: pathArgument.optional().describe("Only this case's"),
      ...pageArguments(20),
    }),
    output: pageSchema.extend({ sessions: z.array(sessionStatusSchema) }),
    paths: ['case_dir'],
    verbatim: ['unconverged_steps'],
    async handler({ state, case_dir, offset, limit }, { actor }) {
      const folder = case_dir && realPath(case_dir);
      const matching = sessions
        .list()
        .filter((session) => !state || session.state === state)
        .filter((session) => !folder || realPath(session.original_case_dir) === folder);
      const withFreshness = async (listed: SessionStatus) => {
        const session = sessions.find(listed.session_id, actor, 'read');
        await session.inputs.check();
        return session.status;
      };
      return {
        sessions: await Promise.all(matching.slice(offset, offset + limit).map(withFreshness)),
        ...describePage(matching.length, offset, limit),
      };
    },
  });

  const close = defineCommand({
    name: 'session_close',
    description: 'End a session and free its solver. Harmless if it has ended.',
    toolset: 'sessions',
    core: true,
    effect: 'destructive',
    input: z.object({
      ...sessionArgument,
      finalize: z.boolean().default(true).describe("Let the case's processes finish their output"),
    }),
    output: z.object({
      session_id: z.string(),
      state: sessionStateSchema,
      closed: z.boolean(),
      finalized: z.boolean(),
    }),
    async handler({ session_id, finalize }, { actor }) {
      const session = sessions.find(session_id, actor, 'write');
      const finalized = await session.close(actor, finalize, `${actor.name} closed it.`);
      return { session_id: session.id, state: session.status.state, closed: true, finalized };
    },
  });

  return [start, status, list, close] as const;
}
