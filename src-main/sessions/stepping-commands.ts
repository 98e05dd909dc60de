import { z } from 'zod';
import { describePage, pageArguments, pageSchema } from '../platform/arguments';
import { defineCommand } from '../platform/command';
import { WorkbenchError } from '../platform/errors';
import { waitWithProgress } from '../platform/progress';
import { describeProgress, resultInTime, sessionArgument, timeoutArgument } from './calls';
import { LAST_GOOD, START } from './model';
import { sessionStatusSchema, snapshotSchema, stepRecordSchema, stopReasonSchema } from './schema';
import type { Session } from './session';
import type { Sessions } from './sessions';

const HISTORY_IN_REPLY = 200;
const snapshotName = z.string().trim().min(1).max(80);

const positionSchema = sessionStatusSchema.pick({
  session_id: true,
  step: true,
  time: true,
  end_time: true,
  finished: true,
  busy: true,
  warnings: true,
});

function positionOf({ status }: Session): z.infer<typeof positionSchema> {
  const { session_id, step, time, end_time, finished, busy, warnings } = status;
  return { session_id, step, time, end_time, finished, busy, warnings };
}

/** Moving a session through time, forwards and back. */
export function steppingCommands(sessions: Sessions) {
  const advance = defineCommand({
    name: 'session_advance',
    description:
      'Solve steps. If `busy` comes back true the solve goes on: session_pause stops it, and ' +
      'reads are answered between its steps.',
    toolset: 'sessions',
    core: true,
    effect: 'write',
    approval: 'none',
    input: z.object({
      ...sessionArgument,
      steps: z.int().min(1).default(1),
      until_time: z.number().optional().describe('In place of steps'),
      output: z.boolean().default(true).describe("Write the case's own output"),
      stop_on_unconverged: z.boolean().default(false),
      ...timeoutArgument,
    }),
    output: positionSchema.extend({
      advanced: z.number(),
      stop_reason: stopReasonSchema.nullable().describe('Null while it goes on'),
      stop_message: z.string().nullable(),
      converged: z.boolean().describe('Every step of this advance so far'),
      history: z.array(stepRecordSchema).describe('The last 200; session_history has all'),
    }),
    async handler({ session_id, timeout, ...request }, context) {
      const session = sessions.find(session_id, context.actor, 'write');
      session.refuseIfEnded();
      const { advance: started, done } = session.advance(context.actor, request);
      const isDone = await waitWithProgress(done, timeout, context, () =>
        describeProgress(session),
      );
      if (isDone) await done;
      return {
        ...positionOf(session),
        busy: !isDone,
        advanced: started.history.length,
        stop_reason: started.stop?.reason ?? null,
        stop_message: started.stop?.message ?? null,
        converged: started.history.every(({ converged }) => converged),
        history: started.history.slice(-HISTORY_IN_REPLY),
      };
    },
  });

  const pause = defineCommand({
    name: 'session_pause',
    description: 'Stop a running advance or optimisation at the next step, whoever started it.',
    toolset: 'sessions',
    core: true,
    effect: 'write',
    approval: 'none',
    input: z.object({ ...sessionArgument, ...timeoutArgument }),
    output: positionSchema.extend({ was_advancing: z.boolean() }),
    async handler({ session_id, timeout }, context) {
      const session = sessions.find(session_id, context.actor, 'write');
      session.refuseIfEnded();
      const { wasAdvancing, done } = session.pause(context.actor);
      await waitWithProgress(done, timeout, context, () => describeProgress(session));
      return { ...positionOf(session), was_advancing: wasAdvancing };
    },
  });

  const snapshot = defineCommand({
    name: 'session_snapshot',
    description: 'Mark the present state under a name, for session_rewind. Costs nothing.',
    toolset: 'sessions',
    core: true,
    effect: 'write',
    approval: 'none',
    input: z.object({ ...sessionArgument, name: snapshotName }),
    output: snapshotSchema.extend({ session_id: z.string() }),
    handler({ session_id, name }, context) {
      const session = sessions.find(session_id, context.actor, 'write');
      const work = session.change(
        { type: 'snapshot', name, actor: context.actor },
        async (model) => {
          model.snapshot(name);
          return { session_id: session.id, name, step: model.clock.step, time: model.clock.time };
        },
      );
      return resultInTime(session, work, context);
    },
  });

  const rewind = defineCommand({
    name: 'session_rewind',
    description:
      `Return to a snapshot, to "${START}", or to "${LAST_GOOD}" before an unconverged step. ` +
      'Later steps and changes to the session are taken back; files are not.',
    toolset: 'sessions',
    core: true,
    effect: 'destructive',
    input: z.object({
      ...sessionArgument,
      name: snapshotName.default(LAST_GOOD),
      time_step: z.number().positive().optional().describe('To go on with from there'),
      ...timeoutArgument,
    }),
    output: positionSchema.extend({
      name: z.string(),
      match: z.enum(['exact', 'rounding', 'different']).describe('With the solution as it was'),
      replayed_steps: z.number(),
    }),
    async handler({ session_id, name, time_step, timeout }, context) {
      const { actor } = context;
      const session = sessions.find(session_id, actor, 'write');
      // A wrong name must not interrupt a running advance.
      session.model?.entriesUpTo(name);
      session.pause(actor);
      const work = session.change({ type: 'rewind', name, time_step, actor }, async (model) => {
        const replayed = await model.rewind(name);
        if (time_step) await model.setParameters({ time_step });
        return replayed;
      });
      const { match, steps } = await resultInTime(session, work, context, timeout);
      return { ...positionOf(session), name, match, replayed_steps: steps };
    },
  });

  const history = defineCommand({
    name: 'session_history',
    description: "A session's steps with their convergence and watch values, oldest first.",
    toolset: 'sessions',
    effect: 'read',
    input: z.object({ ...sessionArgument, ...pageArguments(100) }),
    output: pageSchema.extend({
      session_id: z.string(),
      rewinds: sessionStatusSchema.shape.rewinds,
      history: z.array(stepRecordSchema),
    }),
    async handler({ session_id, offset, limit }, { actor }) {
      const session = sessions.find(session_id, actor, 'read');
      if (!session.model) {
        const file = `${session.records.folder}/history.jsonl`;
        throw new WorkbenchError('SessionNotLive', `Session ${session.id} is not live.`, {
          status: 410,
          hint: `Its steps are in ${file}.`,
        });
      }
      const { timeline, rewinds } = session.model;
      return {
        session_id: session.id,
        rewinds,
        history: timeline.steps.slice(offset, offset + limit),
        ...describePage(timeline.steps.length, offset, limit),
      };
    },
  });

  return [advance, pause, snapshot, rewind, history] as const;
}
