import assert from 'node:assert';
import { setTimeout as sleep } from 'node:timers/promises';
import { buildCase, SMALL, SMALL_CASE } from './cases';
import { startPeer, startWorkbench, type Workbench } from './contenders';
import { formatTime, median, seconds, timeInTurns, type Row } from './measure';

const FEW = 20;
const MANY = 1000;
// Often enough to cost the peer 1 % at most, and seldom enough to leave it the cores.
const PEER_POLL_MS = 200;

function studyOf(case_dir: string, count: number) {
  const values = Array.from({ length: count }, (_, index) => 1e11 + index * 1e8);
  const pointer = '/properties/0/Material/Variables/YOUNG_MODULUS';
  return {
    case_dir,
    specification: {
      kind: 'parameter' as const,
      axes: [{ file: 'Materials.json', pointer, values }],
    },
    responses: [{ name: 'tip', variable: 'DISPLACEMENT', point: [1, 0.1, 0], component: 1 }],
    max_concurrency: 2,
  };
}

async function runStudy({ call }: Workbench, case_dir: string, count: number): Promise<void> {
  let study = await call('study_start', { ...studyOf(case_dir, count), wait_seconds: 300 });
  while (study.state === 'running') {
    study = await call('study_status', { study_id: study.study_id, wait_seconds: 300 });
  }
  assert.equal(study.state, 'succeeded', study.summary);
}

export async function shortStudy({ name, recipe } = SMALL_CASE, rounds = 3): Promise<Row[]> {
  const [ours, peer] = [await startWorkbench(), await startPeer()];
  const case_dir = await buildCase(ours, recipe);
  const withPeer = async () => {
    const ask = (tool: string, input: object) =>
      peer.call(tool, input) as Promise<{ study_id: string; state: string }>;
    let study = await ask('study_start', studyOf(case_dir, FEW));
    while (study.state === 'running') {
      await sleep(PEER_POLL_MS);
      study = await ask('study_status', { study_id: study.study_id });
    }
    assert.equal(study.state, 'succeeded');
  };
  const contenders = [() => runStudy(ours, case_dir, FEW), withPeer];
  const [own, theirs] = (await timeInTurns(rounds, contenders)).map(median);
  await Promise.all([ours.close(), peer.close()]);
  return [
    {
      measure: `${name}, study of ${FEW} variants, two at once: the peer / ours`,
      figures: `${formatTime(theirs)} / ${formatTime(own)}`,
      ratio: theirs / own,
      goal: { atLeast: 8 },
    },
  ];
}

export async function manyVariants(): Promise<Row[]> {
  const workbench = await startWorkbench();
  const case_dir = await buildCase(workbench, SMALL);
  const [few] = (await timeInTurns(5, [() => runStudy(workbench, case_dir, FEW)])).map(median);
  const many = await seconds(() => runStudy(workbench, case_dir, MANY));
  await workbench.close();
  return [
    {
      measure: `Cost of a variant: in a study of ${MANY} / of ${FEW}`,
      figures: `${formatTime(many / MANY)} / ${formatTime(few / FEW)}`,
      ratio: many / MANY / (few / FEW),
      goal: { atMost: 1.2 },
    },
  ];
}
