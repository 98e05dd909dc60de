import { errorMessage } from '../../platform/errors';
import type { InspectedCase, InspectionServices } from '../inspect-case';
import { checkPhysics } from '../physics/check-physics';
import type { CaseSize } from '../physics/schema';
import type { Problem } from '../schema';
import { analysesOf, processBlocksOf } from './analyses';
import { checkCouplingLayout, checkCouplingNames } from './cosimulation';
import { checkLayout } from './layout';
import { checkMaterialLayout, checkMaterialNames } from './materials';
import { checkEntityNames, checkMeshFaults, type CheckedMesh } from './mesh-faults';
import { checkNamesIn } from './names';
import { checkPartNames } from './part-names';
import { checkProcess } from './processes';
import { PythonModules } from './python-modules';
import { withoutRepeats } from './repeats';
import type { ResolvedSettings, Scope } from './scope';
import { checkSolvers } from './solvers';
import { Spot } from './spot';

export interface ValidatedCase extends InspectedCase {
  size: CaseSize | null;
  resolved: ResolvedSettings[];
  /** Why the settings were not checked against the installed Kratos, if they were not. */
  shallowBecause: string | null;
}

async function checkAgainstKratos(scope: Scope, meshes: CheckedMesh[]): Promise<Problem[]> {
  const analyses = analysesOf(scope.inspected);
  const modelers = scope.inspected.settings
    .flatMap((document) => new Spot(document).descendants)
    .filter(({ key }) => key === 'modelers');
  const found = await Promise.all([
    ...analyses.map((analysis) => checkSolvers(scope, analysis)),
    ...analyses.flatMap(processBlocksOf).map((block) => checkProcess(scope, block)),
    ...modelers.map((list) => checkNamesIn(scope, list)),
    checkCouplingNames(scope),
    checkMaterialNames(scope),
    ...meshes.map((mesh) => checkEntityNames(scope, mesh)),
  ]);
  return found.flat();
}

/** Never waits for an install, and never fails for want of Kratos. */
async function checkDeeply(
  inspected: InspectedCase,
  meshes: CheckedMesh[],
  { kratos }: InspectionServices,
) {
  const shallow = (shallowBecause: string) => ({ problems: [], resolved: [], shallowBecause });
  if (!inspected.parameters) return shallow('The parameter file could not be read.');
  const installed = await kratos.knownApplications();
  const { state, error } = kratos.status;
  if (state === 'installing') return shallow('Kratos is being installed.');
  if (!installed || state !== 'ready') return shallow(error?.message ?? 'Kratos is not installed.');
  try {
    const modules = new PythonModules(inspected.case_dir, (await kratos.require()).build.moduleDir);
    const scope: Scope = { inspected, catalog: kratos.catalog, modules, installed, resolved: [] };
    const problems = await checkAgainstKratos(scope, meshes);
    const resolved = scope.resolved.toSorted((a, b) =>
      `${a.file}${a.pointer}`.localeCompare(`${b.file}${b.pointer}`, 'en', { numeric: true }),
    );
    return { problems, resolved, shallowBecause: null };
  } catch (failure) {
    return shallow(`Kratos could not be asked: ${errorMessage(failure)}`);
  }
}

/** An analysis class of the user's own may supply whatever the files lack. */
function hasOwnAnalysis({ entry }: InspectedCase): boolean {
  return !!entry && 'module' in entry && !entry.module.startsWith('KratosMultiphysics.');
}

/** Adds to an inspection the checks of settings, meshes and physics. Runs none of the case's code. */
export async function validateCase(
  inspected: InspectedCase,
  services: InspectionServices,
  { deep = true } = {},
): Promise<ValidatedCase> {
  const meshes = await Promise.all(
    inspected.meshes.map(async (mesh) => {
      const faults = await services.compute.run('meshFaults', {
        file: services.paths.resolve(mesh.file),
      });
      return { ...mesh, faults };
    }),
  );
  const skipped = { problems: [], resolved: [], shallowBecause: 'deep is false.' };
  const [{ problems: ofNames, ...depth }, physics] = await Promise.all([
    deep ? checkDeeply(inspected, meshes, services) : skipped,
    deep ? checkPhysics(inspected, services) : { problems: [], size: null },
  ]);
  const found = [
    ...checkLayout(inspected),
    ...checkCouplingLayout(inspected),
    ...checkMaterialLayout(inspected),
    ...ofNames,
    ...checkPartNames(inspected),
    ...checkMeshFaults(inspected, meshes),
    ...physics.problems,
  ].map((problem): Problem =>
    hasOwnAnalysis(inspected) ? { ...problem, severity: 'warning' } : problem,
  );
  const problems = withoutRepeats(inspected.problems, found);
  return { ...inspected, ...depth, size: physics.size, problems };
}
