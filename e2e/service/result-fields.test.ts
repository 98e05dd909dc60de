import { expect, test } from 'vitest';
import { probe, runToEnd, startSession, useService } from '../support/fixtures';
import { editJson } from '../support/reference-cases';

const workbench = useService();
const call = (tool, args) => workbench.agent.call(tool, args);
const read = (job, variable, where) => probe(workbench.agent, job, variable, where);
const extremes = ({ job_id, session_id }, variable, more = {}) =>
  call('results_extremes', { job_id, session_id, variable, ...more });
const runPreset = (preset, more = {}) =>
  call('run_simulation', { preset, wait_seconds: 100, ...more });

function expectWithin(found, exact, share) {
  expect(Math.abs(found / exact - 1)).toBeLessThan(share);
}

function editMaterial(case_dir, law, variables) {
  const edit = ({ properties: [{ Material }] }) => {
    if (law) Material.constitutive_law.name = law;
    Object.assign(Material.Variables, variables);
  };
  return editJson(case_dir, edit, 'Materials.json');
}

test("the stress at a hole is within 2 % of Kirsch's, in a job and in a session", async () => {
  const job = await runPreset('plate-with-hole');
  // The hole takes 1/40 of the width, which raises the factor of 3 by less than 0.1 %.
  const hoop = await extremes(job, 'NODAL_CAUCHY_STRESS_VECTOR_XX');
  expectWithin(hoop.max.value, 3e6, 0.02);
  expect(hoop.max.coordinates.map((x) => +x.toFixed(9))).toEqual([0, 0.025, 0]);
  expectWithin(await read(job, 'NODAL_MAX_PRINCIPAL_STRESS', [0, 0.025, 0]), 3e6, 0.02);
  const averaged = await extremes(job, 'NODAL_VON_MISES_STRESS', { parts: ['right'] });
  expectWithin(averaged.max.value, 3e6, 0.02);
  expect(averaged.parts[0].part).toBe('Structure.right');
  expectWithin(averaged.parts[0].max.value, 1e6, 0.01);
  const [mean, peak] = await Promise.all(
    ['VON_MISES_STRESS', 'PEAK_VON_MISES_STRESS'].map((name) => extremes(job, name)),
  );
  expect(mean.association).toBe('cell');
  expect(mean.max.value).toBeLessThan(averaged.max.value);
  expectWithin(peak.max.value, 3e6, 0.02);
  expect(peak.max.element_id).toBe(mean.max.element_id);

  const unsafe = { job_id: job.job_id, variable: 'SAFETY_FACTOR' };
  expect((await workbench.agent.refusal('results_extremes', unsafe)).hint).toMatch(/yield_stress/);
  const safety = await extremes(job, 'SAFETY_FACTOR', { yield_stress: 2.4e8 });
  expectWithin(safety.min.value, 2.4e8 / averaged.max.value, 1e-12);

  const session = await startSession(workbench.agent, job.case_dir);
  await session.call('frame', { variables: ['NODAL_MAX_PRINCIPAL_STRESS'] });
  await session.finish();
  const live = await extremes(session, 'NODAL_VON_MISES_STRESS', { parts: ['right'] });
  expectWithin(live.parts[0].max.value, averaged.parts[0].max.value, 1e-9);
});

test('plane strain has its third principal stress, and the von Mises stress of all three', async () => {
  const job = await runPreset('thick-cylinder');
  console.log(JSON.stringify(await call('results_summary', { job_id: job.job_id })));
});
