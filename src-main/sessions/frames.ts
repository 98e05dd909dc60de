import { setTimeout as sleep } from 'node:timers/promises';
import type { Compute } from '../platform/compute-process';
import { inputsOf } from '../results/derived/fields';
import type { LiveModel } from './model';
import type { LiveFrame } from './schema';
import type { Session } from './session';
import type { SessionTasks } from './tasks';

export interface FrameRequest {
  variables: string[];
  model_part?: string;
  geometry_key?: string;
}

// However often they are asked for, frames take at most this share of an advancing solver's time.
const SOLVING_PER_FRAME = 30;

/** Takes fields from a solver's memory to the arrays that a window draws. */
export class Frames {
  private readonly nextAllowed = new WeakMap<Session, number>();

  constructor(private readonly compute: Compute<SessionTasks>) {}

  async read(session: Session, request: FrameRequest): Promise<LiveFrame> {
    while (session.isAdvancing && performance.now() < (this.nextAllowed.get(session) ?? 0)) {
      await sleep(20);
    }
    const frame =
      (await this.take(session, request, false)) ?? (await this.take(session, request, true));
    if (!frame) throw new Error('The compute process dropped a mesh that it had just been given.');
    return frame;
  }

  private async take(session: Session, request: FrameRequest, withMesh: boolean) {
    const { variables, geometry_key: geometryKey } = request;
    const { stamp, ...input } = await session.turn(async (model) => {
      model.refuseIfBroken();
      const started = performance.now();
      const collected = await collect(model, request, withMesh);
      const now = performance.now();
      const earliest = Math.max(now, this.nextAllowed.get(session) ?? 0);
      if (session.isAdvancing)
        this.nextAllowed.set(session, earliest + SOLVING_PER_FRAME * (now - started));
      return collected;
    });
    const key = `${session.id}/${input.key}`;
    const frame = await this.compute.run('liveFrame', { ...input, key, variables, geometryKey });
    return frame && { ...frame, ...stamp };
  }
}

async function collect(model: LiveModel, request: FrameRequest, withMesh: boolean) {
  const { link, clock, revision } = model;
  const model_part = request.model_part ?? model.summary.model_part;
  const converged = model.timeline.steps.at(-1)?.converged ?? null;
  const stamp = { model_part, step: clock.step, time: clock.time, converged, revision };
  const keyOf = (meshRevision: number) => `${model_part}/${meshRevision}`;
  if (withMesh) {
    const mesh = await link.request('geometry', { model_part });
    return { stamp, key: keyOf(mesh.revision), vtu: mesh.vtu.values, fields: [] };
  }
  const found = await link.request('fields', {
    model_part,
    variables: inputsOf(request.variables),
  });
  const fields = found.fields.map(({ name, association, values }) => ({
    name,
    association,
    ...values,
  }));
  return { stamp, key: keyOf(found.revision), fields };
}
