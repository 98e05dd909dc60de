import path from 'node:path';
import { startPeer, startWorkbench } from './contenders';
import { writeLargeMesh } from './large-mesh';
import { formatTime, median, scratchFolder, seconds, type Row } from './measure';

const ROUNDS = 3;

const freshOutput = () => path.join(scratchFolder(), 'imported.mdpa');

export async function meshImport(): Promise<Row[]> {
  const mdpa = path.join(scratchFolder(), 'large.mdpa');
  const source = path.join(scratchFolder(), 'large.msh');
  await writeLargeMesh(mdpa);
  const exporter = await startWorkbench();
  await exporter.call('mesh_export', { path: mdpa, output: source });
  await exporter.close();

  const peer = await startPeer();
  const theirs = await seconds(() => peer.call('mesh_import', { source, output: freshOutput() }));
  await peer.close();
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    // In a new service, so that nothing is cached or compiled.
    const { call, close } = await startWorkbench();
    times.push(await seconds(() => call('mesh_import', { source, output: freshOutput() })));
    await close();
  }
  const ours = median(times);
  return [
    {
      measure: 'Large mesh as .msh, mesh_import: the peer / ours',
      figures: `${formatTime(theirs)} / ${formatTime(ours)}`,
      ratio: theirs / ours,
      goal: { atLeast: 5 },
    },
  ];
}
