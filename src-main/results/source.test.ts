import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { refusalOf, scratchFolder } from '../mesh/testing/samples';
import { PathPolicy } from '../platform/paths';
import { chooseRecord } from './choose-record';
import type { ResultRecord } from './index-schema';
import { findResultFiles, groupByFormat } from './listing';
import { resolveSource } from './source';

function record(file: string, step: number, more: Partial<ResultRecord> = {}): ResultRecord {
  return {
    file,
    series: 'S:out:S',
    step,
    time: step * 0.1,
    model_part: 'S',
    source: 'workbench',
    ...more,
  };
}

describe('choosing among the records of a job', () => {
  const steps = [
    record('1', 1),
    record('3', 3),
    record('4', 4),
    record('own', 4, { source: 'case' }),
  ];
  const modes = [1, 2, 3].map((mode) => record(`mode ${mode}`, 1, { mode }));
  const parts = [record('solid', 1), record('fluid', 1, { model_part: 'F' })];
  const stages = [1, 2].map((stage) => record(`stage ${stage}`, 1, { stage }));

  test.each([
    [steps, {}, '4'],
    [steps, { step: 1 }, '1'],
    [steps, { time: 0.3 }, '3'],
    [modes, {}, 'mode 1'],
    [modes, { mode: 3 }, 'mode 3'],
    [parts, { modelPart: 'S' }, 'solid'],
    [stages, {}, 'stage 2'],
    [stages, { stage: 1 }, 'stage 1'],
  ])('finds one (%#)', (records, choice, file) => {
    expect(chooseRecord(records, choice).file).toBe(file);
  });

  test.each([
    [steps, { step: 2 }, 'Valid steps: 1, 3, 4.'],
    [steps, { time: 0.31 }, 'Valid times: 0.1, 0.3, 0.4.'],
    [steps, { mode: 1 }, 'no modes'],
    [parts, {}, 'model_part: S, F'],
    [stages, { step: 1 }, 'stage: 1, 2'],
    [[], {}, 'job_status'],
  ])('names the alternatives (%#)', (records, choice, hint) => {
    expect(refusalOf(() => chooseRecord(records, choice)).hint).toContain(hint);
  });
});

describe('the source of a reply', () => {
  const deps = {
    paths: new PathPolicy(),
    staleWarnings: async () => [],
    jobRecords: async () => [record('/elsewhere/1.vtu', 1)],
  };

  test('tells of a step that did not converge, and of one before it', async () => {
    const records = [true, false, true].map((converged, i) =>
      record(`a/b/${i}.vtu`, i, { converged }),
    );
    const folder = await scratchFolder({
      'result-index.json': JSON.stringify({ version: 1, records }),
    });
    const sources = await Promise.all(
      records.map(({ file }) => resolveSource({ file: path.join(folder, file) }, deps)),
    );
    expect(sources).toMatchObject([
      { provenance: { step: 0, converged: true }, warnings: [] },
      {
        provenance: { time: 0.1, converged: false },
        warnings: [expect.stringContaining('Step 1 did not')],
      },
      { warnings: [expect.stringContaining('Step 1, before this one')] },
    ]);
  });

  test('tells of a damaged index', async () => {
    const file = path.join(await scratchFolder({ 'result-index.json': '{"vers' }), 'a.vtu');
    expect(await resolveSource({ file }, deps)).toEqual({
      provenance: { file },
      warnings: [expect.stringContaining('cannot be read')],
    });
  });

  test.each([{}, { file: '/a.vtu', step: 1 }, { job_id: 'j', step: 1, time: 1 }])(
    'refuses %o',
    async (input) => {
      await expect(resolveSource(input, deps)).rejects.toMatchObject({ type: 'InvalidArguments' });
    },
  );

  test('stays inside the roots whatever an index lists', async () => {
    const paths = new PathPolicy([await scratchFolder()]);
    await expect(resolveSource({ job_id: 'j' }, { ...deps, paths })).rejects.toMatchObject({
      type: 'PathOutsideRoot',
    });
  });
});

test('the listing holds results, not inputs or hidden folders', async () => {
  const results = ['out/b.vtu', 'out/a.vtk', 'm.post.bin', 'tip.dat', 'reaction.json'];
  const others = [
    '.git/c.vtk',
    'ProjectParameters.json',
    'Materials.json',
    'result-index.json',
    'm.mdpa',
  ];
  const folder = await scratchFolder(
    Object.fromEntries([...results, ...others].map((name) => [name, ''])),
  );
  expect(groupByFormat((await findResultFiles(folder)).files)).toEqual({
    vtk: ['out/a.vtk', 'out/b.vtu'],
    gid: ['m.post.bin'],
    hdf5: [],
    json: ['reaction.json'],
    dat: ['tip.dat'],
  });
});
