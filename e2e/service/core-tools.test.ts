import path from 'node:path';
import { expect, test } from 'vitest';
import { useService } from '../support/fixtures';
import { tempFolder } from '../support/service';

const workbench = useService();

/** An agent that knows only what is listed by default, and never looks further. */
async function coreAgent() {
  const { tools } = await workbench.agent.client.listTools();
  const known = tools.map(({ name }) => name).filter((name) => name !== 'call_tool');
  return (tool, args) => {
    expect(known).toContain(tool);
    return workbench.agent.call(tool, args);
  };
}

test('the core tools mesh, set up, run, look at and steer a bar in tension', async () => {
  const call = await coreAgent();
  const [length, side, young_modulus, force] = [2, 0.1, 2e11, 1e4];
  const stretch = (force * length) / (young_modulus * side ** 2);

  const case_dir = tempFolder();
  const overrides = { domain_size: 3, young_modulus, poisson_ratio: 0 };
  await call('create_project', {
    directory: case_dir,
    template: 'structural_static',
    units: 'SI',
    overrides,
  });
  const grid = { kind: 'box', size: [length, side, side], divisions: [4, 1, 1] };
  const mesh = path.join(case_dir, 'mesh.mdpa');
  await call('mdpa_create_structured_mesh', { path: mesh, ...grid });
  expect((await call('mdpa_inspect', { path: mesh })).num_elements).toBe(4);

  const parameters_file = path.join(case_dir, 'ProjectParameters.json');
  const pull = { kind: 'total_force', model_part: 'Structure.xmax', value: ['10 kN', 0, 0] };
  await call('add_boundary_condition', { parameters_file, ...pull });
  expect((await call('validate_case', { case_dir })).issues).toEqual([]);

  const { job_id, outcome } = await call('run_simulation', { case_dir, wait_seconds: 50 });
  expect(outcome).toBe('converged');
  const end = { variable: 'DISPLACEMENT_X', point: [length, 0, 0] };
  expect((await call('results_probe', { job_id, ...end })).value / stretch).toBeCloseTo(1, 8);
  const picture = await call('results_render', { job_id, variable: 'DISPLACEMENT' });
  expect(picture.data_range[1] / stretch).toBeCloseTo(1, 5);

  const { session_id } = await call('session_start', { case_dir });
  const stretchAfterStep = async () => {
    await call('session_advance', { session_id });
    return (await call('session_field_summary', { session_id, variable: 'DISPLACEMENT_X' })).max;
  };
  expect((await stretchAfterStep()) / stretch).toBeCloseTo(1, 8);
  await call('session_rewind', { session_id, name: 'start' });
  const material = { variable: 'YOUNG_MODULUS', value: young_modulus / 2 };
  await call('session_set_parameters', { session_id, material });
  expect((await stretchAfterStep()) / stretch).toBeCloseTo(2, 8);
  expect(await call('session_close', { session_id })).toMatchObject({
    session_id,
    closed: true,
  });
});
