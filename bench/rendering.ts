import path from 'node:path';
import { buildCase, SMALL_CASE } from './cases';
import { startPeer, startWorkbench } from './contenders';
import { formatTime, median, scratchFolder, timeInTurns, type Row } from './measure';

export async function rendering({ name, recipe } = SMALL_CASE, rounds = 7): Promise<Row[]> {
  const [workbench, peer] = await Promise.all([startWorkbench(), startPeer()]);
  const case_dir = await buildCase(workbench, recipe);
  await workbench.call('run_simulation', { case_dir, wait_seconds: 60 });
  const { results } = await workbench.call('results_list', { case_dir });
  const stock = results.vtk.find((file) => file.endsWith('.vtk')) ?? '';
  const picture = {
    file: path.join(case_dir, stock),
    variable: 'DISPLACEMENT',
    warp_by: 'DISPLACEMENT',
    warp_factor: 100,
  };
  const image = () => ({ ...picture, image_path: path.join(scratchFolder(), 'picture.png') });
  const [theirs, ours] = await timeInTurns(1 + rounds, [
    () => peer.call('results_render', image()),
    () => workbench.call('results_render', image()),
  ]);
  await Promise.all([workbench.close(), peer.close()]);
  const row = (measure: string, their: number, our: number) => ({
    measure: `${name}, ${measure} results_render: the peer / ours`,
    figures: `${formatTime(their)} / ${formatTime(our)}`,
    ratio: their / our,
  });
  return [
    row('first', theirs[0], ours[0]),
    { ...row('warm', median(theirs.slice(1)), median(ours.slice(1))), goal: { atLeast: 5 } },
  ];
}
