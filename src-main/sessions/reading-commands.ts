import { z } from 'zod';
import { defineCommand, type CommandContext } from '../platform/command';
import { WorkbenchError } from '../platform/errors';
import { fromPointer, isObject, valueAt } from '../platform/json';
import { alternativesHint } from '../platform/suggest';
import {
  partArgument,
  resultInTime,
  sessionArgument,
  type Selected,
  stampOf,
  stampSchema,
  variableArgument,
} from './calls';
import type { Frames } from './frames';
import { currentLoads } from './loads';
import type { LiveModel } from './model';
import { elementReportSchema, liveFrameSchema, nodeReportSchema } from './schema';
import type { Session } from './session';
import type { Sessions } from './sessions';

const variablesArgument = z.array(variableArgument).max(32);

/** Reads of a live model, which are answered between its steps. */
export function readingCommands(sessions: Sessions, frames: Frames, selected: Selected) {
  function read<Result>(
    id: string | undefined,
    context: CommandContext,
    work: (model: LiveModel, session: Session) => Promise<Result>,
  ) {
    const session = sessions.find(id, context.actor, 'read');
    const turn = session.turn(async (model) => {
      model.refuseIfBroken();
      return { ...(await work(model, session)), ...stampOf(session, model) };
    });
    return resultInTime(session, turn, context);
  }

  const parameters = defineCommand({
    name: 'session_get_parameters',
    description: "The session's settings as the solver uses them, with Kratos' defaults.",
    toolset: 'sessions',
    effect: 'read',
    input: z.object({
      ...sessionArgument,
      path: z
        .string()
        .regex(/^(\/|$)/, 'must be a JSON pointer, as in /solver_settings')
        .default(''),
    }),
    output: stampSchema.extend({ path: z.string(), parameters: z.unknown() }),
    verbatim: ['parameters'],
    handler: ({ session_id, path }, context) =>
      read(session_id, context, async ({ link }) => {
        let value: unknown = (await link.request('parameters', {})).parameters;
        for (const key of fromPointer(path)) {
          const keys = isObject(value) || Array.isArray(value) ? Object.keys(value) : [];
          if (!keys.includes(key)) {
            const hint = alternativesHint(key, keys, 'keys');
            throw new WorkbenchError('NotFound', `Nothing stands at ${path}.`, {
              status: 404,
              hint,
            });
          }
          value = valueAt(value, [key]);
        }
        return { path, parameters: value };
      }),
  });

  const modelInfo = defineCommand({
    name: 'session_model_info',
    description: "The live model's parts with their sizes, and its nodal variables.",
    toolset: 'sessions',
    effect: 'read',
    input: z.object({
      ...sessionArgument,
      ...partArgument,
      depth: z.int().min(0).max(32).default(4),
    }),
    output: stampSchema.loose(),
    handler: ({ session_id, ...query }, context) =>
      read(session_id, context, ({ link }) => link.request('model_info', query)),
  });

  const fieldSummary = defineCommand({
    name: 'session_field_summary',
    description:
      "A live field's min, max and mean, and where its extremes lie. For stresses use location " +
      '"elements", which takes the worst integration point of each.',
    toolset: 'sessions',
    core: true,
    effect: 'read',
    input: z.object({
      ...sessionArgument,
      variable: variableArgument,
      ...partArgument,
      location: z.enum(['nodes', 'elements']).default('nodes'),
    }),
    output: stampSchema.loose(),
    handler: ({ session_id, ...query }, context) =>
      read(session_id, context, async ({ link }) => ({
        ...query,
        ...(await link.request('field_summary', query)),
      })),
  });

  const inspectNode = defineCommand({
    name: 'session_inspect_node',
    description: "A live node's values, fixity and loads; by default the engineer's selection.",
    toolset: 'sessions',
    core: true,
    effect: 'read',
    input: z.object({
      ...sessionArgument,
      node_id: z.int().min(0).optional(),
      variables: variablesArgument.optional(),
      ...partArgument,
    }),
    output: nodeReportSchema.extend(stampSchema.shape),
    async handler({ session_id, node_id, variables, model_part }, context) {
      return read(session_id, context, async ({ link, blueprint, timeline }, session) => {
        const node =
          node_id === undefined ? selected('node', session) : { id: node_id, model_part };
        const query = { node_id: node.id, model_part: node.model_part, variables };
        const report = await link.request('inspect_node', query);
        const loads = currentLoads(blueprint.settings, timeline.changes);
        return {
          ...report,
          loads: loads.filter((load) => report.model_parts.includes(load.model_part)),
        };
      });
    },
  });

  const inspectElement = defineCommand({
    name: 'session_inspect_element',
    description:
      "A live element's stresses at each integration point, and its material; by default the " +
      "engineer's selection.",
    toolset: 'sessions',
    effect: 'read',
    input: z.object({
      ...sessionArgument,
      element_id: z.int().min(0).optional(),
      variables: variablesArgument.optional(),
      ...partArgument,
    }),
    output: elementReportSchema.extend(stampSchema.shape),
    verbatim: ['values'],
    async handler({ session_id, element_id, variables, model_part }, context) {
      return read(session_id, context, ({ link }, session) => {
        const element =
          element_id === undefined ? selected('element', session) : { id: element_id, model_part };
        return link.request('inspect_element', {
          element_id: element.id,
          model_part: element.model_part,
          variables,
        });
      });
    },
  });

  const frame = defineCommand({
    name: 'session_frame',
    description: "Fields on the drawn surface, from the solver's memory. Paced while it advances.",
    toolset: 'sessions',
    effect: 'read',
    input: z.object({
      ...sessionArgument,
      variables: variablesArgument.default([]),
      model_part: z.string().optional().describe("One of the session's meshes"),
      geometry_key: z.string().optional().describe('Of the surface that you have'),
    }),
    output: liveFrameSchema,
    hasArrays: true,
    async handler({ session_id, ...request }, context) {
      const session = sessions.find(session_id, context.actor, 'read');
      return resultInTime(session, frames.read(session, request), context);
    },
  });

  return [parameters, modelInfo, fieldSummary, inspectNode, inspectElement, frame] as const;
}
