import type { Actor } from '../platform/command';
import type { LiveModel } from './model';
import type { StepRecord, StopReason } from './schema';

export interface AdvanceRequest {
  steps: number;
  until_time?: number;
  output: boolean;
  stop_on_unconverged: boolean;
}

export interface Stop {
  reason: StopReason;
  message: string | null;
}

// Time is summed in floating point: ten steps of 0.1 fall just short of 1.
const TIME_ROUNDING = 1e-9;

/** One caller's request to step, from when it is queued until it stops. */
export class Advance {
  readonly history: StepRecord[] = [];
  stop?: Stop;
  private pausedBy?: Actor;

  constructor(
    readonly actor: Actor,
    readonly request: AdvanceRequest,
  ) {}

  pause(actor: Actor): void {
    this.pausedBy ??= actor;
  }

  /** Why no further step is to be taken, if so. */
  reasonToStop(model: LiveModel): Stop | undefined {
    const { steps, until_time, stop_on_unconverged } = this.request;
    const last = this.history.at(-1);
    const stop = (reason: StopReason, message: string | null = null) => ({ reason, message });
    if (last?.converged === false && (stop_on_unconverged || last.reason === 'not_finite')) {
      return stop('not_converged', `Step ${last.step} did not converge.`);
    }
    const passed = last && passedLimit(model, last);
    if (passed) return stop('watch_condition', passed);
    if (model.clock.finished) return stop('end_time_reached');
    if (until_time === undefined) {
      if (this.history.length >= steps) return stop('steps_completed');
    } else if (model.clock.time >= until_time - TIME_ROUNDING * Math.abs(until_time)) {
      return stop('until_time_reached');
    }
    return this.pausedBy && stop('paused', `Paused by ${this.pausedBy.name}.`);
  }
}

/** Only the step that passes a limit stops, so that the run can then go on. */
function passedLimit(model: LiveModel, last: StepRecord): string | undefined {
  const before = model.timeline.steps.at(-2)?.watches ?? {};
  for (const { name, stop_when } of model.watches.values()) {
    if (!stop_when) continue;
    const { above = Infinity, below = -Infinity } = stop_when;
    const isBeyond = (value: number | undefined) =>
      value !== undefined && (value > above || value < below);
    const value = last.watches[name];
    if (!isBeyond(value) || isBeyond(before[name])) continue;
    return `${name} is ${value}, ${value > above ? `above ${above}` : `below ${below}`}.`;
  }
  return undefined;
}
