import type { CommandContext } from '../../platform/command';
import { WorkbenchError } from '../../platform/errors';
import { resultInTime } from '../calls';
import type { LiveModel } from '../model';
import type { Session } from '../session';
import type { Sessions } from '../sessions';
import type { DesignLoop } from './loop';

export interface DesignServices {
  sessions: Sessions;
  /** Installs SciPy, unless it is there. */
  requireScipy(context: CommandContext): Promise<void>;
}

/** Does `work` in a turn of its own, on the declarations that the case has now. */
export async function designTurn<Result extends object>(
  { sessions, requireScipy }: DesignServices,
  type: string,
  { session_id, timeout }: { session_id?: string; timeout?: number },
  context: CommandContext,
  work: (design: DesignLoop, model: LiveModel, session: Session) => Promise<Result>,
): Promise<Result & { session_id: string }> {
  const session = sessions.find(session_id, context.actor, 'write');
  session.refuseIfEnded();
  await requireScipy(context);
  const turn = session.change({ type, actor: context.actor }, async (model) => {
    model.refuseIfBroken();
    await model.design.follow();
    return { ...(await work(model.design, model, session)), session_id: session.id };
  });
  return resultInTime(session, turn, context, timeout);
}

export function refuseWhileOptimizing({ optimization }: DesignLoop): void {
  if (optimization?.status.state !== 'running') return;
  const { actor } = optimization.status;
  throw new WorkbenchError('SessionBusy', `An optimisation by ${actor.name} is running.`, {
    status: 409,
    hint: 'Wait for it, or stop it with session_pause.',
  });
}
