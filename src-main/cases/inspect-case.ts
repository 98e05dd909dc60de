import type { Kratos } from '../kratos/kratos';
import { missingApplicationsError, PUBLISHED_APPLICATIONS } from '../kratos/wheels';
import type { StoreTasks } from '../meshes/store/tasks';
import type { MeshSummary } from '../meshes/summary-schema';
import type { MeshTasks } from '../meshes/tasks';
import type { Compute } from '../platform/compute-process';
import type { PathPolicy } from '../platform/paths';
import { analysisEntry, type AnalysisEntry, type EntryChoice } from './analysis-entry';
import { requiredApplications } from './applications';
import { checkBucklingLoads } from './buckling-loads';
import type { CaseLocation } from './case-folder';
import { checkProcesses, checkRepeatedKeys } from './checks';
import { checkStaleConditions } from './conditions/stale';
import type { ConditionTasks } from './conditions/tasks';
import { findCustomScript } from './custom-script';
import { checkLoadIntervals } from './load-intervals';
import { loadCase, meshesOf, problemFrom, type Drafts, type LoadedCase } from './loaded-case';
import { unsafeOutputs } from './output-guard';
import { CaseParts } from './parts';
import type { PhysicsTasks } from './physics/tasks';
import type { Problem } from './schema';
import type { TemplateTasks } from './templates/tasks';
import { checkSwitchedOffLoads } from './thermal-faces';
import { outdatedProblems } from './upgrade/upgrade';
import { installFix } from './validation/install-fix';
import type { ValidationTasks } from './validation/tasks';

export interface InspectionServices {
  paths: PathPolicy;
  compute: Compute<
    MeshTasks & ConditionTasks & TemplateTasks & StoreTasks & PhysicsTasks & ValidationTasks
  >;
  kratos: Kratos;
}

export interface CaseMesh {
  file: string;
  root: string | null;
  summary: MeshSummary;
}

export interface InspectedCase extends LoadedCase {
  entry?: AnalysisEntry;
  parts: CaseParts;
  /** Those that could be read. */
  meshes: CaseMesh[];
  /** In all its meshes; undefined if none could be read. */
  nodeCount?: number;
  customScript: string | null;
  requiredApplications: string[];
  missingApplications: string[];
}

/** Loads a case and its meshes, and finds what would make a run fail, lie or destroy. */
export async function inspectCase(
  location: CaseLocation,
  services: InspectionServices,
  choice?: EntryChoice,
  drafts?: Drafts,
  { readsMeshes = true } = {},
): Promise<InspectedCase> {
  const loaded = await loadCase(location, services.paths, drafts);
  const { parameters, problems } = loaded;
  let entry: AnalysisEntry | undefined;
  try {
    entry = parameters && analysisEntry(parameters.value, choice);
  } catch (error) {
    problems.push(problemFrom(error, parameters?.place(['solver_settings', 'solver_type'])));
  }

  const required = requiredApplications(loaded, entry);
  const installed = await services.kratos.knownApplications();
  const missing = installed ? required.filter((name) => !installed.includes(name)) : [];
  if (missing.length > 0) {
    const fixes = missing.every((name) => PUBLISHED_APPLICATIONS.includes(name))
      ? [installFix(missing)]
      : undefined;
    problems.push({
      ...problemFrom(missingApplicationsError(missing), parameters?.place([])),
      fixes,
    });
  }

  problems.push(...outputsOutsideRoots(loaded, services.paths), ...(await unsafeOutputs(loaded)));
  const meshes = readsMeshes ? await readMeshes(loaded, services) : [];
  const parts = new CaseParts(loaded, meshes);
  for (const document of [...loaded.settings, ...loaded.materials]) {
    problems.push(...checkRepeatedKeys(document));
    problems.push(...checkProcesses(document), ...checkSwitchedOffLoads(document));
    problems.push(...checkLoadIntervals(document), ...checkBucklingLoads(document));
  }

  if (readsMeshes) {
    const stale = checkStaleConditions({ ...loaded, meshes }, services);
    problems.push(...(await stale.catch((error) => [problemFrom(error)])));
  }
  const customScript = await findCustomScript(loaded.case_dir, services.paths, entry);
  if (customScript) problems.push(customScriptWarning(customScript));
  const counts = meshes.map(({ summary }) => summary.num_nodes);
  const inspected = {
    ...loaded,
    entry,
    parts,
    meshes,
    nodeCount: counts.length > 0 ? counts.reduce((sum, count) => sum + count) : undefined,
    customScript,
    requiredApplications: required,
    missingApplications: missing,
  };
  const outdated = outdatedProblems(inspected, services.kratos.status.version);
  const isExplained = ({ file, pointer }: Problem) =>
    outdated.some((other) => other.file === file && other.pointer === pointer);
  return { ...inspected, problems: [...problems.filter((one) => !isExplained(one)), ...outdated] };
}

async function readMeshes(loaded: LoadedCase, { paths, compute }: InspectionServices) {
  const meshes: CaseMesh[] = [];
  for (const { file, document, at, modelPart } of meshesOf(loaded)) {
    try {
      const summary = await compute.run('inspectMesh', { file: paths.resolve(file) });
      meshes.push({ file, root: modelPart, summary });
      if (summary.has_bom) loaded.problems.push(bomError(file));
    } catch (error) {
      loaded.problems.push(problemFrom(error, document.place(at)));
    }
  }
  return meshes;
}

function outputsOutsideRoots(loaded: LoadedCase, paths: PathPolicy): Problem[] {
  return loaded.references.flatMap(({ kind, file, document, at }) => {
    try {
      if (kind === 'output') paths.resolve(file);
      return [];
    } catch (error) {
      return [problemFrom(error, document.place(at))];
    }
  });
}

function bomError(file: string): Problem {
  return {
    severity: 'error',
    type: 'MeshHasBom',
    message: `${file} starts with a byte order mark (BOM), which Kratos cannot read.`,
    hint: 'Save it as UTF-8 without a BOM.',
    file,
    line: 1,
  };
}

function customScriptWarning(script: string): Problem {
  return {
    severity: 'warning',
    type: 'CustomScript',
    message: `${script} does more than run the data, so the data alone may give another answer.`,
    hint: `To run the script, pass script: ${JSON.stringify(script)} to run_simulation.`,
  };
}
