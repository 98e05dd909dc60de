import { z } from 'zod';
import { waitArgument } from '../platform/arguments';
import { defineCommand } from '../platform/command';
import { waitWithProgress } from '../platform/progress';
import type { FoundKratos } from './install';
import type { Kratos } from './kratos';
import { probeMpi } from './mpi-runtime';
import { kratosStatusSchema } from './schema';
import { defaultThreads } from './threads';
import { applicationName, COMMON_APPLICATIONS, releaseNumber } from './wheels';

const text = z.string().nullable();

const installationSchema = z.object({
  importable: z.boolean(),
  state: kratosStatusSchema.shape.state,
  version: text,
  build_type: text,
  python_version: text,
  python_executable: text,
  kratos_module_path: text,
  found_by: text.describe('The variable that named it, `private` or `PATH`'),
  fingerprint: text,
  num_threads: z.number(),
  is_distributed: z.boolean(),
  compiled_applications: z.array(z.string()),
  kratos_root: text,
  pythonpath: text,
  ld_library_path: text,
  source_tree: text,
  pip_installed: z.boolean(),
  pyvista_version: z.null().describe('The workbench draws with vtk.js'),
  mpi: z.object({
    launcher: text,
    kratos_mpi_module: z.boolean(),
    trilinos: z.boolean(),
    metis: z.boolean(),
  }),
  hint: z.string().optional(),
});

async function describeInstallation(kratos: Kratos, found: FoundKratos | undefined) {
  const { KRATOS_ROOT, KRATOS_SOURCE } = process.env;
  const { state, error } = kratos.status;
  const facts = found?.facts;
  const applications = facts?.compiled_applications ?? [];
  const mpi = found && (await probeMpi(found, kratos.home));
  const hint = error ? `${error.message} ${error.hint}` : 'Call kratos_install to wait for it.';
  return {
    importable: found !== undefined,
    state,
    version: facts ? releaseNumber(facts.version) : null,
    build_type: facts?.build_type ?? null,
    python_version: facts?.python_version ?? null,
    python_executable: facts?.python_executable ?? null,
    kratos_module_path: facts?.kratos_module_path ?? null,
    found_by: found?.build.location.source ?? null,
    fingerprint: found?.build.fingerprint ?? null,
    num_threads: defaultThreads(),
    is_distributed: facts?.is_distributed ?? false,
    compiled_applications: applications,
    kratos_root: KRATOS_ROOT ?? null,
    pythonpath: found?.build.location.pythonPath ?? null,
    ld_library_path: found?.build.location.libraries ?? null,
    source_tree: KRATOS_SOURCE ?? KRATOS_ROOT ?? null,
    pip_installed: facts?.pip_installed ?? false,
    pyvista_version: null,
    mpi: {
      launcher: mpi?.launcher ?? null,
      kratos_mpi_module: mpi?.error === null,
      trilinos: applications.includes('TrilinosApplication'),
      metis: applications.includes('MetisApplication'),
    },
    ...(!found && { hint }),
  };
}

export function kratosCommands(kratos: Kratos) {
  const check = defineCommand({
    name: 'kratos_check_installation',
    description: 'Whether Kratos imports, where it was found, its version and its applications.',
    toolset: 'environment',
    effect: 'read',
    input: z.object({}),
    output: installationSchema,
    handler: async (_input, context) => describeInstallation(kratos, await kratos.current(context)),
  });

  const install = defineCommand({
    name: 'kratos_install',
    description:
      'Install Kratos wheels, or add applications, and test the import. No restart is needed. ' +
      'If `finished` is false the install goes on: call again to wait for it.',
    toolset: 'environment',
    effect: 'write',
    input: z.object({
      applications: z.array(z.string().max(100)).max(50).default([]),
      all: z.boolean().default(false).describe('Every commonly used application'),
      upgrade: z.boolean().default(false).describe('Install the pinned version again'),
      mpi: z.boolean().default(false).describe('MPICH and Metis'),
      wait_seconds: waitArgument(50),
    }),
    output: z.object({
      ok: z.boolean().nullable().describe('Null while the install goes on'),
      finished: z.boolean(),
      packages: z.array(z.string()),
      returncode: z.number().nullable(),
      progress: kratosStatusSchema.shape.progress,
      check: installationSchema.nullable(),
    }),
    async handler({ applications, all, upgrade, mpi, wait_seconds }, context) {
      const names = [...applications.map(applicationName), ...(all ? COMMON_APPLICATIONS : [])];
      const work = kratos.install(
        { applications: [...new Set(names)], upgrade, mpi },
        context.actor,
      );
      const describe = () => kratos.status.progress?.message ?? 'Looking for Kratos';
      if (!(await waitWithProgress(work, wait_seconds, context, describe))) {
        const { progress } = kratos.status;
        return { ok: null, finished: false, packages: [], returncode: null, progress, check: null };
      }
      const { packages, found } = await work;
      const installation = await describeInstallation(kratos, found);
      return {
        ok: true,
        finished: true,
        packages,
        returncode: 0,
        progress: null,
        check: installation,
      };
    },
  });

  return [check, install] as const;
}
