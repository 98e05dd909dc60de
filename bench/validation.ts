import assert from 'node:assert';
import path from 'node:path';
import { valueAt } from '../src-main/platform/json';
import { buildCase, SMALL, SMALL_CASE } from './cases';
import { startPeer, startWorkbench } from './contenders';
import { writeLargeMesh } from './large-mesh';
import { formatTime, median, seconds, timeInTurns, type Row } from './measure';

export async function deepValidation({ name, recipe } = SMALL_CASE): Promise<Row> {
  const [ours, peer] = [await startWorkbench(), await startPeer()];
  const case_dir = await buildCase(ours, recipe);
  const withWorkbench = async () => {
    const { valid, deep_validated } = await ours.call('validate_case', { case_dir });
    assert(valid && deep_validated);
  };
  const withPeer = async () => {
    const reply = await peer.call('validate_case', { case_dir });
    assert(valueAt(reply, ['deep_validated']), 'The peer found no Kratos.');
  };
  const [own, theirs] = (await timeInTurns(11, [withWorkbench, withPeer])).map(median);
  await Promise.all([ours.close(), peer.close()]);
  return {
    measure: `${name}, validate_case: the peer / ours`,
    figures: `${formatTime(theirs)} / ${formatTime(own)}`,
    ratio: theirs / own,
    goal: { atLeast: 8 },
  };
}

async function largeValidation(): Promise<Row> {
  const ours = await startWorkbench();
  const case_dir = await buildCase(ours, { ...SMALL, size: [1, 1, 1], divisions: [1, 1, 1] });
  const validate = async () => {
    const { issues } = await ours.call('validate_case', { case_dir });
    assert.deepEqual(issues, []);
  };
  // So that the first time counts the mesh alone, and not asking Kratos for its defaults.
  await validate();
  await writeLargeMesh(path.join(case_dir, 'mesh.mdpa'));
  const first = await seconds(validate);
  const later: number[] = [];
  for (const end_time of [2, 3, 4]) {
    const parameters_file = path.join(case_dir, 'ProjectParameters.json');
    await ours.call('project_update_solver', { parameters_file, end_time });
    later.push(await seconds(validate));
  }
  await ours.close();
  return {
    measure: 'Large mesh, validate_case: after an edit to the JSON / the first time',
    figures: `${formatTime(median(later))} / ${formatTime(first)}`,
    ratio: median(later) / first,
    goal: { atMost: 0.1 },
  };
}

export async function validation(): Promise<Row[]> {
  return [await deepValidation(), await largeValidation()];
}
