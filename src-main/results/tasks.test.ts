import path from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../mesh/testing/samples';
import { sampleArray, SQUARE, vtuFile, type SampleArray } from '../mesh/testing/vtk-samples';
import { resultTasks } from './tasks';

async function square(...more: SampleArray[]) {
  return {
    file: path.join(await scratchFolder({ 'a.vtu': vtuFile([...SQUARE, ...more]) }), 'a.vtu'),
  };
}

test('statistics leave out what is not finite, and say so', async () => {
  const { statistics, warnings, point_variables } = await resultTasks.resultStatistics(
    await square(),
  );
  expect(point_variables).toEqual(['DISPLACEMENT', 'TEMPERATURE']);
  expect(statistics).toMatchObject({
    TEMPERATURE: { shape: [4], min: -5, max: 2, mean: -1.5, abs_max: 5, non_finite_count: 2 },
    DISPLACEMENT: { shape: [4, 3], max_magnitude: 5, component_min: [0, -4, 0] },
    CAUCHY_STRESS_VECTOR: { association: 'cell', component_names: ['XX', 'YY', 'XY'] },
  });
  expect(warnings).toEqual([
    expect.stringContaining('TEMPERATURE is NaN or infinite at 2 of 4 points'),
  ]);
});

test('the huge values of a diverged run keep a finite magnitude and mean', async () => {
  const file = await square(
    sampleArray('CellData', 'HUGE', Float64Array.of(1e308, 0, 1e308, 0), 2),
  );
  const { statistics } = await resultTasks.resultStatistics({ ...file, variable: 'HUGE' });
  expect(statistics.HUGE).toMatchObject({
    max_magnitude: 1e308,
    mean_magnitude: 1e308,
    non_finite_count: 0,
  });
});

test('ranges are signed for a scalar and of the magnitude for a vector', async () => {
  const { variables } = await resultTasks.summarizeResult(await square());
  expect(variables.slice(0, 2)).toEqual([
    {
      name: 'DISPLACEMENT',
      association: 'point',
      components: 3,
      min: 0,
      max: 5,
      non_finite_count: 0,
    },
    {
      name: 'TEMPERATURE',
      association: 'point',
      components: 1,
      min: -5,
      max: 2,
      non_finite_count: 2,
    },
  ]);
});

test.each<[string, Parameters<typeof resultTasks.probeResult>[0]['place'], object]>([
  [
    'DISPLACEMENT',
    { point: [0.75, 0, 0] },
    { value: [3, -4, 0], node_id: 12, distance_from_query: 0.25, warnings: [] },
  ],
  ['DISPLACEMENT_Y', { nodeId: 13 }, { value: 1 / 3, node_index: 2, coordinates: [1, 1, 0] }],
  [
    'CAUCHY_STRESS_VECTOR_XY',
    { point: [0.2, 0.8, 0] },
    { value: 6, element_id: 8, node_index: null },
  ],
  ['CAUCHY_STRESS_VECTOR', { elementId: 7 }, { value: [1, 2, 3], coordinates: [2 / 3, 1 / 3, 0] }],
  [
    'TEMPERATURE',
    { nodeIndex: 1 },
    { value: null, warnings: [expect.stringContaining('-Infinity')] },
  ],
  [
    'DISPLACEMENT_X',
    { point: [1.2, 0, 0] },
    { value: 3, warnings: [expect.stringContaining('outside')] },
  ],
])('probes %s at %o', async (variable, place, expected) => {
  expect(await resultTasks.probeResult({ ...(await square()), variable, place })).toMatchObject(
    expected,
  );
});

test.each([
  ['DISPLACMENT', { nodeId: 11 }, 'Did you mean DISPLACEMENT?'],
  ['CAUCHY_STRESS_VECTOR_ZZ', { elementId: 7 }, 'CAUCHY_STRESS_VECTOR_XY'],
  ['CAUCHY_STRESS_VECTOR', { nodeIndex: 0 }, 'element_id'],
  ['DISPLACEMENT', { elementId: 7 }, 'node_id'],
  ['DISPLACEMENT', { nodeIndex: 4 }, 'counts from 0'],
  ['DISPLACEMENT', { nodeId: 1 }, 'Check the id'],
])('refuses to probe %s at %o', async (variable, place, advice) => {
  await expect(
    resultTasks.probeResult({ ...(await square()), variable, place }),
  ).rejects.toMatchObject({
    hint: expect.stringContaining(advice),
  });
});

test('a variable on both points and cells is kept apart', async () => {
  const file = await square(sampleArray('CellData', 'TEMPERATURE', Float64Array.of(70, 80)));
  const query = { ...file, variable: 'TEMPERATURE' };
  expect(await resultTasks.resultStatistics(query)).toMatchObject({
    statistics: { TEMPERATURE: { max: 2 } },
    cell_statistics: { TEMPERATURE: { max: 80 } },
  });
  expect((await resultTasks.probeResult({ ...query, place: { point: [0, 1, 0] } })).value).toBe(2);
  expect(
    (await resultTasks.probeResult({ ...query, place: { point: [0, 1, 0] }, association: 'cell' }))
      .value,
  ).toBe(80);
});

test('steps with one geometry share a surface, and fields follow what it draws', async () => {
  const first = await square();
  const second = await square(sampleArray('CellData', 'DAMAGE', Float64Array.of(NaN, 0.5)));
  const surface = await resultTasks.resultSurface(first);
  expect(await resultTasks.resultSurface(second)).toBe(surface);
  expect(
    await resultTasks.resultFields({ ...second, variables: ['DAMAGE', 'ABSENT'] }),
  ).toMatchObject({
    geometry_key: surface.geometry_key,
    fields: [
      { values: Float64Array.of(NaN, 0.5), component_ranges: [[0.5, 0.5]], non_finite_count: 1 },
    ],
  });
});
