import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import {
  adapt,
  CANTILEVER,
  declared,
  expectMet,
  fineCantilever,
  HEATED,
  heatedBlock,
  pressedBlock,
  resultOf,
  steelRing,
  warmRing,
} from '../support/adaptation';
import { emptyCase } from '../support/condition-cases';
import { useService } from '../support/fixtures';
import { expectWithin } from '../support/presets';
import { eventually, readJson, tempFolder } from '../support/service';

const workbench = useService();

test('a job gives outputs and gradients', async () => {
  const request = { ...CANTILEVER, of: ['tip_deflection', 'mass'], wrt: ['thickness', 'load'] };
  for (const method of ['adjoint', 'finite_differences']) {
    const { outputs, derivatives, info, progress, units } = await resultOf(workbench.agent, {
      ...request,
      method,
    });
    expectWithin(outputs.mass, 7850 * 0.1 * 0.02, 1e-12);
    expectWithin(derivatives.mass.thickness, 785, 1e-6);
    expectWithin(derivatives.tip_deflection.thickness, -outputs.tip_deflection / 0.02, 1e-5);
    expectWithin(derivatives.tip_deflection.load, outputs.tip_deflection / 1e4, 1e-5);
    expect(units.outputs).toEqual({ tip_deflection: 'm', mass: 'kg' });
    expect(units.inputs.thickness).toBe('m');
    expect([info.mode, progress.num_steps_seen]).toEqual([method, 1]);
  }
});

test('a tip deflection comes to 0.1 % from a coarse linear mesh', async () => {
  const { agent } = workbench;
  const result = await adapt(agent, CANTILEVER, 'tip_deflection', 1e-3, { wrt: ['load'] });
  const { job_id, adaptation, outputs, derivatives, results } = result;
  const fine = (await fineCantilever(agent, 16)).tip_deflection;
  expectMet(result, fine);
  expect(adaptation.history[0].value / fine).toBeLessThan(0.85);
  expect(adaptation.history.map(({ change }) => change).slice(0, 3)).toEqual([
    'start',
    'order',
    'local',
  ]);
  expect(adaptation.summary).toContain('faceted');
  expectWithin(derivatives.tip_deflection.load, outputs.tip_deflection / 1e4, 1e-6);

  expect(results[0].variables.map(({ name }) => name)).toContain(adaptation.indicator_field);
  const probe = { job_id, variable: 'DISPLACEMENT_Y', point: [1, 0, 0] };
  expectWithin((await agent.call('results_probe', probe)).value, adaptation.value, 1e-9);
  const mesh = await agent.call('get_job_artifact', { job_id, name: adaptation.mesh });
  expect((await agent.call('mdpa_inspect', { path: mesh.path })).num_nodes).toBe(
    adaptation.dofs / 2,
  );
  const { events } = await agent.call('get_job_events', { job_id });
  expect(events.filter(({ type }) => type === 'adaptation')).toMatchObject(adaptation.history);
});

test('a pipe under pressure is adapted, although its analysis iterates', async () => {
  const { agent } = workbench;
  const pipe = { preset: 'thick-cylinder', overrides: { divisions: [1, 24], load: 0 } };
  const { case_dir } = await agent.call('create_project', { ...pipe, directory: tempFolder() });
  const parameters_file = path.join(case_dir, 'ProjectParameters.json');
  const { conditions } = await agent.call('case_conditions', { case_dir });
  await agent.call('remove_boundary_condition', { parameters_file, id: conditions.at(-1).id });
  const pressure = { kind: 'pressure', model_part: 'Structure.inner', value: 1e8 };
  await agent.call('add_boundary_condition', { parameters_file, ...pressure });
  expect(readJson(parameters_file).solver_settings.analysis_type).toBe('non_linear');

  const { adaptation } = await adapt(agent, { case_dir }, 'bore_displacement', 1e-3);
  expect(adaptation, JSON.stringify(adaptation)).toMatchObject({ met: true, order: 2 });
  // Lamé's, for a pressure on the bore as it has widened. The facets cost under 0.1 % more.
  const exact = 9.0794e-4 * (1 + 9.0794e-4);
  expect(adaptation.history[0].value / exact).toBeLessThan(0.95);
  expectWithin(adaptation.value, exact, 2e-3);
});

test('the deflection under a point load is never met', async () => {
  const { agent } = workbench;
  const grid = { size: [1, 0.1], divisions: [10, 1], triangles: true };
  const model = await emptyCase(agent, 'structural_static', grid);
  await model.edit('create_sub_model_part', { name: 'corner', node_ids: [22] });
  await model.add('clamp', 'left');
  await model.add('point_load', 'corner', { modulus: 1000, direction: [0, -1, 0] });
  const under = { kind: 'point', variable: 'DISPLACEMENT_Y', point: [1, 0.1] };
  const source = await declared(agent, model, { under });
  const { adaptation, warnings } = await adapt(agent, source, 'under', 0.2);
  expect(adaptation).toMatchObject({ met: false, reason: 'diverges', error_bound: null });
  expect(warnings.join()).toContain('node 22');
  const { jobs } = await agent.call('job_list', {});
  expect(jobs[0]).toMatchObject({ accuracy_met: false, summary: adaptation.summary });
});

test('an exhausted budget is not met, and says so', async () => {
  const { adaptation, warnings } = await adapt(
    workbench.agent,
    CANTILEVER,
    'tip_deflection',
    1e-3,
    {
      adapt_max_order: 1,
      adapt_max_dofs: 1500,
    },
  );
  expect(adaptation).toMatchObject({ met: false, reason: 'max_dofs', order: 1 });
  expect(adaptation.dofs).toBeLessThanOrEqual(1500);
  expect(warnings.join()).toContain('adapt_max_dofs');
});

test('conduction stays linear, and the case stays as it was', async () => {
  const source = await heatedBlock(workbench.agent, 2);
  const inputs = () =>
    ['mesh.mdpa', 'ProjectParameters.json', 'workbench.json'].map((name) =>
      readFileSync(path.join(source.case_dir, name), 'utf8'),
    );
  const before = inputs();
  const result = await adapt(workbench.agent, source, 'mean', 0.03);
  expectMet(result, HEATED[2].mean);
  expect(result).toMatchObject({ stale: false, adaptation: { order: 1 } });
  expect(inputs()).toEqual(before);
});

test('requests that make no sense are refused before a job starts', async () => {
  const refusal = (more) => workbench.agent.refusal('run_simulation', { ...CANTILEVER, ...more });
  for (const alone of [{ adapt_output: 'mass' }, { adapt_tolerance: 0.1 }, { adapt_max_order: 2 }])
    expect((await refusal(alone)).type).toBe('ValidationError');
  expect((await refusal({ of: ['tip_deflexion'] })).hint).toContain('tip_deflection');
  expect((await refusal({ wrt: ['constructor'] })).message).toContain('no input');
});

test('an adapting job can be run again, and cancelled @slow', async () => {
  const { agent } = workbench;
  const first = await adapt(agent, CANTILEVER, 'compliance', 0.01, { isolate: true });
  const again = await agent.call('job_rerun', { job_id: first.job_id, wait_seconds: 200 });
  const second = await agent.call('get_job_result', { job_id: again.job_id });
  expect(second.outputs).toEqual(first.outputs);
  expect(second.adaptation.mesh).toContain(again.job_id);

  const endless = { ...CANTILEVER, adapt_output: 'compliance', adapt_tolerance: 1e-12 };
  const { job_id } = await agent.call('run_simulation', endless);
  await eventually(async () =>
    /Adapting/.test((await agent.call('job_status', { job_id })).summary),
  );
  await agent.call('job_cancel', { job_id });
  expect(await agent.call('get_job_result', { job_id })).toMatchObject({
    state: 'cancelled',
    adaptation: { met: false, reason: 'unfinished' },
  });
});

test('a singular stress is never met @slow', async () => {
  const { adaptation } = await adapt(workbench.agent, CANTILEVER, 'stress', 0.2);
  expect(adaptation, JSON.stringify(adaptation)).toMatchObject({ met: false, reason: 'diverges' });
});

test('new nodes go onto the CAD @slow', async () => {
  const { agent } = workbench;
  const mass = await adapt(agent, await steelRing(agent), 'mass', 1e-4);
  expectMet(mass, 7850 * 3 * Math.PI);
  const mean = await adapt(agent, await warmRing(agent), 'mean', 5e-3);
  expectMet(mean, 1 / (2 * Math.LN2) - 1 / 3);
  for (const { adaptation } of [mass, mean]) {
    expect([adaptation.geometry, adaptation.history.at(-1).change]).toEqual(['cad', 'surface']);
  }
});

test('tetrahedra are refined locally, and hexahedra uniformly @slow', async () => {
  const { agent } = workbench;
  const fine = await pressedBlock(agent, [24, 6, 6], false);
  await fine.model.edit('convert_cells', { mode: 'linear_to_quadratic' });
  const { tip } = (await resultOf(agent, { ...fine.source, of: ['tip'] })).outputs;
  for (const [triangles, change] of [
    [true, 'local'],
    [false, 'uniform'],
  ]) {
    const { source } = await pressedBlock(agent, [4, 1, 1], triangles);
    const result = await adapt(agent, source, 'tip', 0.03);
    expectMet(result, tip);
    expect(result.adaptation.history.at(-1).change).toBe(change);
  }
}, 900_000);

test('the true error is within each tolerance that is met @slow', async () => {
  const { agent } = workbench;
  const fine = await fineCantilever(agent, 40);
  const [square, cube] = [await heatedBlock(agent, 2), await heatedBlock(agent, 3)];
  const rows = [
    [CANTILEVER, 'tip_deflection', fine.tip_deflection, [1e-2, 1e-3, 3e-4]],
    [square, 'centre', HEATED[2].centre, [3e-2, 1e-3]],
    [square, 'mean', HEATED[2].mean, [1e-1, 2e-3]],
    [cube, 'centre', HEATED[3].centre, [3e-2]],
  ];
  const table = [];
  for (const [source, output, exact, tolerances] of rows) {
    for (const tolerance of tolerances) {
      const result = await adapt(agent, source, output, tolerance);
      const { error_bound, dofs, history } = result.adaptation;
      const error = expectMet(result, exact);
      table.push({ output, tolerance, error_bound, error, dofs, meshes: history.length });
    }
  }
  console.table(table);
}, 900_000);

test('a report describes the adapted mesh @slow', async () => {
  const { agent } = workbench;
  const { job_id, adaptation } = await adapt(agent, CANTILEVER, 'compliance', 0.01);
  const { output_file } = await agent.call('report_create', { job_id });
  const section = readFileSync(output_file, 'utf8')
    .split('<h2>Mesh</h2>')[1]
    .split('</section>')[0];
  expect(section).toContain('SmallDisplacementElement2D6N');
  expect(section).toContain(`>${adaptation.elements}<`);
});

test('a case without an error estimate fails before it is solved', async () => {
  const { agent } = workbench;
  const mesh = { size: [1, 1], divisions: [1, 1], element_name: 'TotalLagrangianElement2D4N' };
  const model = await emptyCase(agent, 'structural_nonlinear', mesh);
  await model.add('clamp', 'left');
  const source = await declared(agent, model, { work: { kind: 'compliance' } });
  const request = { ...source, adapt_output: 'work', adapt_tolerance: 0.1, wait_seconds: 100 };
  expect(await agent.call('run_simulation', request)).toMatchObject({
    error: { type: 'NoErrorEstimate' },
    progress: { num_steps_seen: 0 },
  });
});
