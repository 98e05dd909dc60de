import { errorMessage, WorkbenchError } from '../platform/errors';
import { writeStoredJson } from '../platform/stored-json';
import type { KratosBuild } from './build';
import { ensurePrivateEnvironment, installPackage, NO_WHEELS_HINT } from './installer';
import { isChosenByUser, kratosLocations, privateEnvironment, type KratosLocation } from './locate';
import { probeMpi } from './mpi-runtime';
import { runOperation, type BuildFacts } from './operations';
import type { KratosStatus } from './schema';
import {
  BASE_APPLICATIONS,
  MPI_RUNTIME,
  PINNED_VERSION,
  PUBLISHED_APPLICATIONS,
  releaseNumber,
  requirements,
} from './wheels';

export interface FoundKratos {
  build: KratosBuild;
  facts: BuildFacts;
}

export interface InstallRequest {
  applications: string[];
  /** Installs the pinned version again, over whatever is there. */
  upgrade?: boolean;
  /** Also what a run on several ranks needs. */
  mpi?: boolean;
}

export interface InstallOutcome {
  packages: string[];
  found: FoundKratos;
}

export interface InstallContext {
  home: string;
  environment: NodeJS.ProcessEnv;
  signal: AbortSignal;
  found?: FoundKratos;
  probe(location: KratosLocation): Promise<FoundKratos>;
  report(progress: NonNullable<KratosStatus['progress']>): void;
}

/** Installs wheels into the interpreter that the user named, or else the private environment. */
export async function installApplications(
  request: InstallRequest,
  context: InstallContext,
): Promise<InstallOutcome> {
  const { home, environment, signal, found } = context;
  const present = found?.facts.compiled_applications ?? [];
  const named = request.applications.length > 0 ? request.applications : BASE_APPLICATIONS;
  const asked = request.mpi ? [...new Set([...named, 'MetisApplication'])] : named;
  const lacksMpi = request.mpi && !(found && (await hasMpi(found, home)));
  if (found && !request.upgrade && !lacksMpi && asked.every((name) => present.includes(name))) {
    return { packages: requirements(asked, releaseNumber(found.facts.version)), found };
  }

  const chosen = kratosLocations(home, environment).find(isChosenByUser);
  if (chosen && (chosen.pythonPath || found?.facts.pip_installed === false)) {
    throw new WorkbenchError('SourceBuild', `Kratos comes from ${chosen.source}, not wheels.`, {
      status: 409,
      hint: `Compile the application into that build, or unset ${chosen.source} to use wheels.`,
    });
  }
  // Applications must match their core, and a Python found on the PATH is not ours to change.
  const adds = found && !request.upgrade && found.build.location.source !== 'PATH';
  const version = adds ? releaseNumber(found.facts.version) : PINNED_VERSION;
  const kept = present.filter((name) => PUBLISHED_APPLICATIONS.includes(name));
  const applications = adds ? asked : [...new Set([...BASE_APPLICATIONS, ...kept, ...asked])];
  const packages = [...requirements(applications, version), ...(request.mpi ? [MPI_RUNTIME] : [])];

  let progress = { message: '', step: 0, steps: packages.length + 2 };
  let title = '';
  const begin = (message: string) => {
    title = message;
    context.report((progress = { ...progress, message, step: progress.step + 1 }));
  };
  const onLine = (line: string) => context.report({ ...progress, message: `${title}: ${line}` });
  const options = { environment, signal, onLine, reinstall: request.upgrade === true };

  begin('Preparing Python');
  const python = chosen?.python ?? (await ensurePrivateEnvironment(home, options));
  for (const requirement of packages) {
    begin(`Installing ${requirement.replace('==', ' ')}`);
    await installPackage(python, requirement, options);
  }
  begin('Testing the import');
  const tested = await testImport(chosen ?? { source: 'private', python }, applications, context);
  if (!chosen) await writeStoredJson(privateEnvironment(home).marker, { version: 1 });
  const { error } = request.mpi ? await probeMpi(tested, home) : { error: null };
  if (error) {
    tested.build.retire();
    const message = `MPICH installed, but Kratos' MPI module does not load: ${error}`;
    const hint = 'Build Kratos from source with -DUSE_MPI=ON, and set KRATOS_ROOT.';
    throw new WorkbenchError('MpiUnavailable', message, { status: 424, hint });
  }
  return { packages, found: tested };
}

async function hasMpi(found: FoundKratos, home: string): Promise<boolean> {
  const { launcher, error } = await probeMpi(found, home);
  return launcher !== null && error === null;
}

// One wheel is tagged for every platform but works only on macOS, so installing proves nothing.
async function testImport(location: KratosLocation, names: string[], context: InstallContext) {
  let found: FoundKratos | undefined;
  try {
    found = await context.probe(location);
    const { errors } = await runOperation(found.build, context.home, 'import_applications', {
      names,
    });
    const [failed] = Object.entries(errors);
    if (failed) throw new Error(failed.join(': '));
    return found;
  } catch (error) {
    found?.build.retire();
    const platform = `${process.platform} ${process.arch}`;
    const message = `The wheels installed but do not import on ${platform}: ${errorMessage(error)}`;
    throw new WorkbenchError('UnsupportedPlatform', message, { status: 424, hint: NO_WHEELS_HINT });
  }
}
