import path from 'node:path';
import { JsonDocument } from '../../cases/json-document';
import { checkLoadIntervals } from '../../cases/load-intervals';
import type { Compute } from '../../platform/compute-process';
import { WorkbenchError } from '../../platform/errors';
import type { FileTasks } from '../../platform/file-tasks';
import { numberAt, stringAt } from '../../platform/json';
import { readTextFile } from '../../platform/text-file';
import { isIntact } from './checkpoints';
import { cannotReplay, type Replay } from './replay';
import { refuseUnlessRestartable } from './restartable';
import type { CheckpointRecord } from './schema';

// Away from where checkpoints are saved, so that retention cannot take it.
const INPUT_FOLDER = 'restart_input';
const END_TIME = ['problem_data', 'end_time'];
const STATES_FILE = 'states.jsonl';
// Time is summed in floating point, so the last step may end just short of end_time.
const JUST_AFTER = 1 + 1e-12;

function startingFrom(original: JsonDocument, checkpoint: CheckpointRecord): JsonDocument {
  const solved = stringAt(original.value, 'solver_settings', 'model_part_name');
  if (solved !== checkpoint.model_part) {
    const message = `The checkpoint holds ${checkpoint.model_part}, but the solver needs ${solved}.`;
    throw cannotReplay('UnsupportedCase', message, 'Call configure_checkpoints, and run again.');
  }
  return original.without(['modelers']).with(['solver_settings', 'model_import_settings'], {
    input_type: 'rest',
    input_filename: checkpoint.model_part,
    input_output_path: INPUT_FOLDER,
    restart_load_file_label: checkpoint.label,
    serializer_trace: checkpoint.serializer_trace,
  });
}

function endingAt(document: JsonDocument, checkpoint: CheckpointRecord, wanted?: number | null) {
  const end = wanted ?? numberAt(document.value, ...END_TIME) ?? 0;
  if (end > checkpoint.time * JUST_AFTER) return document.with(END_TIME, end);
  const message = `The checkpoint is at time ${checkpoint.time}, and the run would end at ${end}.`;
  throw new WorkbenchError('ValidationError', message, {
    hint: 'Give a later end_time, or an earlier checkpoint.',
  });
}

/** A report states the settings from this record. */
function recordEndingAt({ record, source }: Replay, end: number | null | undefined) {
  if (!record || typeof end !== 'number') return record;
  const files = record.files.map((file) => {
    if (file.name !== source.meta.parameters_file || !file.text) return file;
    return { ...file, text: new JsonDocument(file.path, file.text).with(END_TIME, end).text };
  });
  return { ...record, files };
}

/** A later end may leave a load's interval behind. */
function newLoadWarnings(before: JsonDocument, after: JsonDocument): string[] {
  const known = checkLoadIntervals(before).map(({ pointer }) => pointer);
  return checkLoadIntervals(after)
    .filter(({ pointer }) => !known.includes(pointer))
    .map(({ message, hint }) => `${message} ${hint}`);
}

function doubtsAbout({ first_unconverged_step: step }: CheckpointRecord): string[] {
  if (step === undefined) return [];
  return [`Step ${step}, before the checkpoint, did not converge, so these results may be wrong.`];
}

/** Turns a job's replay into one that starts from one of its checkpoints. */
export async function planResume(
  replay: Replay,
  checkpoint: CheckpointRecord,
  endTime: number | null | undefined,
  compute: Compute<FileTasks>,
): Promise<Replay> {
  const { files, meta } = replay.source;
  if (meta.script) {
    const message = `A checkpoint does not hold the state of the script ${meta.script}.`;
    throw cannotReplay('UnsupportedCase', message, 'job_rerun runs it from its start.');
  }
  const parametersFile = path.join(files.snapshot, meta.parameters_file);
  const original = new JsonDocument(parametersFile, await readTextFile(parametersFile));
  refuseUnlessRestartable(original);
  const parameters = endingAt(startingFrom(original, checkpoint), checkpoint, endTime);
  if (!(await isIntact(checkpoint, compute))) {
    const message = `${checkpoint.file} was deleted or changed after it was saved.`;
    throw cannotReplay('CheckpointUnavailable', message, 'job_checkpoints tells which are left.');
  }

  const kept = [...replay.snapshot.copies].filter(([name]) => path.dirname(name) !== INPUT_FOLDER);
  const states_file = path.join(INPUT_FOLDER, STATES_FILE);
  const copies = new Map([
    ...kept,
    [path.join(INPUT_FOLDER, path.basename(checkpoint.file)), checkpoint.file],
    [states_file, path.join(files.folder, STATES_FILE)],
  ]);
  const rewritten = new Map([[path.normalize(meta.parameters_file), parameters.text]]);
  const { step, time, label, sha256, first_unconverged_step } = checkpoint;
  const warnings = [
    ...doubtsAbout(checkpoint),
    ...replay.warnings,
    ...newLoadWarnings(original, parameters),
  ];
  return {
    source: replay.source,
    record: recordEndingAt(replay, endTime),
    snapshot: { ...replay.snapshot, copies, rewritten },
    manifest: { ...replay.manifest, resume: { step, first_unconverged_step, states_file } },
    extra: {
      ...replay.extra,
      resume_checkpoint: { label, step, time, sha256 },
      resume_unconverged_step: first_unconverged_step,
    },
    warnings: [...new Set(warnings)],
  };
}
