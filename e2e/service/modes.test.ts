import { expect, test } from 'vitest';
import { useService } from '../support/fixtures';
import { expectWithin } from '../support/presets';
import { editJson } from '../support/reference-cases';
import { tempFolder } from '../support/service';

const workbench = useService();

async function solve(source) {
  const { job_id } = await workbench.agent.call('run_simulation', { ...source, wait_seconds: 200 });
  return { job_id };
}

const modesOf = async (source) => workbench.agent.call('results_modes', await solve(source));

/** Euler-Bernoulli, for a steel strip of unit length. */
const frequency = (root, height) =>
  (root ** 2 * height * Math.sqrt(2.1e11 / 7850 / 12)) / (2 * Math.PI);

test("a slender cantilever has a beam's first three frequencies and effective masses", async () => {
  const found = await modesOf({
    preset: 'modal-beam',
    overrides: { height: 0.02, divisions: [400, 6] },
  });
  expect(found).toMatchObject({ kind: 'vibration', rigid_body_count: 0, warnings: [] });
  expectWithin(found.model_mass, 7850 * 0.02, 1e-10);
  const exact = [
    [1.875104, 0.6131],
    [4.694091, 0.1883],
    [7.854757, 0.0647],
  ];
  exact.forEach(([root, fraction], i) => {
    const mode = found.modes[i];
    expectWithin(mode.frequency_hz, frequency(root, 0.02), 0.01);
    expectWithin(mode.effective_mass_fraction[1], fraction, 0.01);
    expect(mode.dominant_direction).toBe('Y');
  });
  expect(
    (await workbench.agent.call('results_modes', { file: found.modes[1].file })).modes,
  ).toEqual(found.modes);
});

test('a free strip has three rigid modes, which hold all of its mass', async () => {
  const { agent } = workbench;
  const case_dir = tempFolder();
  await agent.call('create_project', {
    directory: case_dir,
    preset: 'modal-beam',
    overrides: { num_eigenvalues: 5 },
  });
  const parameters_file = `${case_dir}/ProjectParameters.json`;
  const { conditions } = await agent.call('case_conditions', { case_dir });
  await agent.call('remove_boundary_condition', { parameters_file, id: conditions[0].id });
  editJson(case_dir, ({ solver_settings }) => (solver_settings.eigensolver_settings.shift = -1e5));
  const found = await modesOf({ case_dir });
  expect(found.modes.map(({ rigid_body }) => rigid_body)).toEqual([true, true, true, false, false]);
  expectWithin(found.modes[3].frequency_hz, frequency(4.730041, 0.05), 0.01);
  for (const axis of [0, 1]) expectWithin(found.total_effective_mass_fraction[axis], 1, 1e-4);
  expect(found.warnings.join()).toMatch(/Rigid-body modes: 1, 2, 3/);
});

test("a column buckles at Euler's load, and its modes have no reactions", async () => {
  const job = await solve({ preset: 'euler-column' });
  const { kind, modes } = await workbench.agent.call('results_modes', job);
  expect(kind).toBe('buckling');
  expectWithin(modes[0].buckling_factor, 107.95, 0.02);
  expect(modes[0]).toMatchObject({ rigid_body: false, dominant_direction: 'Y' });
  expect(modes[0].frequency_hz).toBeUndefined();
  const refusal = await workbench.agent.refusal('results_integrate', {
    ...job,
    quantity: 'reaction',
  });
  expect(refusal.message).toMatch(/mode shape/);
});

test('a static run has no modes', async () => {
  const refusal = await workbench.agent.refusal(
    'results_modes',
    await solve({ preset: 'cantilever' }),
  );
  expect(refusal.hint).toMatch(/structural_modal/);
});
