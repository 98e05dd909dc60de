import { copyFile } from 'node:fs/promises';
import path from 'node:path';
import { startPeer, startWorkbench } from './contenders';
import { writeLargeMesh } from './large-mesh';
import { formatTime, median, scratchFolder, seconds, type Row } from './measure';

const ROUNDS = 3;

const CALLS = [
  // An oblique axis gives every coordinate 17 digits, which are the slowest to write.
  { tool: 'mdpa_transform', input: { operation: 'rotate', angle: 30, axis: [1, 2, 3] }, goal: 8 },
  { tool: 'mdpa_quality', input: {}, goal: 10 },
  {
    tool: 'mdpa_extract_boundary',
    input: { condition_name: 'SurfaceCondition3D3N', sub_model_part: 'skin' },
    goal: 10,
  },
] as const;

type Call = (typeof CALLS)[number];

interface Contender {
  call(tool: Call['tool'], input: Call['input'] & { path: string }): Promise<unknown>;
  close(): Promise<void>;
}

/** On a copy of the mesh and in a new server, so that nothing is cached or compiled. */
async function timeAfresh(start: () => Promise<Contender>, mesh: string, { tool, input }: Call) {
  const copy = path.join(path.dirname(mesh), 'edited.mdpa');
  await copyFile(mesh, copy);
  const server = await start();
  const time = await seconds(() => server.call(tool, { path: copy, ...input }));
  await server.close();
  return time;
}

export async function meshEditing(): Promise<Row[]> {
  const mesh = path.join(scratchFolder(), 'large.mdpa');
  await writeLargeMesh(mesh);
  const rows: Row[] = [];
  for (const call of CALLS) {
    const theirs = await timeAfresh(startPeer, mesh, call);
    const times = [];
    for (let round = 0; round < ROUNDS; round++) {
      times.push(await timeAfresh(startWorkbench, mesh, call));
    }
    rows.push({
      measure: `Large mesh, ${call.tool}: the peer / ours`,
      figures: `${formatTime(theirs)} / ${formatTime(median(times))}`,
      ratio: theirs / median(times),
      goal: { atLeast: call.goal },
    });
  }
  return rows;
}
