import { expect, test } from 'vitest';
import type { JobEvent } from '../client/types';
import { unconvergedFrames } from '../viewer/unconverged-frames';
import { groupIntoSeries } from './file-series';
import { RunHistory } from './run-history';

function result(step: number, part: string, extra = {}): JobEvent {
  const record = { file: `/${part}_${step}.vtu`, series: part, time: step, step, model_part: part };
  return {
    sequence: 0,
    type: 'result',
    source: 'workbench',
    stage: 1,
    converged: true,
    ...record,
    ...extra,
  };
}

function failedStep(step: number): JobEvent {
  const measures = { iterations: 9, residual_norm: 1, residual_ratio: 1, wall_seconds: 0 };
  return { sequence: 0, type: 'step', stage: 1, step, time: step, converged: false, ...measures };
}

function historyOf(...events: JobEvent[]): RunHistory {
  const history = new RunHistory();
  for (const event of events) history.add(event);
  return history;
}

test("the model parts of a step form one frame, without the case's own files", () => {
  const { frames } = historyOf(
    result(1, 'fluid', { converged: false }),
    result(1, 'solid'),
    result(1, 'own', { source: 'case' }),
    result(1, 'fluid', { stage: 2 }),
  );
  expect(
    frames.map(({ files, converged }) => [files.map((file) => file.modelPart), converged]),
  ).toEqual([
    [['fluid', 'solid'], false],
    [['fluid'], true],
  ]);
});

test('an unconverged step without a frame marks the next frame', () => {
  const history = historyOf(result(10, 'a'), failedStep(13), result(20, 'a'), result(30, 'a'));
  expect(unconvergedFrames(history.frames, history.unconvergedSteps)).toEqual([1]);
});

test('files form series in numeric order, and only an index gives them a time', () => {
  const paths = ['out/Main_0_10.vtk', 'out/Main_0_2.vtk', 'out/Main_left_0_2.vtk'];
  const series = groupIntoSeries('/case', paths, [
    { file: '/case/out/Main_0_2.vtk', series: '', step: 2, time: 0.25 },
  ]);
  expect(series.map(({ name }) => name)).toEqual(['out/Main_0', 'out/Main_left_0']);
  expect(series[0].frames.map(({ files, time }) => [files[0].path, time])).toEqual([
    ['/case/out/Main_0_2.vtk', 0.25],
    ['/case/out/Main_0_10.vtk', null],
  ]);
});

test('the .vtu pieces of an MPI run form one series, by step', () => {
  const paths = ['10_0', '10_1', '2_0', '2_1'].map((end) => `Main_elements_${end}.vtu`);
  const series = groupIntoSeries('/case', paths, []);
  expect(
    series.map(({ name, frames }) => [name, frames.map(({ files }) => files[0].path)]),
  ).toEqual([['Main_elements', ['/case/Main_elements_2_0.vtu', '/case/Main_elements_10_0.vtu']]]);
});

test('the ranks of an MPI run form one series', () => {
  const paths = [0, 1, 2].flatMap((rank) => [`Main_${rank}_1.vtk`, `Main_${rank}_2.vtk`]);
  const series = groupIntoSeries('/case', [...paths, 'beam_2_1.vtk'], []);
  expect(series.map(({ name, frames }) => [name, frames.length])).toEqual([
    ['Main_0', 2],
    ['beam_2', 1],
  ]);
});
