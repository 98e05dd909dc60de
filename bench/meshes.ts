import { copyFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { buildCase, SMALL } from './cases';
import { startPeer, startWithWindow, startWorkbench } from './contenders';
import { writeLargeMesh } from './large-mesh';
import { formatTime, median, peakMegabytes, scratchFolder, seconds, type Row } from './measure';

const ROUNDS = 3;

/** In a new service, so that nothing is cached or compiled. */
export async function inspectAfresh(file: string) {
  const workbench = await startWorkbench();
  const time = await seconds(() => workbench.call('mdpa_inspect', { path: file }));
  const memory = workbench.meshPids().reduce((sum, pid) => sum + peakMegabytes(pid), 0);
  await workbench.close();
  return { time, memory };
}

/** From opening the case to the first frame that shows its mesh, while another call repeats. */
async function showAfresh(file: string) {
  const workbench = await startWithWindow();
  const case_dir = await buildCase(workbench, SMALL);
  const mesh = path.join(case_dir, 'mesh.mdpa');
  await copyFile(file, mesh);
  await sleep(2000);
  const shown = workbench.page.waitForFunction(
    (drawn) => document.querySelector<HTMLElement>('[data-drawn]')?.dataset.drawn === drawn,
    mesh,
  );
  const opened = workbench.call('case_open', { case_dir });
  const showing = seconds(() => Promise.all([opened, shown]));
  const answers: number[] = [];
  do answers.push(await seconds(() => workbench.call('job_list', {})));
  while (await Promise.race([opened.then(() => false), sleep(100, true)]));
  const time = await showing;
  await workbench.close();
  return { time, slowestAnswer: Math.max(...answers) };
}

export async function largeMesh(): Promise<Row[]> {
  const file = path.join(scratchFolder(), 'large.mdpa');
  await writeLargeMesh(file);
  const peer = await startPeer();
  const theirTime = await seconds(() => peer.call('mdpa_inspect', { path: file }));
  const theirMemory = peakMegabytes(peer.pid);
  await peer.close();

  const inspections = [];
  const showings = [];
  for (let round = 0; round < ROUNDS; round++) inspections.push(await inspectAfresh(file));
  for (let round = 0; round < ROUNDS; round++) showings.push(await showAfresh(file));
  const time = median(inspections.map((one) => one.time));
  const memory = median(inspections.map((one) => one.memory));
  const shown = median(showings.map((one) => one.time));
  const answer = median(showings.map((one) => one.slowestAnswer));
  return [
    {
      measure: 'Large mesh, mdpa_inspect: the peer / ours',
      figures: `${formatTime(theirTime)} / ${formatTime(time)}`,
      ratio: theirTime / time,
      goal: { atLeast: 15 },
    },
    {
      measure: "Large mesh, peak memory: ours / the peer's",
      figures: `${memory.toFixed(0)} MB / ${theirMemory.toFixed(0)} MB`,
      ratio: memory / theirMemory,
      goal: { atMost: 0.25 },
    },
    {
      measure: 'Large mesh, shown in the window / mdpa_inspect',
      figures: `${formatTime(shown)} / ${formatTime(time)}`,
      ratio: shown / time,
      goal: { atMost: 3 },
    },
    {
      measure: 'Large mesh, slowest other call meanwhile / mdpa_inspect',
      figures: `${formatTime(answer)} / ${formatTime(time)}`,
      ratio: answer / time,
    },
  ];
}
