import { existsSync } from 'node:fs';
import path from 'node:path';
import { findOnPath } from '../platform/processes';

/** One place where Kratos may be. */
export interface KratosLocation {
  source: 'KRATOS_PYTHONPATH' | 'KRATOS_ROOT' | 'KRATOS_WORKBENCH_PYTHON' | 'private' | 'PATH';
  python: string;
  pythonPath?: string;
  libraries?: string;
}

const LIBRARY_VARIABLES: Partial<Record<NodeJS.Platform, string>> = {
  win32: 'PATH',
  darwin: 'DYLD_LIBRARY_PATH',
};
const LIBRARY_VARIABLE = LIBRARY_VARIABLES[process.platform] ?? 'LD_LIBRARY_PATH';

// Kratos starts MPI on import if it sees one of these, as it would inside a cluster allocation.
const MPI_VARIABLES = ['OMPI_COMM_WORLD_SIZE', 'PMI_SIZE', 'MPI_LOCALNRANKS'];

export function privateEnvironment(home: string) {
  const folder = path.join(home, 'python');
  const python = process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python';
  // The marker is written last, so that an interrupted install is started again.
  return { folder, python: path.join(folder, python), marker: path.join(folder, 'installed.json') };
}

export function systemPython(environment: NodeJS.ProcessEnv): string | undefined {
  return findOnPath('python3', environment) ?? findOnPath('python', environment);
}

export function isChosenByUser(location: KratosLocation): boolean {
  return location.source !== 'private' && location.source !== 'PATH';
}

/** The places to try, in order. One that the user named stands alone: no other may stand in. */
export function kratosLocations(home: string, environment: NodeJS.ProcessEnv): KratosLocation[] {
  const { KRATOS_PYTHONPATH, KRATOS_LIBS, KRATOS_ROOT, KRATOS_WORKBENCH_PYTHON } = environment;
  const onPath = systemPython(environment);
  const python = KRATOS_WORKBENCH_PYTHON || onPath || 'python3';
  if (KRATOS_PYTHONPATH) {
    const libraries = KRATOS_LIBS || path.join(KRATOS_PYTHONPATH, 'libs');
    return [{ source: 'KRATOS_PYTHONPATH', python, pythonPath: KRATOS_PYTHONPATH, libraries }];
  }
  const build = KRATOS_ROOT && path.resolve(KRATOS_ROOT, 'bin', 'Release');
  // A checkout that was never compiled is only a source tree.
  if (build && existsSync(path.join(build, 'KratosMultiphysics'))) {
    const libraries = path.join(build, 'libs');
    return [{ source: 'KRATOS_ROOT', python, pythonPath: build, libraries }];
  }
  if (KRATOS_WORKBENCH_PYTHON) return [{ source: 'KRATOS_WORKBENCH_PYTHON', python }];

  const locations: KratosLocation[] = [];
  const own = privateEnvironment(home);
  if (existsSync(own.marker)) locations.push({ source: 'private', python: own.python });
  if (onPath) locations.push({ source: 'PATH', python: onPath });
  return locations;
}

function joinPaths(...entries: (string | undefined)[]): string {
  return entries.filter(Boolean).join(path.delimiter);
}

export function workerEnvironment(
  location: KratosLocation,
  workersFolder: string,
  inherited: NodeJS.ProcessEnv,
): NodeJS.ProcessEnv {
  const environment: NodeJS.ProcessEnv = {
    ...inherited,
    PYTHONPATH: joinPaths(workersFolder, location.pythonPath, inherited.PYTHONPATH),
    [LIBRARY_VARIABLE]: joinPaths(
      location.libraries,
      inherited.KRATOS_EXTRA_LIBS,
      inherited[LIBRARY_VARIABLE],
    ),
    PYTHONUTF8: '1',
    // The launcher must stay on one thread to fork; each worker then sets its own count.
    OMP_NUM_THREADS: '1',
    OPENBLAS_NUM_THREADS: '1',
  };
  for (const name of [...MPI_VARIABLES, 'KRATOS_WORKBENCH_TOKEN', 'ELECTRON_RUN_AS_NODE']) {
    delete environment[name];
  }
  return environment;
}

/** Where packages that are installed on demand go. */
export function packageFolder(home: string): string {
  return path.join(home, 'python-tools');
}
