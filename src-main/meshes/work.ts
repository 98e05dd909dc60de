import { z } from 'zod';
import { waitArgument } from '../platform/arguments';
import { timestampedId } from '../platform/clock';
import { defineCommand, type CommandContext } from '../platform/command';
import { cancelled, errorSchema, toFailure, WorkbenchError } from '../platform/errors';
import type { EventLog } from '../platform/events';
import { waitWithProgress, type Progress } from '../platform/progress';

const KEPT_WORKS = 50;
const DEFAULT_WAIT_SECONDS = 50;
/** The window has a cancel button, so it waits for as long as the work takes. */
const ENGINEER_WAIT_SECONDS = 24 * 3600;

export const workWaitArgument = waitArgument(DEFAULT_WAIT_SECONDS);

const meshWorkSchema = z.object({
  work_id: z.string(),
  title: z.string(),
  state: z.enum(['running', 'succeeded', 'failed', 'cancelled']),
  message: z.string().describe('What it is doing now'),
});

export type MeshWorkStatus = z.infer<typeof meshWorkSchema>;

declare module '../platform/events' {
  interface EventPayloads {
    'mesh_work.changed': MeshWorkStatus;
  }
}

interface Work {
  status: MeshWorkStatus;
  done: Promise<unknown>;
  stop: AbortController;
}

/** Imports and meshing that take a while: anyone can watch them or cancel them. */
export class MeshWorks {
  private readonly works = new Map<string, Work>();

  constructor(private readonly events: EventLog) {}

  /** Gives the result, or fails with `busy` once the wait is over, while the work goes on. */
  async run<Result>(
    title: string,
    context: CommandContext,
    perform: (progress: Progress) => Promise<Result>,
    waitSeconds = DEFAULT_WAIT_SECONDS,
  ): Promise<Result> {
    const { status, done, stop } = this.start(title, context, perform);
    const seconds = context.actor.kind === 'engineer' ? ENGINEER_WAIT_SECONDS : waitSeconds;
    if (await waitWithProgress(done, seconds, context, () => status.message)) return done;
    if (context.signal.aborted) {
      stop.abort();
      throw cancelled();
    }
    throw new WorkbenchError('StillWorking', `${title} is still at work: ${status.message}.`, {
      status: 202,
      busy: true,
      hint: `Wait with mesh_work_status(work_id: "${status.work_id}"), or end it with mesh_work_cancel.`,
      details: { work_id: status.work_id },
    });
  }

  get(id: string): Work {
    const work = this.works.get(id);
    if (work) return work;
    throw new WorkbenchError('NotFound', `There is no mesh work "${id}".`, {
      status: 404,
      hint: 'Take work_id from the reply that said the work goes on. It lasts until the service ends.',
    });
  }

  dispose(): void {
    for (const { stop } of this.works.values()) stop.abort();
  }

  private start<Result>(
    title: string,
    { actor }: CommandContext,
    perform: (progress: Progress) => Promise<Result>,
  ) {
    const stop = new AbortController();
    const work_id = timestampedId();
    const status: MeshWorkStatus = { work_id, title, state: 'running', message: 'Starting' };
    const publish = (changes: Partial<MeshWorkStatus>) =>
      this.events.emit('mesh_work.changed', { ...Object.assign(status, changes) }, actor);
    publish({});
    const done = perform({ signal: stop.signal, report: (message) => publish({ message }) });
    done.then(
      () => publish({ state: 'succeeded' }),
      () => publish({ state: stop.signal.aborted ? 'cancelled' : 'failed' }),
    );
    const ended = [...this.works.values()].filter((work) => work.status.state !== 'running');
    for (const old of ended.slice(0, -KEPT_WORKS)) this.works.delete(old.status.work_id);
    const work = { status, done, stop };
    this.works.set(work_id, work);
    return work;
  }
}

const outcomeSchema = meshWorkSchema.extend({
  result: z.unknown().optional().describe('What the call that started it would have given'),
  error: errorSchema.optional(),
});

async function outcomeOf({ status, done }: Work): Promise<z.infer<typeof outcomeSchema>> {
  if (status.state === 'running') return status;
  return done.then(
    (result) => ({ ...status, result }),
    (error) => ({ ...status, error: toFailure(error).error }),
  );
}

export function meshWorkCommands(works: MeshWorks) {
  const status = defineCommand({
    name: 'mesh_work_status',
    description: 'Wait for an import or meshing that outlasted its call, and get its result.',
    toolset: 'meshes',
    effect: 'read',
    input: z.object({ work_id: z.string(), wait_seconds: workWaitArgument }),
    output: outcomeSchema,
    verbatim: ['result'],
    async handler({ work_id, wait_seconds }, context) {
      const work = works.get(work_id);
      await waitWithProgress(work.done, wait_seconds, context, () => work.status.message);
      return outcomeOf(work);
    },
  });

  const cancel = defineCommand({
    name: 'mesh_work_cancel',
    description: 'End an import or meshing. It writes nothing. Harmless if it has finished.',
    toolset: 'meshes',
    effect: 'write',
    input: z.object({ work_id: z.string() }),
    output: outcomeSchema,
    verbatim: ['result'],
    async handler({ work_id }, context) {
      const work = works.get(work_id);
      work.stop.abort();
      await waitWithProgress(work.done, DEFAULT_WAIT_SECONDS, context, () => 'Cancelling');
      return outcomeOf(work);
    },
  });

  return [status, cancel] as const;
}
