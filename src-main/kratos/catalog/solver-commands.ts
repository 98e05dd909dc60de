import path from 'node:path';
import { z } from 'zod';
import { defineCommand } from '../../platform/command';
import { WorkbenchError } from '../../platform/errors';
import type { Kratos } from '../kratos';
import type { Catalog } from './catalog';
import { notInstalled } from './listing';
import {
  findSolver,
  SOLVER_APPLICATIONS,
  SOLVER_FAMILIES,
  type SolverFamily,
} from './solver-names';
import { filesIn, SourceTree } from './source-tree';

const SOLVER_FILE = /^(?!python_solvers_wrapper).*solver.*\.py$/;
const family = z.enum(SOLVER_FAMILIES);

/** Leaves out the types that the wrapper names but the build cannot make. */
async function solverModules(catalog: Catalog, analysisType: SolverFamily) {
  const application = SOLVER_APPLICATIONS[analysisType];
  const names = await catalog.solverTypes(application);
  const modules: Record<string, string> = {};
  for (const name of names.includes('dynamic') ? [...names, 'explicit_dynamic'] : names) {
    const { settings } = await findSolver(catalog, name, analysisType);
    const defaults = await catalog.solverDefaults(application, settings);
    if (defaults) modules[name] = defaults.solver.replace(/\.\w+$/, '');
  }
  return modules;
}

export function solverCommands(kratos: Kratos) {
  const list = defineCommand({
    name: 'kratos_list_solvers',
    description:
      'The values of solver_type for each kind of analysis, with their modules. explicit_dynamic ' +
      'stands for dynamic with time_integration_method explicit.',
    toolset: 'environment',
    effect: 'read',
    input: z.object({ analysis_type: family.nullish() }),
    output: z.record(
      z.string(),
      z.object({
        application: z.string(),
        compiled: z.boolean(),
        solver_types: z.record(z.string(), z.string()),
        all_solver_modules_in_source: z.array(z.string()),
      }),
    ),
    async handler({ analysis_type }, context) {
      const { build, facts } = await kratos.require(context);
      const inSource = (await (await SourceTree.find())?.modules(SOLVER_FILE)) ?? [];
      const families = (analysis_type ? [analysis_type] : SOLVER_FAMILIES).map(async (type) => {
        const application = SOLVER_APPLICATIONS[type];
        const files = await filesIn(path.join(build.moduleDir, application), SOLVER_FILE);
        const modules = new Set([
          ...files.map((name) => path.basename(name, '.py')),
          ...inSource.filter((found) => found.application === application).map(({ name }) => name),
        ]);
        const described = {
          application,
          compiled: facts.compiled_applications.includes(application),
          solver_types: await solverModules(kratos.catalog, type),
          all_solver_modules_in_source: [...modules].sort(),
        };
        return [type, described] as const;
      });
      return Object.fromEntries(await Promise.all(families));
    },
  });

  const defaults = defineCommand({
    name: 'kratos_get_solver_defaults',
    description:
      "A solver's default solver_settings, nested ones included, from the installed Kratos.",
    toolset: 'environment',
    effect: 'read',
    input: z.object({
      analysis_type: family,
      solver_type: z.string().max(100),
      solver_settings: z
        .record(z.string(), z.unknown())
        .nullish()
        .describe('Further choices, such as a formulation, a linear solver or inner solvers'),
    }),
    output: z.record(z.string(), z.unknown()),
    async handler({ analysis_type, solver_type, solver_settings }, context) {
      const application = SOLVER_APPLICATIONS[analysis_type];
      const { facts } = await kratos.require(context);
      if (!facts.compiled_applications.includes(application))
        throw notInstalled(application, application);
      const { settings } = await findSolver(kratos.catalog, solver_type, analysis_type);
      const given = { ...settings, ...solver_settings, solver_type: settings.solver_type };
      const found = await kratos.catalog.solverDefaults(application, given);
      // Kratos' own default for solver_type is often a name that it would refuse.
      if (found) return { ...found.settings, solver_type: settings.solver_type };
      throw new WorkbenchError(
        'UnknownSolver',
        `This Kratos cannot make the solver "${solver_type}".`,
        {
          hint: 'kratos_list_solvers lists those that it can. Check solver_settings too, if you gave them.',
        },
      );
    },
  });

  return [list, defaults] as const;
}
