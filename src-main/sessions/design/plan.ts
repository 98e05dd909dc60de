import { z } from 'zod';
import { quantitySchema } from '../../cases/conditions/schema';
import { gradientMethodSchema } from '../../cases/interface/schema';
import { invalid, WorkbenchError } from '../../platform/errors';
import type { DesignLoop } from './loop';
import type { OptimizationStatus } from './schema';
import { namesOrAll, numberFor, termNamed } from './values';

// SLSQP keeps dense matrices.
const MAX_VARIABLES = 1000;
const DEFAULT_ITERATIONS = 50;

const range = { min: quantitySchema.optional(), max: quantitySchema.optional() };

export const planArguments = z.object({
  minimize: z.string().optional().describe('An output'),
  vary: z.array(z.string()).min(1).optional().describe('Inputs; by default those in `bounds`'),
  bounds: z
    .record(z.string(), z.strictObject(range))
    .default({})
    .describe('By input; else its declared min and max'),
  constraints: z
    .array(z.strictObject({ output: z.string(), ...range }))
    .max(100)
    .default([])
    .describe('Signs count: a downward deflection takes a min, such as "-2 mm"'),
  method: gradientMethodSchema.default('adjoint'),
  max_iterations: z
    .int()
    .min(1)
    .max(500)
    .optional()
    .describe(`It pauses after so many; ${DEFAULT_ITERATIONS} by default`),
  tolerance: z.number().min(1e-12).max(1e-5).default(1e-8).describe('Relative, on the objective'),
});

export type OptimizationPlan = Pick<OptimizationStatus, keyof z.infer<typeof planArguments>>;
type Range = { min?: number | string; max?: number | string };

function converted(design: DesignLoop, side: 'inputs' | 'outputs', name: string, given: Range) {
  const [min, max] = [given.min, given.max].map((end) =>
    end === undefined ? undefined : numberFor(design, side, name, end),
  );
  return { min, max };
}

function requireNumberOutput(design: DesignLoop, name: string): void {
  termNamed(design, 'outputs', name);
  if (design.shapeOf('outputs', name).length === 0) return;
  throw invalid(`The output "${name}" is an array.`, 'Minimise and constrain numbers.');
}

function boundsOf(design: DesignLoop, name: string, given: Range = {}) {
  const declared = design.declarations.inputs[name];
  const { min = declared.min, max = declared.max } = converted(design, 'inputs', name, given);
  if (min !== undefined && max !== undefined && min < max) return { min, max };
  throw invalid(
    `"${name}" needs a min below a max.`,
    `Give bounds: {"${name}": {"min": …, "max": …}}.`,
  );
}

export function planOptimization(
  design: DesignLoop,
  request: z.infer<typeof planArguments>,
): OptimizationPlan {
  const { minimize, method, tolerance, max_iterations = DEFAULT_ITERATIONS } = request;
  if (!minimize) throw invalid('Nothing is to be minimised.', 'Name an output as `minimize`.');
  requireNumberOutput(design, minimize);
  const bounded = Object.keys(request.bounds);
  const wanted = request.vary ?? bounded;
  if (wanted.length === 0) throw invalid('Nothing is to be varied.', 'Name inputs as `vary`.');
  const vary = namesOrAll(design, 'inputs', wanted);
  const idle = bounded.find((name) => !vary.includes(name));
  if (idle) throw invalid(`"${idle}" has bounds, but is not varied.`, 'Add it to `vary`.');

  const sizes = vary.map((name) => design.shapeOf('inputs', name).reduce((a, b) => a * b, 1));
  const count = sizes.reduce((a, b) => a + b);
  if (count > MAX_VARIABLES) {
    throw new WorkbenchError(
      'TooLarge',
      `That is ${count} variables; the limit is ${MAX_VARIABLES}.`,
      {
        hint: 'Declare x_surface on a smaller part, or give session_gradients to an optimiser of your own.',
      },
    );
  }
  const constraints = request.constraints.map(({ output, ...given }) => {
    requireNumberOutput(design, output);
    const { min, max } = converted(design, 'outputs', output, given);
    if ((min ?? max) === undefined || (min ?? -Infinity) > (max ?? Infinity)) {
      throw invalid(
        `The constraint on "${output}" has no range.`,
        'Give a min, a max, or a min up to its max.',
      );
    }
    return { output, min, max };
  });
  const bounds = Object.fromEntries(
    vary.map((name) => [name, boundsOf(design, name, request.bounds[name])]),
  );
  return { minimize, vary, bounds, constraints, method, max_iterations, tolerance };
}
