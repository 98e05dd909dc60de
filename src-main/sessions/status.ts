import { NO_DESIGN } from './design/schema';
import { currentLoads, currentTimeStep } from './loads';
import type { LiveModel } from './model';
import type { SessionStatus } from './schema';

const KEPT_UNCONVERGED = 100;

/** The part of a status that has no model to come from yet. */
export const BEFORE_START = {
  state: 'starting',
  pid: null,
  analysis_class: null,
  age_seconds: 0,
  idle_seconds: 0,
  busy: true,
  advancing: null,
  stop_reason: null,
  stop_message: null,
  time: 0,
  end_time: 0,
  time_step: null,
  step: 0,
  finished: false,
  steps_recorded: 0,
  unconverged_steps: [],
  needs_rewind: false,
  revision: 0,
  rewinds: 0,
  model_part: null,
  meshes: [],
  snapshots: [],
  watches: [],
  loads: [],
  interface: { inputs: {}, outputs: {} },
  commands: [],
  counters: {},
  design: NO_DESIGN,
  returncode: null,
  death_reason: null,
} satisfies Partial<SessionStatus>;

/** Nothing runs in a session that has ended. */
export function atRest({ design }: SessionStatus) {
  const { optimization } = design;
  const ended = { state: 'failed', reason: 'The session ended.' } as const;
  const isCutShort = optimization?.state === 'running';
  return {
    busy: false,
    advancing: null,
    design: isCutShort ? { ...design, optimization: { ...optimization, ...ended } } : design,
  };
}

/** What anyone who takes a number from this model must know. */
export function modelWarnings({ timeline, warnings }: LiveModel): string[] {
  if (timeline.unconverged.length === 0) return warnings;
  const steps = timeline.unconverged.slice(0, 5).join(', ');
  const more = timeline.unconverged.length > 5 ? ' and more' : '';
  const unconverged =
    `Step ${steps}${more} did not converge, so the values there and after may be wrong. ` +
    'session_rewind(name: "last_good") goes back; then try a smaller time step.';
  return [unconverged, ...warnings];
}

export function modelStatus(model: LiveModel) {
  const { timeline, blueprint, summary } = model;
  return {
    ...model.clock,
    ...model.design.status,
    analysis_class: summary.analysis_class,
    model_part: summary.model_part,
    meshes: summary.meshes,
    time_step: currentTimeStep(blueprint.settings, timeline.changes),
    loads: currentLoads(blueprint.settings, timeline.changes),
    steps_recorded: timeline.steps.length,
    unconverged_steps: timeline.unconverged.slice(0, KEPT_UNCONVERGED),
    needs_rewind: model.isBroken,
    revision: model.revision,
    rewinds: model.rewinds,
    snapshots: [...model.snapshots].map(([name, { clock }]) => {
      return { name, step: clock.step, time: clock.time };
    }),
    watches: [...model.watches.values()],
  } satisfies Partial<SessionStatus>;
}
