import { z } from 'zod';
import { defineCommand } from '../../platform/command';
import type { Compute } from '../../platform/compute-process';
import { WorkbenchError } from '../../platform/errors';
import type { ResultDependencies } from '../commands';
import { provenanceSchema, type Provenance } from '../reply-schema';
import { resolveSeries, type Series } from '../series';
import { orShown, resolveSource, sourceSchema, type Source } from '../source';
import { nonFiniteCause } from '../summary';
import { extremesSchema, yieldStressArgument, type Extreme, type FoundExtremes } from './schema';
import type { DerivedTasks } from './tasks';

const inputSchema = sourceSchema.extend({
  variable: z.string().min(1).max(200).describe('Such as NODAL_VON_MISES_STRESS or DISPLACEMENT_Y'),
  association: z.enum(['point', 'cell']).optional().describe('If both have the variable'),
  parts: z.array(z.string().min(1)).max(100).optional().describe('Also within each of these'),
  all_steps: z.boolean().optional().describe('Over every written step'),
  yield_stress: yieldStressArgument,
});

type Searched = Awaited<ReturnType<DerivedTasks['resultExtremes']>>;
type Input = z.infer<typeof inputSchema>;

async function stepsOf(input: Input, deps: ResultDependencies): Promise<Omit<Series, 'name'>> {
  const source = orShown(input, deps.shown());
  if (!input.all_steps) {
    const step = await resolveSource(source, deps);
    return { steps: [step], warnings: step.warnings };
  }
  if ((input.step ?? input.time ?? input.mode) !== undefined) {
    throw new WorkbenchError('InvalidArguments', 'all_steps leaves no step to choose.', {
      hint: 'Leave out either all_steps, or step, time and mode.',
    });
  }
  return resolveSeries(source, deps);
}

/** Among equals, the earlier step stays. */
function merge<Found extends FoundExtremes>(
  earlier: FoundExtremes | undefined,
  found: Found,
  { step, time, mode }: Provenance,
): Found {
  function further(sign: number, old: Extreme | null = null, now: Extreme | null = null) {
    if (!now || (old && sign * old.value >= sign * now.value)) return old;
    return { ...now, step, time, mode };
  }
  return {
    ...found,
    min: further(-1, earlier?.min, found.min),
    max: further(1, earlier?.max, found.max),
    non_finite_count: (earlier?.non_finite_count ?? 0) + found.non_finite_count,
  };
}

export function extremesCommand(deps: ResultDependencies, compute: Compute<DerivedTasks>) {
  return defineCommand({
    name: 'results_extremes',
    description:
      "Where a variable, or a vector's magnitude, is least and greatest: value, id and coordinates, by part, at one step or over all. Also gives the least SAFETY_FACTOR.",
    toolset: 'results',
    effect: 'read',
    input: inputSchema,
    output: provenanceSchema.partial().extend({
      variable: z.string(),
      association: z.enum(['point', 'cell']),
      is_magnitude: z.boolean(),
      ...extremesSchema.shape,
      parts: z.array(extremesSchema.extend({ part: z.string() })),
      steps_searched: z.number(),
      warnings: z.array(z.string()),
    }),
    paths: ['file'],
    verbatim: ['parts'],
    async handler(input) {
      const { variable, association, parts, yield_stress: yieldStress } = input;
      const { steps, warnings } = await stepsOf(input, deps);
      async function search({ provenance }: Source, earlier?: Searched): Promise<Searched> {
        const query = { file: provenance.file, variable, association, parts, yieldStress };
        const found = await compute.run('resultExtremes', query);
        return {
          ...found,
          whole: merge(earlier?.whole, found.whole, provenance),
          parts: found.parts.map((part, i) => merge(earlier?.parts[i], part, provenance)),
          caveats: [...new Set([...(earlier?.caveats ?? []), ...found.caveats])],
        };
      }
      let found = await search(steps[0]);
      for (const step of steps.slice(1)) found = await search(step, found);
      const leftOut = found.whole.non_finite_count;
      const nonFinite = `${leftOut} values of ${variable} are NaN or infinite, and left out. ${nonFiniteCause({ name: variable, ...found })}`;
      return {
        ...(steps.length === 1 && steps[0].provenance),
        variable,
        association: found.association,
        is_magnitude: found.isMagnitude,
        ...found.whole,
        parts: found.parts,
        steps_searched: steps.length,
        warnings: [...warnings, ...found.caveats, ...(leftOut > 0 ? [nonFinite] : [])],
      };
    },
  });
}
