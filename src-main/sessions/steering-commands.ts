import { z } from 'zod';
import { valueSchema } from '../cases/value-schema';
import { defineCommand, type CommandContext } from '../platform/command';
import { invalid, WorkbenchError } from '../platform/errors';
import {
  partArgument,
  resultInTime,
  sessionArgument,
  type Selected,
  stampOf,
  stampSchema,
  variableArgument,
} from './calls';
import { currentTimeStep, planLoadChange } from './loads';
import type { LiveModel } from './model';
import { loadSchema, watchSchema } from './schema';
import type { Session } from './session';
import type { Sessions } from './sessions';
import { setWatch } from './watches';

const perComponent = <Item extends z.ZodType>(item: Item) =>
  z.union([item, z.array(item.nullable()).length(3)]);

const materialSchema = z
  .strictObject({ ...partArgument, variable: variableArgument, value: z.number() })
  .refine(
    ({ variable, value }) =>
      variable === 'POISSON_RATIO'
        ? value > -1 && value < 0.5
        : value > 0 || (value === 0 && variable.startsWith('RAYLEIGH')),
    'is not a possible value of that variable',
  );

const loadRequestSchema = z.strictObject({
  ...partArgument,
  variable: variableArgument.optional(),
  process_list: z.string().optional(),
  index: z.int().min(0).optional(),
  modulus: valueSchema.optional(),
  direction: z
    .array(z.number())
    .length(3)
    .refine((parts) => parts.some(Boolean), 'is zero')
    .optional(),
  value: perComponent(valueSchema).optional(),
});

/** Changing a live model between its steps. */
export function steeringCommands(sessions: Sessions, selected: Selected) {
  function change<Result extends object>(
    type: string,
    input: { session_id?: string },
    context: CommandContext,
    work: (model: LiveModel, session: Session) => Promise<Result & { warnings?: string[] }>,
  ) {
    const session = sessions.find(input.session_id, context.actor, 'write');
    const turn = session.change({ type, actor: context.actor, arguments: input }, async (model) => {
      model.refuseIfBroken();
      const result = await work(model, session);
      const stamp = stampOf(session, model);
      return { ...result, ...stamp, warnings: [...(result.warnings ?? []), ...stamp.warnings] };
    });
    return resultInTime(session, turn, context);
  }

  const setParameters = defineCommand({
    name: 'session_set_parameters',
    description:
      'Change the time step, end time, a material value or a load from the next step on. The ' +
      "case's files stay as they are. session_status lists the loads.",
    toolset: 'sessions',
    core: true,
    effect: 'write',
    input: z.object({
      ...sessionArgument,
      time_step: z.number().positive().optional(),
      end_time: z.number().optional(),
      material: materialSchema.optional(),
      load: loadRequestSchema.optional().describe('Name as much as tells it from the others'),
    }),
    output: stampSchema.extend({
      end_time: z.number(),
      finished: z.boolean(),
      previous: z.object({
        time_step: z.number().nullable().optional(),
        end_time: z.number().optional(),
        material: z.number().nullable().optional(),
        load: loadSchema.optional(),
      }),
    }),
    async handler(input, context) {
      const { time_step, end_time, material, load } = input;
      if ([time_step, end_time, material, load].every((given) => given === undefined)) {
        throw invalid('Nothing is to be changed.', 'Give time_step, end_time, material or load.');
      }
      return change('set_parameters', input, context, async (model) => {
        const { settings } = model.blueprint;
        const { changes } = model.timeline;
        const planned = load && planLoadChange(load, settings, changes, model.clock.time);
        const previous = {
          ...(time_step !== undefined && { time_step: currentTimeStep(settings, changes) }),
          ...(end_time !== undefined && { end_time: model.clock.end_time }),
          load: planned?.previous,
        };
        const process = planned?.process;
        const done = await model.setParameters({ time_step, end_time, material, process });
        const { end_time: endTime, finished } = done.clock;
        const previousMaterial = material && { material: done.previous_material };
        return {
          end_time: endTime,
          finished,
          warnings: planned?.warnings,
          previous: { ...previous, ...previousMaterial },
        };
      });
    },
  });

  const setNodalValues = defineCommand({
    name: 'session_set_nodal_values',
    description:
      "Set, fix or free a nodal variable, and hold that over later steps against the case's own " +
      'conditions. Without node_ids, on the whole part.',
    toolset: 'sessions',
    effect: 'write',
    input: z.object({
      ...sessionArgument,
      variable: variableArgument,
      value: perComponent(z.number()).optional().describe('null leaves a component alone'),
      node_ids: z.array(z.int().min(0)).min(1).max(1_000_000).optional(),
      ...partArgument,
      fix: perComponent(z.boolean()).optional(),
      release: z.boolean().default(false).describe('End the hold instead'),
    }),
    output: stampSchema.extend({
      variable: z.string(),
      model_part: z.string(),
      nodes_changed: z.number(),
      value: z.unknown(),
      fix: z.unknown(),
    }),
    async handler(input, context) {
      const { variable, value, fix, node_ids, model_part, release } = input;
      if (release === (value !== undefined || fix !== undefined)) {
        throw invalid(
          'There is nothing, or too much, to do.',
          'Give value or fix, or release alone.',
        );
      }
      return change('set_nodal_values', input, context, async (model) => {
        const request = { variable_name: variable, value, fix, node_ids, model_part, release };
        const result = await model.setNodalValues(request);
        return { ...result, variable, value: value ?? null, fix: fix ?? null };
      });
    },
  });

  const watch = defineCommand({
    name: 'session_watch',
    description:
      "Record a value at every step, which the window plots live: a node's, a part's sum of " +
      "reactions, or a field's extreme. Advances and session_history give the values.",
    toolset: 'sessions',
    effect: 'write',
    approval: 'none',
    input: z.object({
      ...sessionArgument,
      ...watchSchema.partial({ name: true, variable: true }).shape,
      kind: watchSchema.shape.kind.default('point'),
      point: z.array(z.number()).length(3).optional().describe('Takes the nearest node'),
      remove: z.boolean().default(false).describe('Remove the watch of that name'),
    }),
    output: stampSchema.extend({
      name: z.string(),
      value: z.number().nullable().describe('At present'),
      watches: z.array(watchSchema),
    }),
    handler: (input, context) =>
      change('watch', input, context, async (model, session) => {
        const { session_id: _id, ...request } = input;
        const result = await setWatch(model, request, () => selected('node', session));
        return { ...result, watches: [...model.watches.values()] };
      }),
  });

  const execPython = defineCommand({
    name: 'session_exec_python',
    description:
      'Run Python in the session, with KM, model, stage, session and parameters in scope. Off ' +
      'unless the workbench was started with KRATOS_MCP_ALLOW_EXEC=1. A rewind runs it again.',
    toolset: 'sessions',
    effect: 'destructive',
    input: z.object({ ...sessionArgument, code: z.string().max(1_000_000) }),
    output: stampSchema.extend({
      result: z.unknown().describe('A closing expression, or the variable `result`'),
      stdout: z.string(),
    }),
    async handler(input, context) {
      if (process.env.KRATOS_MCP_ALLOW_EXEC !== '1') {
        throw new WorkbenchError('ExecDisabled', 'Running Python in a session is turned off.', {
          status: 403,
          hint: 'The user can start the workbench with KRATOS_MCP_ALLOW_EXEC=1.',
        });
      }
      return change('exec_python', input, context, async (model) => {
        const request = { code: input.code };
        const { result, stdout, traceback, clock } = await model.link.request(
          'exec_python',
          request,
        );
        model.record({ operation: 'exec_python', input: request }, clock);
        if (traceback === null) return { result, stdout };
        throw new WorkbenchError('PythonError', traceback.trim().split('\n').at(-1) ?? '', {
          hint: 'What the code did before it failed stays done.',
          details: { traceback, stdout },
        });
      });
    },
  });

  return [setParameters, setNodalValues, watch, execPython] as const;
}
