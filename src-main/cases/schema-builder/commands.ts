import { z } from 'zod';
import { findSolver } from '../../kratos/catalog/solver-names';
import { defineCommand } from '../../platform/command';
import { ANALYSIS_TYPES } from '../analysis-entry';
import type { Cases } from '../cases';
import { caseArguments } from '../commands';
import { materialsSchema, parametersSchema } from './documents';
import { scopeOf } from './scope';

const fileKind = z.enum(['parameters', 'materials']);

export function caseSchemaCommand(cases: Cases) {
  const { kratos } = cases.services;
  return defineCommand({
    name: 'get_case_schema',
    description:
      "JSON Schema of a parameter or materials file, from the installed Kratos' own defaults. " +
      'For a case, or without one for an analysis_type or solver_type.',
    toolset: 'cases',
    effect: 'read',
    input: z.object({
      ...caseArguments,
      analysis_type: z.enum(ANALYSIS_TYPES).nullish(),
      solver_type: z.string().max(100).nullish(),
      file: fileKind.default('parameters'),
      full: z
        .boolean()
        .optional()
        .describe('Every solver, process, law and variable, not only those in use: about 200 kB'),
    }),
    output: z.object({
      file: fileKind,
      full: z.boolean(),
      schema: z.record(z.string(), z.unknown()),
    }),
    paths: ['case_dir'],
    verbatim: ['schema'],
    async handler(input, context) {
      const { analysis_type, solver_type, file, full = context.actor.kind !== 'agent' } = input;
      await kratos.require(context);
      const meansOpenCase = !analysis_type && !solver_type && cases.attention.current;
      const location =
        input.case_dir || meansOpenCase
          ? await cases.locate(input, context.actor, 'read')
          : undefined;
      const solver = solver_type
        ? await findSolver(kratos.catalog, solver_type, analysis_type)
        : undefined;
      const scope = scopeOf(location && (await cases.inspect(location)), {
        analysisType: solver?.analysisType ?? analysis_type,
        solverSettings: solver?.settings,
        full,
      });
      const build = file === 'materials' ? materialsSchema : parametersSchema;
      return { file, full, schema: await build(kratos.catalog, scope) };
    },
  });
}
