import { z } from 'zod';
import type { Cases } from '../cases/cases';
import type { Jobs } from '../jobs/jobs';
import { pickedSchema } from '../meshes/selection/schema';
import { defineCommand, type Actor } from '../platform/command';
import { WorkbenchError } from '../platform/errors';
import type { Sessions } from '../sessions/sessions';
import {
  annotationSchema,
  viewOutcomeSchema,
  viewRequestSchema,
  viewStateSchema,
  type ViewRequest,
} from './schema';
import type { SharedView } from './shared-view';

export interface ViewDependencies {
  view: SharedView;
  cases: Cases;
  jobs: Jobs;
  sessions: Sessions;
}

const NOTHING_SHOWN = {
  session_id: null,
  job_id: null,
  files: [],
  step: null,
  time: null,
  mode: null,
  field: null,
  component: null,
  range: null,
  warp_factor: null,
  camera: null,
  selection: null,
  follow_agent: false,
};

const viewSchema = viewStateSchema.extend({
  picked: pickedSchema.omit({ picks: true }).nullable().describe('mdpa_select lists its members'),
  window_open: z.boolean(),
  case_dir: z.string().nullable(),
  parameters_file: z.string().nullable(),
  annotations: z.array(annotationSchema),
});

export function viewCommands({ view, cases, jobs, sessions }: ViewDependencies) {
  const { events } = cases.services;

  function look(actor: Actor): z.infer<typeof viewSchema> {
    const open = cases.attention.look(actor);
    const state = view.state ?? NOTHING_SHOWN;
    const picked = view.state?.picked;
    if (state.session_id) sessions.noteSeen(actor, state.session_id);
    return {
      window_open: view.isOpen,
      case_dir: open?.case_dir ?? null,
      parameters_file: open?.parameters_file ?? null,
      ...state,
      picked: picked
        ? { path: picked.path, kind: picked.kind, count: picked.count, measure: picked.measure }
        : null,
      annotations: view.annotationsOf(open?.case_dir),
    };
  }

  /** Refuses what does not exist before the engineer is bothered, and names the case. */
  async function complete(request: ViewRequest, actor: Actor): Promise<ViewRequest> {
    const { session_id, job_id, case_dir } = request;
    if (session_id && job_id) {
      throw new WorkbenchError(
        'ValidationError',
        'The window shows a session or a job, not both.',
        {
          hint: 'Give session_id or job_id.',
        },
      );
    }
    if (job_id) return { ...request, case_dir: jobs.get(job_id).meta.source_case_dir };
    if (session_id) {
      return {
        ...request,
        case_dir: sessions.find(session_id, actor, 'read').status.original_case_dir,
      };
    }
    if (!case_dir) return request;
    return { ...request, case_dir: (await cases.locate({ case_dir }, actor, 'read')).case_dir };
  }

  const get = defineCommand({
    name: 'view_get',
    description:
      'What the engineer is looking at: case, session or job, time, field, camera and selection. ' +
      'Call it when they say "here" or "this".',
    toolset: 'view',
    core: true,
    effect: 'read',
    input: z.object({}),
    output: viewSchema,
    handler: async (_input, { actor }) => look(actor),
  });

  const set = defineCommand({
    name: 'view_set',
    description: 'Show the engineer something. What you leave out stays as it is.',
    toolset: 'view',
    core: true,
    effect: 'show',
    input: viewRequestSchema,
    output: viewSchema.extend({ outcome: viewOutcomeSchema }),
    paths: ['case_dir'],
    async handler(input, { actor }) {
      const request = await complete(input, actor);
      const { outcome = 'shown', message } = await view.ask((request_id) =>
        events.emit('view.requested', { request_id, request }, actor),
      );
      if (outcome !== 'failed') return { outcome, ...look(actor) };
      throw new WorkbenchError('CannotShow', message ?? 'The window cannot show that.', {
        hint: 'view_get tells what it shows now.',
      });
    },
  });

  const screenshot = defineCommand({
    name: 'view_screenshot',
    description: 'A picture of the viewport as the engineer sees it, with its legend and pins.',
    toolset: 'view',
    core: true,
    effect: 'read',
    input: z.object({}),
    output: viewSchema.extend({ image: z.object({ mime_type: z.string(), data: z.string() }) }),
    async handler(_input, { actor }) {
      const { image, message } = await view.ask((request_id) =>
        events.emit('view.screenshot_requested', { request_id }, actor),
      );
      if (image) return { ...look(actor), image: { mime_type: 'image/png', data: image } };
      throw new WorkbenchError('NothingShown', message ?? 'The window shows no model.', {
        status: 409,
        hint: 'Show one with view_set.',
      });
    },
  });

  const report = defineCommand({
    name: 'view_report',
    description: 'How the window tells what it shows, and answers view_set and view_screenshot.',
    toolset: 'view',
    effect: 'read',
    engineerOnly: true,
    input: z.object({
      state: viewStateSchema,
      request_id: z.string().optional(),
      outcome: viewOutcomeSchema.optional(),
      message: z.string().optional(),
      image: z.string().optional().describe('PNG in base64'),
    }),
    output: z.object({}),
    async handler({ state, request_id, ...answer }) {
      view.report(state, request_id, answer);
      return {};
    },
  });

  return [get, set, screenshot, report] as const;
}
