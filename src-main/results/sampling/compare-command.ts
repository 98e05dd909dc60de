import { z } from 'zod';
import { distanceBetween } from '../../mesh/query/bounds';
import { defineCommand } from '../../platform/command';
import { WorkbenchError } from '../../platform/errors';
import { csvArgument, saveCsv, writesCsv } from '../csv';
import { indexArgument, placeOf, placeSchema, variableName } from '../place';
import { compareProbes, comparisonWarnings, overAllSteps, pairSteps } from './compare';
import { fileProber, type SamplingDependencies } from './dependencies';
import { comparisonSchema, type StepComparison, type Worst } from './schema';
import { resolveTimed, timedSourceSchema } from './timed-source';

const inputSchema = z.object({
  reference: timedSourceSchema,
  candidate: timedSourceSchema,
  variable: variableName,
  mode: z.enum(['field', 'history']).default('field').describe('history compares one place'),
  reference_series: z.string().nullish(),
  candidate_series: z.string().nullish(),
  ...placeSchema.shape,
  entity_index: indexArgument,
  interpolate: z.boolean().optional().describe('Needed where the meshes differ'),
  atol: z.number().min(0).default(1e-8),
  rtol: z.number().min(0).default(1e-5),
  time_atol: z.number().min(0).default(1e-12),
  csv_file: csvArgument,
});

type Input = z.infer<typeof inputSchema>;

/** As a share of the coordinates, which legacy files round. */
const SAME_PLACE = 1e-6;

/** Gives the function that compares two files, which adds its doubts to `warnings`. */
function comparer(
  input: Input,
  deps: SamplingDependencies,
  signal: AbortSignal,
  warnings: string[],
) {
  const { variable, association, interpolate, atol, rtol } = input;
  if (input.mode === 'field') {
    if ((input.point ?? input.entity_index ?? input.node_id ?? input.element_id) !== undefined) {
      throw new WorkbenchError(
        'InvalidArguments',
        'A field is compared everywhere, not at a place.',
        {
          hint: 'Leave out the place, or give mode: "history".',
        },
      );
    }
    const query = { variable, association, interpolate, atol, rtol };
    return (reference: string, candidate: string) => {
      signal.throwIfAborted();
      return deps.sampling.run('compareFields', { reference, candidate, ...query });
    };
  }
  const probeFile = fileProber(deps, signal);
  const query = { variable, association, interpolate, place: placeOf(input, 'entity_index') };
  return async (reference: string, candidate: string) => {
    const ours = await probeFile(reference, query);
    const theirs = await probeFile(candidate, { ...query, association: ours.association });
    const gap = distanceBetween(ours.coordinates, theirs.coordinates);
    const doubts = [...ours.warnings, ...theirs.warnings];
    if (gap > SAME_PLACE * Math.hypot(...ours.coordinates))
      doubts.push(
        `The two places lie ${gap.toPrecision(4)} apart. Give a point, with interpolate: true.`,
      );
    if (warnings.length === 0) warnings.push(...new Set(doubts));
    return compareProbes(ours, theirs, input);
  };
}

export function compareCommand(deps: SamplingDependencies) {
  return defineCommand({
    name: 'results_compare',
    description:
      'Compares a variable between two runs, step by step: the whole field, or the history at one place. It passes within atol + rtol·|reference|.',
    toolset: 'results',
    effect: 'read',
    ...writesCsv,
    input: inputSchema,
    output: comparisonSchema.extend({ csv_file: z.string().optional() }),
    paths: ['csv_file'],
    verbatim: ['component_max_absolute_error', 'reference_value', 'candidate_value'],
    async handler(input, { actor, signal }) {
      const { variable, atol, rtol, time_atol } = input;
      const doubts: string[] = [];
      const compare = comparer(input, deps, signal, doubts);
      const reference = await resolveTimed(input.reference, input.reference_series, deps);
      const candidate = await resolveTimed(input.candidate, input.candidate_series, deps);
      const comparisons: StepComparison[] = [];
      let worst: Worst | null = null;
      for (const [ours, theirs] of pairSteps(reference, candidate, time_atol)) {
        const { worst: here, ...errors } = await compare(ours.file, theirs.file);
        const time = ours.time ?? null;
        if (here && here.absolute_error > (worst?.absolute_error ?? -1)) worst = { time, ...here };
        const files = { reference_file: ours.file, candidate_file: theirs.file };
        comparisons.push({
          time,
          candidate_time: theirs.time ?? null,
          variable,
          ...files,
          ...errors,
        });
      }
      const errors = overAllSteps(comparisons);
      return {
        ...errors,
        worst,
        comparisons,
        atol,
        rtol,
        time_atol,
        warnings: [
          ...reference.warnings.map((warning) => `Reference: ${warning}`),
          ...candidate.warnings.map((warning) => `Candidate: ${warning}`),
          ...doubts,
          ...comparisonWarnings(errors),
        ],
        ...(await saveCsv(deps.files, actor, input.csv_file, comparisons)),
      };
    },
  });
}
