import { z } from 'zod';
import {
  designValuesSchema,
  errorEstimateSchema,
  evaluationSchema,
  gradientInfoSchema,
  gradientMethodSchema,
  gradientsSchema,
} from '../../cases/interface/schema';
import { defineCommand } from '../../platform/command';
import { invalid } from '../../platform/errors';
import { resultInTime, sessionArgument, timeoutArgument } from '../calls';
import { designTurn, refuseWhileOptimizing, type DesignServices } from './calls';
import { checkShape, givenValueSchema, inputValues, namesOrAll, termNamed } from './values';

const sessionId = { session_id: z.string() };
const names = z.array(z.string()).min(1).optional();
const ofArgument = { of: names.describe('Outputs; by default all that are numbers') };
const wrtArgument = { wrt: names.describe('Inputs; by default all that are numbers') };

/** Evaluating a live model at named inputs, and differentiating its outputs. */
export function designCommands(services: DesignServices) {
  const evaluate = defineCommand({
    name: 'session_evaluate',
    description:
      'Set inputs, solve from the last state, and give the outputs; session_status lists both. ' +
      'Read `converged`: a failed evaluation keeps the last good state.',
    toolset: 'design',
    effect: 'write',
    input: z.object({
      ...sessionArgument,
      inputs: z
        .record(z.string(), givenValueSchema)
        .default({})
        .describe('Such as {"thickness": "12 mm"}; others keep their values'),
      ...timeoutArgument,
    }),
    output: evaluationSchema.extend(sessionId),
    hasArrays: true,
    handler: (input, context) =>
      designTurn(services, 'evaluate', input, context, async (design) => {
        refuseWhileOptimizing(design);
        return design.evaluate(inputValues(design, input.inputs));
      }),
  });

  const gradients = defineCommand({
    name: 'session_gradients',
    description:
      'Total derivatives d(of)/d(wrt) at the present inputs, by a discrete adjoint: one ' +
      "transposed solve for each output. They are in the case's units.",
    toolset: 'design',
    effect: 'write',
    approval: 'none',
    input: z.object({
      ...sessionArgument,
      ...ofArgument,
      ...wrtArgument,
      method: gradientMethodSchema.default('adjoint'),
      check: z.boolean().default(false).describe('Compare with central differences'),
      ...timeoutArgument,
    }),
    output: gradientsSchema.extend(sessionId),
    hasArrays: true,
    handler: (input, context) =>
      designTurn(services, 'gradients', input, context, (design) => {
        const of = namesOrAll(design, 'outputs', input.of);
        const wrt = namesOrAll(design, 'inputs', input.wrt);
        return design.gradients({ of, wrt, method: input.method, check: input.check });
      }),
  });

  const adjoint = defineCommand({
    name: 'session_adjoint',
    description:
      'The reverse product: the sum of seed · d(output)/d(wrt) over the seeds, in one transposed ' +
      'solve. For outputs that are arrays, and for coupled adjoints.',
    toolset: 'design',
    effect: 'write',
    approval: 'none',
    input: z.object({
      ...sessionArgument,
      seeds: designValuesSchema.describe("By output, each in that output's shape"),
      ...wrtArgument,
      ...timeoutArgument,
    }),
    output: z.object({
      ...sessionId,
      derivatives: designValuesSchema,
      info: gradientInfoSchema,
      warnings: z.array(z.string()),
    }),
    hasArrays: true,
    handler: (input, context) =>
      designTurn(services, 'adjoint', input, context, (design) => {
        const seeds = Object.entries(input.seeds);
        if (seeds.length === 0)
          throw invalid('There is no seed.', 'Give one, such as {"mass": 1}.');
        for (const [name, seed] of seeds) checkShape(design, 'outputs', name, seed);
        return design.adjoint(input.seeds, namesOrAll(design, 'inputs', input.wrt));
      }),
  });

  const errorEstimate = defineCommand({
    name: 'session_error_estimate',
    description:
      "Estimate the mesh's error in outputs at the present inputs, for linear statics of solids " +
      'and steady conduction: `corrected` is value + estimate. Read `warnings` and `leaves_out`.',
    toolset: 'design',
    effect: 'write',
    approval: 'none',
    input: z.object({
      ...sessionArgument,
      ...ofArgument,
      ...timeoutArgument,
    }),
    output: z.object({ ...sessionId, estimates: z.record(z.string(), errorEstimateSchema) }),
    handler: (input, context) =>
      designTurn(services, 'error_estimate', input, context, async (design) => ({
        estimates: await design.estimateErrors(namesOrAll(design, 'outputs', input.of)),
      })),
  });

  const surface = defineCommand({
    name: 'session_surface',
    description: 'The nodes that an x_surface input displaces, in the order of its rows.',
    toolset: 'design',
    effect: 'read',
    input: z.object({
      ...sessionArgument,
      input: z.string().optional().describe('If the case has several'),
    }),
    output: z.object({
      ...sessionId,
      coordinates: z.array(z.array(z.number())),
      displacement: z.array(z.array(z.number())),
      nodes: z.array(z.number()).describe('Their ids'),
    }),
    hasArrays: true,
    handler({ session_id, input }, context) {
      const session = services.sessions.find(session_id, context.actor, 'read');
      const turn = session.turn(async ({ design, link }) => {
        await design.follow();
        if (input !== undefined) termNamed(design, 'inputs', input);
        return { ...(await link.request('design_surface', { input })), session_id: session.id };
      });
      return resultInTime(session, turn, context);
    },
  });

  const state = defineCommand({
    name: 'session_state',
    description:
      "A session's present inputs, whether it holds a solution, and that one's residual.",
    toolset: 'design',
    effect: 'read',
    input: z.object(sessionArgument),
    output: z.object({
      ...sessionId,
      inputs: designValuesSchema,
      solved: z.boolean(),
      converged: z.boolean().nullable().describe('The last evaluation'),
      residual_norm: z.number().nullable(),
    }),
    hasArrays: true,
    handler({ session_id }, context) {
      const session = services.sessions.find(session_id, context.actor, 'read');
      const turn = session.turn(async (model) => {
        model.refuseIfBroken();
        await model.design.follow();
        return { ...(await model.link.request('design_state', {})), session_id: session.id };
      });
      return resultInTime(session, turn, context);
    },
  });

  return [evaluate, gradients, adjoint, errorEstimate, surface, state] as const;
}
