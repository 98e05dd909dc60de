import { z } from 'zod';
import { defineCommand } from '../../platform/command';
import type { Cases } from '../cases';
import { caseArguments } from '../commands';
import type { ReadyCases } from '../presets/ready-cases';
import { readyCaseArguments } from '../presets/schema';
import { reportOf, reportSchema } from './report';

const verdictSchema = reportSchema.extend({
  deep_validated: z.boolean().describe('Checked against the installed Kratos'),
  deep_skipped: z.string().optional().describe('Why not'),
});

export function validationCommands(cases: Cases, ready: ReadyCases) {
  const validate = defineCommand({
    name: 'validate_case',
    description:
      'A dry run: every problem of the settings, materials, mesh and physics at once, with ' +
      "fixes, and the size of the model. Runs none of the case's code.",
    toolset: 'cases',
    effect: 'read',
    input: z.object({
      ...caseArguments,
      ...readyCaseArguments.shape,
      drafts: z.record(z.string(), z.string()).optional().describe('Unsaved texts, by file'),
    }),
    output: verdictSchema,
    paths: ['case_dir'],
    verbatim: ['problems'],
    handler: (given, context) =>
      ready.borrowed(given, context, async (input) => {
        const location = await cases.locate(input, context.actor, 'read');
        const { problems, shallowBecause } = await cases.validate(location, {}, input.drafts);
        return {
          ...reportOf(problems, location.case_dir),
          deep_validated: shallowBecause === null,
          deep_skipped: shallowBecause ?? undefined,
        };
      }),
  });

  return [validate] as const;
}
