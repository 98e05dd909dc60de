import { defineCommand } from '../../platform/command';
import { sourceSchema } from '../source';
import { modesSchema } from './schema';

export function modesCommand() {
  return defineCommand({
    name: 'results_modes',
    description:
      'Natural frequencies in Hz or buckling factors, with rigid-body modes flagged, directions and effective masses.',
    toolset: 'results',
    effect: 'read',
    input: sourceSchema.omit({ mode: true }),
    output: modesSchema,
    paths: ['file'],
    handler: () => Promise.reject(new Error('Not built yet.')),
  });
}
