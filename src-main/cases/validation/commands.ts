import { z } from 'zod';
import { defineCommand } from '../../platform/command';
import type { Cases } from '../cases';
import { caseArguments } from '../commands';
import type { ReadyCases } from '../presets/ready-cases';
import { readyCaseArguments } from '../presets/schema';
import { fileArgument, locateParameters } from '../editing/parameters-file';
import { caseSizeSchema } from '../physics/schema';
import { materialsReport, materialsReportSchema } from './materials-report';
import { reportOf, reportSchema } from './report';
import { resolvedSchema } from './scope';
import { validateCase, type ValidatedCase } from './validate-case';

const verdictSchema = reportSchema.extend({
  deep_validated: z.boolean().describe('Checked against the installed Kratos'),
  deep_skipped: z.string().optional().describe('Why not'),
});

function verdictOf({ problems, case_dir, shallowBecause }: ValidatedCase) {
  return {
    ...reportOf(problems, case_dir),
    deep_validated: shallowBecause === null,
    deep_skipped: shallowBecause ?? undefined,
  };
}

export function validationCommands(cases: Cases, ready: ReadyCases) {
  const validate = defineCommand({
    name: 'validate_case',
    description:
      'A dry run: every problem of the settings, materials, mesh and physics at once, with ' +
      "fixes; the model's size; and the solver's settings with Kratos' defaults. Runs none of " +
      "the case's code.",
    toolset: 'cases',
    core: true,
    effect: 'read',
    input: z.object({
      ...caseArguments,
      ...readyCaseArguments.shape,
      resolve_processes: z.boolean().default(false).describe("Give each process's settings too"),
      drafts: z.record(z.string(), z.string()).optional().describe('Unsaved texts, by file'),
    }),
    output: verdictSchema.extend({
      size: caseSizeSchema.nullable().describe('Null without a mesh'),
      resolved_settings: z.array(resolvedSchema),
    }),
    paths: ['case_dir'],
    verbatim: ['problems', 'resolved_settings'],
    handler: (given, context) =>
      ready.borrowed(given, context, async (input) => {
        const location = await cases.locate(input, context.actor, 'read');
        const validated = await cases.validate(location, {}, input.drafts);
        const resolved_settings = validated.resolved.filter(
          ({ kind }) => kind === 'solver' || input.resolve_processes,
        );
        return { ...verdictOf(validated), size: validated.size, resolved_settings };
      }),
  });

  const validateParameters = defineCommand({
    name: 'validate_project_parameters',
    description: "validate_case's problems, for a parameter file.",
    toolset: 'cases',
    effect: 'read',
    input: z.object({
      ...fileArgument,
      deep: z
        .boolean()
        .default(true)
        .describe('Also against the installed Kratos, and the physics'),
    }),
    output: verdictSchema,
    paths: ['parameters_file'],
    verbatim: ['problems'],
    async handler(input, { actor }) {
      const inspected = await cases.inspect(await locateParameters(cases, input, actor, 'read'));
      return verdictOf(await validateCase(inspected, cases.services, input));
    },
  });

  const checkMaterials = defineCommand({
    name: 'materials_check',
    description: "The problems of a case's materials: parts, laws, variables and missing values.",
    toolset: 'cases',
    effect: 'read',
    input: z.object({
      ...fileArgument,
      applications: z
        .array(z.string().max(100))
        .max(50)
        .nullish()
        .describe('Noted if missing; laws are looked for in all that are installed'),
    }),
    output: materialsReportSchema,
    paths: ['parameters_file'],
    verbatim: ['problems'],
    async handler(input, { actor }) {
      const validated = await cases.validate(await locateParameters(cases, input, actor, 'read'));
      const installed = cases.services.kratos.status.applications;
      const absent = (input.applications ?? []).filter((name) => !installed.includes(name));
      return materialsReport(validated, absent);
    },
  });

  return [validate, validateParameters, checkMaterials] as const;
}
