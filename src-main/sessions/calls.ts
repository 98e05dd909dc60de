import { z } from 'zod';
import { waitArgument } from '../platform/arguments';
import type { CommandContext } from '../platform/command';
import { WorkbenchError } from '../platform/errors';
import { waitWithProgress } from '../platform/progress';
import type { LiveModel } from './model';
import type { Session } from './session';
import { modelWarnings } from './status';

export const sessionArgument = {
  session_id: z.string().optional().describe('By default the one that the engineer has open'),
};
export const partArgument = { model_part: z.string().min(1).optional() };
export const timeoutArgument = { timeout: waitArgument(50) };
export const variableArgument = z.string().min(1).max(200);

export interface Picked {
  id: number;
  model_part?: string;
}

/** The node or element that the engineer has picked in a session's model; throws if there is none. */
export type Selected = (kind: 'node' | 'element', session: Session) => Picked;

/** Where a model stands, which goes with every value that is read from it. */
export const stampSchema = z.object({
  session_id: z.string(),
  step: z.number(),
  time: z.number(),
  warnings: z.array(z.string()),
});

export function stampOf(session: Session, model: LiveModel): z.infer<typeof stampSchema> {
  const { step, time } = model.clock;
  return { session_id: session.id, step, time, warnings: modelWarnings(model) };
}

export function describeProgress({ status }: Session): string {
  return `Step ${status.step}, time ${status.time} of ${status.end_time}`;
}

/** The result of queued work, or a `busy` failure if the solver does not get to it in time. */
export async function resultInTime<Result>(
  session: Session,
  work: Promise<Result>,
  context: CommandContext,
  seconds = 50,
): Promise<Result> {
  if (await waitWithProgress(work, seconds, context, () => describeProgress(session))) return work;
  throw new WorkbenchError('SessionBusy', `The solver is still busy after ${seconds} s.`, {
    status: 409,
    hint: 'The request stays queued and will be carried out. session_status tells when it is free.',
    busy: true,
  });
}
