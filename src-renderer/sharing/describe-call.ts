// Calls in plain words. They are worded as orders, which is true of a call that failed or that
// waits for approval too.
import { baseName } from '../client/paths';
import type { CommandName, Input } from '../client/types';
import { formatCount } from '../shell/format';
import { formatSetting } from '../shell/tree/tree-node';
import { STUDY_WORDINGS } from '../studies/wordings';
import { CASE_WORDINGS } from './case-wordings';
import { DESIGN_WORDINGS } from './design-wordings';
import { MESH_WORDINGS } from './mesh-wordings';
import { RESULT_WORDINGS } from './result-wordings';
import type { Wording, Wordings } from './wording';

/** The window's Play asks for a time far beyond this. */
const ENDLESS_TIME = 1e100;

function describeParameters(input: Partial<Input<'session_set_parameters'>>): string {
  const { time_step, end_time, material, load } = input;
  const loadName = `${load?.variable ?? 'a load'}${load?.model_part ? ` on ${load.model_part}` : ''}`;
  const settings: [name: string | undefined, value: unknown][] = [
    ['the time step', time_step],
    ['the end time', end_time],
    [material?.variable, material?.value],
    [loadName, load?.modulus ?? load?.value],
    [`the direction of ${loadName}`, load?.direction],
  ];
  const changes = settings
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name} to ${formatSetting(value)}`);
  return `Set ${changes.join(' and ') || 'parameters'}`;
}

function describeNodalValues(input: Partial<Input<'session_set_nodal_values'>>): string {
  const { variable = 'a value', value, fix, release, node_ids, model_part } = input;
  const nodes = node_ids && `at node${node_ids.length > 1 ? 's' : ''} ${node_ids.join(', ')}`;
  const subject = `${variable} ${nodes ?? `on ${model_part ?? 'the whole model'}`}`;
  if (release) return `Release ${subject}`;
  const to = value === undefined ? '' : ` to ${formatSetting(value)}`;
  if (Array.isArray(fix)) return `Set ${subject}${to}, fixed: ${formatSetting(fix)}`;
  return `${fix === undefined ? 'Set' : fix ? 'Fix' : 'Free'} ${subject}${to}`;
}

function describeAdvance({ steps = 1, until_time }: Partial<Input<'session_advance'>>): string {
  if (until_time === undefined) return `Advance ${formatCount(steps, 'step')}`;
  return until_time > ENDLESS_TIME
    ? 'Play the solver'
    : `Advance to t = ${formatSetting(until_time)}`;
}

function describeRewind({ name = 'last_good', time_step }: Partial<Input<'session_rewind'>>) {
  const target = { start: 'the start', last_good: 'the last good step' }[name] ?? `“${name}”`;
  return `Rewind the solver to ${target}${time_step ? `, with a time step of ${time_step}` : ''}`;
}

export const AGENT_MODE_LABELS = { free: 'Can edit', ask: 'Ask first', read_only: 'Read-only' };

const WORDINGS: Wordings = {
  ...MESH_WORDINGS,
  ...RESULT_WORDINGS,
  ...CASE_WORDINGS,
  ...STUDY_WORDINGS,
  ...DESIGN_WORDINGS,
  activity_list: 'Read the activity',
  add_boundary_condition: ({ kind = 'condition', model_part = 'a part' }) =>
    `Add ${kind.replaceAll('_', ' ')} on ${model_part}`,
  cancel_pipeline_run: 'Cancel a pipeline',
  case_close: 'Close the case',
  case_describe: 'Read the case',
  case_open: 'Open a case',
  case_set_units: ({ units }) => `Set the units to ${units}`,
  configure_checkpoints: 'Set up checkpoints',
  create_example: 'Create an example',
  create_pipeline: 'Create a pipeline',
  create_project: 'Create a case',
  decide_proposal: ({ approve }) => `${approve ? 'Approve' : 'Reject'} a proposal`,
  file_read: 'Read a file',
  file_write: 'Edit a file',
  get_job_result: "Read a run's outputs",
  get_pipeline_run: 'Check on a pipeline',
  history_list: 'Read the edit history',
  history_redo: 'Redo a file edit',
  history_undo: 'Undo a file edit',
  job_cancel: 'Cancel a run',
  job_checkpoints: "List a run's checkpoints",
  job_delete: 'Delete a run',
  job_disk_use: 'Measure the disk use of runs',
  job_rerun: 'Run again',
  job_resume: 'Resume a run',
  job_list: 'List the runs',
  job_logs: "Read a run's log",
  job_status: 'Check on a run',
  kratos_install: ({ applications }) => `Install ${applications?.join(', ') || 'Kratos'}`,
  proposal_wait: 'Wait for your decision',
  read_doc: 'Read the manual',
  run_pipeline: 'Run a pipeline',
  run_simulation: 'Run the case',
  search_docs: 'Search the manual',
  session_advance: describeAdvance,
  session_close: 'Close the live session',
  session_exec_python: 'Run Python in the solver',
  session_field_summary: ({ variable = 'a field' }) => `Read the extremes of ${variable}`,
  session_history: 'Read the steps so far',
  session_inspect_element: ({ element_id: id }) =>
    `Inspect ${id ? `element ${id}` : 'your selection'}`,
  session_inspect_node: ({ node_id: id }) => `Inspect ${id ? `node ${id}` : 'your selection'}`,
  session_pause: 'Pause the solver',
  session_rewind: describeRewind,
  session_set_nodal_values: describeNodalValues,
  session_set_parameters: describeParameters,
  session_snapshot: ({ name }) => `Take the snapshot “${name}”`,
  session_start: 'Start a live session',
  session_status: 'Check on the solver',
  session_watch: ({ remove, name, variable = 'a value' }) =>
    remove ? `Stop watching ${name}` : `Watch ${name ?? variable}`,
  set_agent_mode: ({ mode = 'free' }) => `Set agents to “${AGENT_MODE_LABELS[mode]}”`,
  view_annotate: ({ label }) => (label ? `Pin “${label}”` : 'Remove a pin'),
  view_get: 'Look at your view',
  view_screenshot: 'Take a picture of your view',
  view_set: ({ field }) => `Show you ${field ?? 'something'}`,
};

/** The feed omits arguments that are empty or too long. For these it can only be the former. */
const HAS_SHORT_ARGUMENTS = /^session_(inspect_node|inspect_element|advance|rewind)$/;

/** Null for a command that has no wording, or whose arguments are not all there to go by. */
export function describeCall(command: string, argumentsJson: string | null): string | null {
  const wording = WORDINGS[command as CommandName] as Wording<never> | undefined;
  if (typeof wording !== 'function') return wording ?? null;
  if (argumentsJson === null && !HAS_SHORT_ARGUMENTS.test(command)) return null;
  try {
    return wording(JSON.parse(argumentsJson ?? '{}') as never);
  } catch {
    // The arguments of a refused call may have any shape.
    return null;
  }
}

/** The service words this refusal for the caller, who is not the one that reads the feed. */
export function describeRefusal(error: string | null): string {
  const isStale = error?.includes('has changed since you last read it');
  return isStale ? 'the file had changed since it was read.' : (error ?? 'it failed.');
}

/** The file or folder that a call was about. An id tells a person nothing. */
export function describeSubject(subject: string | null): string | null {
  return subject && /[\\/]/.test(subject) ? baseName(subject) : null;
}
