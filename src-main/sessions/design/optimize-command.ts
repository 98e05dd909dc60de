import { z } from 'zod';
import { designValuesSchema } from '../../cases/interface/schema';
import { defineCommand, type Actor } from '../../platform/command';
import { invalid, WorkbenchError } from '../../platform/errors';
import { waitWithProgress } from '../../platform/progress';
import { sessionArgument, timeoutArgument } from '../calls';
import type { DesignLoop } from './loop';
import { designTurn, refuseWhileOptimizing, type DesignServices } from './calls';
import { Optimization } from './optimization';
import { planArguments, planOptimization } from './plan';
import { optimizationSchema } from './schema';

const MESH_CAVEAT =
  'The result holds for this mesh. session_error_estimate tells how far its outputs are from those of a fine one.';

function resumed(
  { optimization }: DesignLoop,
  request: z.infer<typeof planArguments>,
  actor: Actor,
) {
  const { minimize, vary, bounds, constraints } = request;
  if (minimize || vary || Object.keys(bounds).length + constraints.length > 0) {
    throw invalid('resume goes on with the same problem.', 'Leave out either it or the problem.');
  }
  if (optimization?.status.state === 'paused') optimization.resume(actor, request.max_iterations);
  if (optimization?.status.state === 'running') return optimization;
  throw new WorkbenchError('NothingToResume', 'No optimisation is paused.', {
    status: 409,
    hint: 'session_status has the last one under design.optimization. Start one with `minimize`.',
  });
}

export function optimizeCommand(services: DesignServices) {
  return defineCommand({
    name: 'session_optimize',
    description:
      "Minimise an output under bounds and constraints, with SciPy's SLSQP on adjoint gradients. " +
      'Read `converged` and `feasible`. If `busy` it goes on: session_status follows it and ' +
      'session_pause stops it. session_write_back keeps the result.',
    toolset: 'design',
    effect: 'write',
    input: z.object({
      ...sessionArgument,
      ...planArguments.shape,
      resume: z
        .boolean()
        .default(false)
        .describe('Go on with the paused one, or wait for the running one'),
      ...timeoutArgument,
    }),
    output: optimizationSchema.extend({
      session_id: z.string(),
      busy: z.boolean(),
      iterations: z.number(),
      inputs: designValuesSchema.describe('Where the session stands now'),
      outputs: designValuesSchema.describe('Of the last row of the history'),
      warnings: z.array(z.string()),
    }),
    hasArrays: true,
    async handler(input, context) {
      const { actor } = context;
      const begun = await designTurn(
        services,
        'optimize',
        { session_id: input.session_id },
        context,
        async (design, model, session) => {
          const wasRunning = design.optimization?.status.state === 'running';
          if (!input.resume) refuseWhileOptimizing(design);
          const optimization = input.resume
            ? resumed(design, input, actor)
            : new Optimization(model, planOptimization(design, input), actor);
          design.optimization = optimization;
          if (!wasRunning) optimization.stopped = session.optimize(optimization);
          return { optimization, design };
        },
      );
      const { optimization, design, session_id } = begun;
      const progress = () => `Iteration ${Math.max(0, optimization.status.history.length - 1)}`;
      const isDone = await waitWithProgress(optimization.stopped, input.timeout, context, progress);
      if (isDone) await optimization.stopped;
      const { status } = optimization;
      const last = status.history.at(-1);
      return {
        ...status,
        session_id,
        busy: !isDone,
        iterations: last?.iteration ?? 0,
        inputs: design.inputs,
        outputs: last?.outputs ?? {},
        warnings: [...(design.status.design.evaluation?.warnings ?? []), MESH_CAVEAT],
      };
    },
  });
}
