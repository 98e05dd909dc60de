import { z } from 'zod';
import { defineCommand } from '../../platform/command';
import { csvArgument, saveCsv, writesCsv } from '../csv';
import { placeSchema, pointArgument, toVector, variableName } from '../place';
import { provenanceSchema } from '../reply-schema';
import { orShown, resolveSource, sourceSchema } from '../source';
import { compareCommand } from './compare-command';
import type { SamplingDependencies } from './dependencies';
import { historyCommand } from './history-command';
import { lineSchema } from './schema';

function lineCommand(deps: SamplingDependencies) {
  return defineCommand({
    name: 'results_line',
    description: 'A variable along a straight line or a polyline, interpolated, against distance.',
    toolset: 'results',
    effect: 'read',
    ...writesCsv,
    input: sourceSchema.extend({
      variable: variableName,
      points: z
        .array(pointArgument)
        .min(2)
        .max(1000)
        .describe('The corners of the path, undeformed'),
      num_samples: z
        .int()
        .min(2)
        .max(10_000)
        .default(101)
        .describe('Evenly spaced; corners are added'),
      association: placeSchema.shape.association,
      csv_file: csvArgument,
    }),
    output: provenanceSchema.extend({ ...lineSchema.shape, csv_file: z.string().optional() }),
    paths: ['file', 'csv_file'],
    verbatim: ['value'],
    async handler({ variable, points, num_samples, association, csv_file, ...source }, { actor }) {
      const { provenance, warnings } = await resolveSource(orShown(source, deps.shown()), deps);
      const query = { variable, association, points: points.map(toVector), count: num_samples };
      const line = await deps.sampling.run('sampleLine', { file: provenance.file, ...query });
      const rows = line.samples.map(({ distance, coordinates: [x, y, z], value }) => {
        const names = line.component_names?.map((name) => `${variable}_${name}`) ?? [variable];
        const values = names.map((name, k) => [name, [value].flat().at(k) ?? null]);
        return { distance, x, y, z, ...Object.fromEntries(values) };
      });
      const saved = await saveCsv(deps.files, actor, csv_file, rows);
      return { ...provenance, ...line, warnings: [...warnings, ...line.warnings], ...saved };
    },
  });
}

export function samplingCommands(deps: SamplingDependencies) {
  return [lineCommand(deps), historyCommand(deps), compareCommand(deps)] as const;
}
