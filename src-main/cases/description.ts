import { existsSync } from 'node:fs';
import path from 'node:path';
import { numberAt, objectAt, objectsIn, stringAt, valueAt } from '../platform/json';
import { analysisTypeOf, caseKind } from './analysis-entry';
import { readCaseSettings, settingsFile } from './case-settings';
import type { InspectedCase } from './inspect-case';
import { usableDeclarations } from './interface/usable';
import type { JsonDocument } from './json-document';
import { LOAD_VARIABLE } from './load-intervals';
import { meshesOf, problemFrom, stagesOf, type StageSettings } from './loaded-case';
import { processesIn, type ProcessEntry } from './references';
import type { CaseDescription } from './schema';

function roleOf({ at, module, parameters }: ProcessEntry) {
  const list = String(at.at(-2));
  const variable = stringAt(parameters, 'variable_name') ?? '';
  if (at.includes('output_processes') || /output|postprocess/.test(module)) return 'output';
  if (module === 'assign_flag_process') return 'other';
  if (LOAD_VARIABLE.test(variable) || /loads|flux|gravity/.test(list)) return 'load';
  const isFree = [parameters.constrained].flat().every((fixed) => fixed === false);
  return /constraint|boundary|contact/.test(list) && !isFree ? 'support' : 'other';
}

function describeProcesses(document: JsonDocument): CaseDescription['processes'] {
  return processesIn(document).map((process) => ({
    ...document.place(process.at),
    role: roleOf(process),
    list: String(process.at.at(-2)),
    python_module: process.module,
    model_part: stringAt(process.parameters, 'model_part_name'),
    variable: stringAt(process.parameters, 'variable_name'),
    parameters: process.parameters,
  }));
}

function describeMaterials(document: JsonDocument): CaseDescription['materials'] {
  const entries = valueAt(document.value, ['properties']);
  return (Array.isArray(entries) ? entries : []).map((entry: unknown, index) => ({
    ...document.place(['properties', index]),
    model_part: stringAt(entry, 'model_part_name') ?? '',
    constitutive_law: stringAt(entry, 'Material', 'constitutive_law', 'name'),
    variables: objectAt(entry, 'Material', 'Variables'),
  }));
}

/** Coupled solvers keep the time step with the solvers inside them. */
export function timeStepOf(solverSettings: unknown): number | null {
  const found = [...objectsIn(solverSettings)].map(([object]) => numberAt(object, 'time_step'));
  return found.find((step) => step !== null) ?? null;
}

function describeSolver(document: JsonDocument, { at, settings }: StageSettings) {
  const solver = objectAt(settings, 'solver_settings');
  const analysisType = stringAt(solver, 'analysis_type');
  return {
    ...document.place([...at, 'solver_settings']),
    solver_type: stringAt(solver, 'solver_type') ?? stringAt(solver, 'type'),
    nonlinear: analysisType === null ? null : analysisType === 'non_linear',
    domain_size: numberAt(solver, 'domain_size'),
    start_time: numberAt(settings, 'problem_data', 'start_time'),
    end_time: numberAt(settings, 'problem_data', 'end_time'),
    time_step: timeStepOf(solver),
    linear_solver: stringAt(solver, 'linear_solver_settings', 'solver_type'),
  };
}

function describeStages(document: JsonDocument) {
  return stagesOf(document.value).map((stage) => ({
    name: stage.name,
    analysis_type: analysisTypeOf(stage.settings),
    solver: describeSolver(document, stage),
  }));
}

export function analysisTypeOfCase({ parameters }: InspectedCase) {
  const [first] = parameters ? stagesOf(parameters.value) : [];
  return first ? analysisTypeOf(first.settings) : null;
}

export async function describeCase(inspected: InspectedCase): Promise<CaseDescription> {
  const { case_dir, parameters_file, parameters_files, parameters, entry } = inspected;
  const problems = [...inspected.problems];
  const settings = await readCaseSettings(case_dir).catch((error: unknown) => {
    problems.push({ ...problemFrom(error), severity: 'warning' });
  });
  const faults = settings && parameters ? (await usableDeclarations(inspected)).warnings : [];
  for (const message of faults) {
    const file = settingsFile(case_dir);
    problems.push({
      severity: 'warning',
      type: 'InvalidDeclaration',
      message,
      hint: 'The case runs without it.',
      file,
    });
  }
  const referenced = inspected.references
    .filter(({ kind, file }) => (kind === 'materials' || kind === 'solver') && existsSync(file))
    .map(({ file }) => file);
  const stages = parameters ? describeStages(parameters) : [];
  return {
    case_dir,
    name: path.basename(case_dir),
    parameters_file,
    parameters_files,
    json_files: [...new Set([path.join(case_dir, parameters_file), ...referenced])],
    kind: parameters ? caseKind(parameters.value) : 'single_stage',
    analysis_type: analysisTypeOfCase(inspected),
    analysis_class: entry && 'module' in entry ? `${entry.module}:${entry.class_name}` : null,
    units: settings?.units ?? null,
    custom_script: inspected.customScript,
    required_applications: inspected.requiredApplications,
    missing_applications: inspected.missingApplications,
    solver: stages.at(0)?.solver ?? null,
    stages: stages.flatMap(({ name, ...stage }) => (name === null ? [] : { name, ...stage })),
    meshes: meshesOf(inspected).map(({ file, modelPart }) => ({
      path: file,
      model_part: modelPart,
      exists: existsSync(file),
    })),
    materials: inspected.materials.flatMap(describeMaterials),
    processes: inspected.settings.flatMap(describeProcesses),
    problems,
  };
}
