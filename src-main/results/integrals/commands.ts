import { z } from 'zod';
import { describePage, pageArguments } from '../../platform/arguments';
import { defineCommand } from '../../platform/command';
import type { Compute } from '../../platform/compute-process';
import { WorkbenchError } from '../../platform/errors';
import type { SharedFiles } from '../../platform/shared-files';
import type { ResultDependencies } from '../commands';
import { csvArgument, saveCsv, writesCsv } from '../csv';
import { provenanceSchema } from '../reply-schema';
import { resolveSeries } from '../series';
import { orShown, resolveSource, sourceSchema, type Source } from '../source';
import { querySchema, refuseStrayArguments, type IntegralQuery } from './arguments';
import { historySchema, integralsSchema, liftFrequencySchema, type Integrals } from './schema';
import { asTable, rowOfStep, rowsByPart } from './table';
import type { IntegralTasks } from './tasks';

/** Coefficients over time need one reference, though the inflow may change. */
function withReference(query: IntegralQuery, { reference }: Integrals): IntegralQuery {
  if (!reference) return query;
  const { flow_direction, lift_direction, speed } = reference;
  return { ...query, flow_direction, lift_direction, reference_speed: speed ?? undefined };
}

function stepsFrom(steps: Source[], start: number | undefined): Source[] {
  if (start === undefined) return steps;
  const later = steps.filter(({ provenance }) => (provenance.time ?? -Infinity) >= start);
  if (later.length > 0) return later;
  throw new WorkbenchError('InvalidArguments', `No step was written at time ${start} or later.`, {
    hint: 'Start the history at an earlier time.',
  });
}

export function integrateCommand(
  deps: ResultDependencies,
  compute: Compute<IntegralTasks>,
  files: SharedFiles,
) {
  return defineCommand({
    name: 'results_integrate',
    description:
      'Sums over parts, at one step or over time: reaction forces and moments beside the applied load, flow rate and mass balance, heat flow, lift and drag with the Strouhal number, mass and volume, or the integral and mean of a variable.',
    toolset: 'results',
    effect: 'read',
    ...writesCsv,
    input: sourceSchema.extend({
      ...querySchema.shape,
      over_time: z.boolean().default(false).describe('Adds history, with a row for each step'),
      from_time: z
        .number()
        .optional()
        .describe('Leaves earlier steps, such as a start-up, out of history'),
      ...pageArguments(200),
      csv_file: csvArgument,
    }),
    output: provenanceSchema.extend({
      ...integralsSchema.shape,
      history: historySchema.optional(),
      lift_frequency: liftFrequencySchema
        .optional()
        .describe('Of the total lift, over all of history'),
      csv_file: z.string().optional(),
    }),
    paths: ['file', 'csv_file'],
    verbatim: ['rows', 'integral', 'mean'],
    async handler(input, { actor, signal, reportProgress }) {
      const { offset, limit, csv_file, from_time } = input;
      refuseStrayArguments(input);
      if (from_time !== undefined && !input.over_time) {
        throw new WorkbenchError('InvalidArguments', 'from_time is for a history.', {
          hint: 'Add over_time: true, or choose one step with time.',
        });
      }
      const source = orShown(input, deps.shown());
      const { provenance, warnings } = await resolveSource(source, deps);
      if (provenance.mode !== undefined && !['mass', 'integral'].includes(input.quantity)) {
        throw new WorkbenchError('InvalidArguments', `A mode shape has no ${input.quantity}.`, {
          hint: 'results_modes describes modes. Quantities mass and integral work on them too.',
        });
      }
      // A session's earlier steps are the case's own files, whose parts its present state tells.
      const present =
        source.session_id && (await deps.sessions.present(source.session_id, source.model_part));
      const sum = (file: string, query: IntegralQuery) =>
        compute.run('integrateResult', {
          file,
          query,
          modelFile: present ? present.file : undefined,
        });
      const found = await sum(provenance.file, input);
      const reply = { ...provenance, ...found, warnings: [...warnings, ...found.warnings] };
      if (!input.over_time)
        return { ...reply, ...(await saveCsv(files, actor, csv_file, rowsByPart(found))) };

      const series = await resolveSeries(source, deps);
      const all = stepsFrom(series.steps, from_time);
      const { reference } = found;
      // A file, and the frequency of lift, need more than the page.
      const needsAll = Boolean(csv_file || reference);
      const steps = needsAll ? all : all.slice(offset, offset + limit);
      const rows: Record<string, number | undefined>[] = [];
      for (const {
        provenance: { file, step, time, mode },
      } of steps) {
        signal.throwIfAborted();
        reportProgress(() => `Step ${rows.length + 1} of ${steps.length}`);
        const sums = await sum(file, withReference(input, found));
        rows.push({ step, time, ...(mode && { mode }), ...rowOfStep(sums) });
      }
      const column = (name: string) => rows.map((row) => row[name] ?? NaN);
      const lift_frequency =
        reference &&
        (await compute.run('liftFrequency', {
          times: column('time'),
          lifts: column('total.lift'),
          reference,
        }));
      return {
        ...reply,
        lift_frequency,
        history: {
          ...asTable(needsAll ? rows.slice(offset, offset + limit) : rows),
          ...describePage(all.length, offset, limit),
        },
        warnings: [...new Set([...reply.warnings, ...series.warnings])],
        ...(await saveCsv(files, actor, csv_file, rows)),
      };
    },
  });
}
