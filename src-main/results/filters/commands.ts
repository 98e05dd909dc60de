import { z } from 'zod';
import { defineCommand } from '../../platform/command';
import type { Compute } from '../../platform/compute-process';
import type { ResultDependencies } from '../commands';
import { provenanceSchema } from '../reply-schema';
import { orShown, resolveSource, sourceSchema } from '../source';
import { filteredSchema, filterSchema, variableName } from './schema';
import type { FilterTasks } from './tasks';

export function filterCommand(deps: ResultDependencies, compute: Compute<FilterTasks>) {
  return defineCommand({
    name: 'results_filter',
    description:
      "A slice, clip, isosurface, threshold, vector arrows or streamlines of a result: its area, length or volume, and each variable's integral, mean and extremes on it.",
    toolset: 'results',
    effect: 'read',
    input: sourceSchema.extend({
      filter: filterSchema,
      variables: z.array(variableName).max(32).default([]).describe('To evaluate on it'),
      draw: z.boolean().default(false).describe('Adds a surface with the fields on it'),
      geometry_key: z.string().max(100).optional().describe('Of a surface that you already have'),
    }),
    output: provenanceSchema.extend(
      filteredSchema.partial({ geometry_key: true, fields: true }).shape,
    ),
    paths: ['file'],
    hasArrays: true,
    verbatim: ['integral', 'mean', 'min', 'max'],
    async handler({ filter, variables, draw, geometry_key, ...source }) {
      const { provenance, warnings } = await resolveSource(orShown(source, deps.shown()), deps);
      const query = { file: provenance.file, filter, variables, geometry_key };
      const found = await compute.run(draw ? 'filterResult' : 'measureFiltered', query);
      return { ...provenance, ...found, warnings: [...warnings, ...found.warnings] };
    },
  });
}
