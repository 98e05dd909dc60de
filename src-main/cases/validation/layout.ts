// What every case must hold, whichever Kratos is installed.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { caseKind } from '../analysis-entry';
import type { InspectedCase } from '../inspect-case';
import type { Problem } from '../schema';
import { analysesOf, processBlocksOf, type Analysis } from './analyses';
import { checkChoice, checkIgnoredKeys, checkType, checkTypes, requireKey } from './keys';
import { Spot } from './spot';

const STAGE = {
  analysis_stage: '',
  problem_data: {},
  solver_settings: {},
  processes: {},
  output_processes: {},
  modelers: [],
};
const PROBLEM_DATA = { parallel_type: '', echo_level: 0, start_time: 0, end_time: 0 };
const PROCESS = { python_module: '', kratos_module: '', name: '', Parameters: {} };
// GiD writes these, and nothing reads them.
const LEFT_BY_GID = ['restart_options', 'constraints_data', 'print_output_process'];

export function checkProblemData(spot: Spot, isRestarted = false): Problem[] {
  const harmless = [
    'problem_name',
    'print_colors',
    'flush_stdout',
    'domain_size',
    'model_part_name',
  ];
  // Buckling counts load steps, and has no time.
  const isTimeless = spot.parent.child('solver_settings', 'solver_type').text === 'prebuckling';
  const known = [...Object.keys(PROBLEM_DATA), ...(isTimeless ? ['nsteps'] : [])];
  return [
    ...checkIgnoredKeys(spot, known, harmless),
    ...checkTypes(spot, PROBLEM_DATA),
    ...requireKey(spot, 'parallel_type', 'OpenMP'),
    ...checkChoice(spot.child('parallel_type'), ['OpenMP', 'MPI']),
    ...(isRestarted || isTimeless ? [] : requireKey(spot, 'start_time', 0)),
    ...(isTimeless ? [] : requireKey(spot, 'end_time')),
  ];
}

function checkTimeSpan(spot: Spot): Problem[] {
  const { start_time: start, end_time: end } = spot.object;
  if (typeof start !== 'number' || typeof end !== 'number' || end > start) return [];
  const message = `end_time ${end} is not after start_time ${start}, so no step would be solved.`;
  return [spot.child('end_time').problem('warning', 'NoSteps', message, 'Raise end_time.')];
}

function checkProcessBlock(block: Spot): Problem[] {
  const isRegistered = block.child('name').value !== undefined;
  return [
    ...checkType(block, {}),
    ...checkIgnoredKeys(block, Object.keys(PROCESS), ['process_name', 'check']),
    ...checkTypes(block, PROCESS),
    ...(isRegistered ? [] : requireKey(block, 'python_module')),
    ...(block.object.kratos_module ? requireKey(block, 'Parameters') : []),
  ];
}

function checkRestartFile(settings: Spot, caseDir: string): Problem[] {
  const missing = ['input_filename', 'restart_load_file_label'].flatMap((key) => [
    ...requireKey(settings, key),
    ...checkType(settings.child(key), ''),
  ]);
  if (missing.length > 0) return missing;
  const label = settings.child('restart_load_file_label');
  const { dir, base } = path.parse(settings.child('input_filename').text ?? '');
  const given = settings.child('input_output_path').text || settings.child('io_foldername').text;
  const isInFolder = settings.object.load_restart_files_from_folder !== false;
  const folder = isInFolder ? given || `${base}__restart_files` : '';
  const file = path.resolve(caseDir, dir, folder, `${base}_${label.text}.rest`);
  if (existsSync(file)) return [];
  const hint = 'The label is the time or step in the name of a saved restart file.';
  return [label.problem('error', 'NotFound', `There is no restart file ${file}.`, hint)];
}

function checkAnalysis(analysis: Analysis, caseDir: string): Problem[] {
  const { spot, application } = analysis;
  const lists = ['processes', 'output_processes'].flatMap((key) => spot.child(key).members);
  const ofProcesses = [
    ...lists.flatMap((list) => checkType(list, [])),
    ...processBlocksOf(analysis).flatMap(checkProcessBlock),
  ];
  const ofKeys = checkIgnoredKeys(spot, Object.keys(STAGE), LEFT_BY_GID);
  // Another analysis reads keys of its own.
  if (!application)
    return [...ofKeys.filter(({ severity }) => severity === 'error'), ...ofProcesses];

  const problemData = spot.child('problem_data');
  const restarts = spot
    .child('solver_settings')
    .descendants.filter(
      ({ key, object }) => key === 'model_import_settings' && object.input_type === 'rest',
    );
  const isSerial = problemData.object.parallel_type !== 'MPI';
  return [
    ...ofKeys,
    ...checkTypes(spot, STAGE),
    ...requireKey(spot, 'problem_data'),
    ...requireKey(spot, 'solver_settings'),
    ...checkProblemData(problemData, restarts.length > 0),
    ...requireKey(problemData, 'echo_level', 1),
    ...checkTimeSpan(problemData),
    ...(isSerial ? restarts.flatMap((restart) => checkRestartFile(restart, caseDir)) : []),
    ...ofProcesses,
  ];
}

function checkStages(root: Spot): Problem[] {
  const [orchestrator, stages] = [root.child('orchestrator'), root.child('stages')];
  const names = stages.members.map(({ key }) => key);
  const settings = orchestrator.child('settings');
  const listed = ['execution_list', 'stage_checkpoints'].flatMap(
    (key) => settings.child(key).items,
  );
  const unknown = listed.filter(({ text }) => !names.includes(text ?? ''));
  return [
    ...checkIgnoredKeys(root, ['orchestrator', 'stages']),
    ...requireKey(root, 'stages'),
    ...checkType(stages, {}),
    ...requireKey(orchestrator, 'name', 'Orchestrators.KratosMultiphysics.SequentialOrchestrator'),
    ...requireKey(orchestrator, 'settings', {}),
    ...checkIgnoredKeys(
      settings,
      ['execution_list', 'load_from_checkpoint', 'stage_checkpoints', 'stage_checkpoints_folder'],
      ['echo_level', 'output_validated_settings'],
    ),
    ...unknown.map((spot) =>
      spot.unknownName('UnknownStage', `The case has no stage "${spot.text}".`, names, 'stages'),
    ),
    ...stages.members.flatMap((stage) => [
      ...checkIgnoredKeys(stage, ['stage_preprocess', 'stage_settings', 'stage_postprocess']),
      ...checkIgnoredKeys(stage.child('stage_preprocess'), ['modelers', 'operations']),
      ...checkIgnoredKeys(stage.child('stage_postprocess'), ['operations']),
      ...requireKey(stage, 'stage_settings'),
      ...requireKey(stage.child('stage_settings'), 'analysis_stage'),
    ]),
  ];
}

export function checkLayout(inspected: InspectedCase): Problem[] {
  const { parameters, case_dir } = inspected;
  const isStaged = parameters && caseKind(parameters.value) === 'multi_stage';
  return [
    ...(isStaged ? checkStages(new Spot(parameters)) : []),
    ...analysesOf(inspected).flatMap((analysis) => checkAnalysis(analysis, case_dir)),
  ];
}
