import { z } from 'zod';
import { pageArguments, pathArgument } from '../../platform/arguments';
import { defineCommand } from '../../platform/command';
import { provenanceSchema } from '../reply-schema';
import { sourceSchema } from '../source';
import { querySchema } from './arguments';
import { historySchema, integralsSchema } from './schema';

export function integrateCommand() {
  return defineCommand({
    name: 'results_integrate',
    description:
      'Sums over parts, at one step or over time: reaction forces and moments beside the applied load, flow rate and mass balance, heat flow, lift and drag, mass and volume, or the integral and mean of a variable.',
    toolset: 'results',
    effect: 'read',
    input: sourceSchema.extend({
      ...querySchema.shape,
      over_time: z.boolean().default(false).describe('Adds history, with a row for each step'),
      ...pageArguments(200),
      csv_file: pathArgument.optional().describe('Writes the parts, or every step, to this file'),
      overwrite: z.boolean().default(false),
    }),
    output: provenanceSchema.extend({
      ...integralsSchema.shape,
      history: historySchema.optional(),
      csv_file: z.string().optional(),
    }),
    paths: ['file', 'csv_file'],
    verbatim: ['rows', 'integral', 'mean'],
    handler: () => Promise.reject(new Error('Not built yet.')),
  });
}
