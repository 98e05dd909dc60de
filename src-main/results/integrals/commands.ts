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
import { orShown, resolveSource, sourceSchema } from '../source';
import { querySchema, refuseStrayArguments, type IntegralQuery } from './arguments';
import { historySchema, integralsSchema, type Integrals } from './schema';
import { asTable, rowOfStep, rowsByPart } from './table';
import type { IntegralTasks } from './tasks';

/** Coefficients over time need one reference, though the inflow may change. */
function withReference(query: IntegralQuery, { reference }: Integrals): IntegralQuery {
  if (!reference) return query;
  const { flow_direction, lift_direction, speed } = reference;
  return { ...query, flow_direction, lift_direction, reference_speed: speed ?? undefined };
}

export function integrateCommand(
  deps: ResultDependencies,
  compute: Compute<IntegralTasks>,
  files: SharedFiles,
) {
  return defineCommand({
    name: 'results_integrate',
    description:
      'Sums over parts, at one step or over time: reaction forces and moments beside the applied load, flow rate and mass balance, heat flow, lift and drag, mass and volume, or the integral and mean of a variable.',
    toolset: 'results',
    effect: 'read',
    ...writesCsv,
    input: sourceSchema.extend({
      ...querySchema.shape,
      over_time: z.boolean().default(false).describe('Adds history, with a row for each step'),
      ...pageArguments(200),
      csv_file: csvArgument,
    }),
    output: provenanceSchema.extend({
      ...integralsSchema.shape,
      history: historySchema.optional(),
      csv_file: z.string().optional(),
    }),
    paths: ['file', 'csv_file'],
    verbatim: ['rows', 'integral', 'mean'],
    async handler(input, { actor, signal, reportProgress }) {
      const { offset, limit, csv_file } = input;
      refuseStrayArguments(input);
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
      const steps = csv_file ? series.steps : series.steps.slice(offset, offset + limit);
      const rows: Record<string, number | undefined>[] = [];
      for (const {
        provenance: { file, step, time, mode },
      } of steps) {
        signal.throwIfAborted();
        reportProgress(() => `Step ${rows.length + 1} of ${steps.length}`);
        const sums = await sum(file, withReference(input, found));
        rows.push({ step, time, ...(mode && { mode }), ...rowOfStep(sums) });
      }
      return {
        ...reply,
        history: {
          ...asTable(csv_file ? rows.slice(offset, offset + limit) : rows),
          ...describePage(series.steps.length, offset, limit),
        },
        warnings: [...new Set([...reply.warnings, ...series.warnings])],
        ...(await saveCsv(files, actor, csv_file, rows)),
      };
    },
  });
}
