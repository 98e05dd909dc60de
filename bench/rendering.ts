import path from 'node:path';
import { buildCase, SMALL } from './cases';
import { startPeer, startWorkbench } from './contenders';
import { formatTime, median, scratchFolder, timeInTurns, type Row } from './measure';

const ROUNDS = 7;

export async function rendering(): Promise<Row[]> {
  const [workbench, peer] = await Promise.all([startWorkbench(), startPeer()]);
  const case_dir = await buildCase(workbench, SMALL);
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
  const [theirs, ours] = await timeInTurns(1 + ROUNDS, [
    () => peer.call('results_render', image()),
    () => workbench.call('results_render', image()),
  ]);
  await Promise.all([workbench.close(), peer.close()]);
  const row = (measure: string, their: number, our: number) => ({
    measure: `Small case, ${measure} results_render: the peer / ours`,
    figures: `${formatTime(their)} / ${formatTime(our)}`,
    ratio: their / our,
  });
  return [
    row('first', theirs[0], ours[0]),
    { ...row('warm', median(theirs.slice(1)), median(ours.slice(1))), goal: { atLeast: 5 } },
  ];
}
