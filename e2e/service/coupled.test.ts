import { readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { AROUND_DISC, blocks, oscillators, plateWithDisc } from '../support/coupled-cases';
import { probe, runToEnd, useService } from '../support/fixtures';
import { buildCantilever } from '../support/reference-cases';
import { readJson, tempFolder } from '../support/service';

const workbench = useService();
const BLIND = /stopped after one iteration/;

async function run(case_dir) {
  const { agent } = workbench;
  const job = await runToEnd(agent, case_dir);
  expect(job.error).toBeNull();
  const { events } = await agent.call('get_job_events', { job_id: job.job_id, limit: 1000 });
  const steps = events.filter(({ type }) => type === 'step');
  const iterations = steps.map((step) => step.coupling_iterations);
  return { job, steps, iterations, started: events.find(({ type }) => type === 'started') };
}

async function createAndRun(tool, args) {
  const created = await workbench.agent.call(tool, args);
  expect(created.validation.issues).toEqual([]);
  return { created, ...(await run(created.case_dir)) };
}

const expectNear = (value, wanted, tolerance) =>
  expect(Math.abs(value / wanted - 1), `${value} for ${wanted}`).toBeLessThan(tolerance);

describe('CoSimulation', () => {
  /** The largest force by which the lower mass misses Bossak's equation of motion. */
  function imbalance(steps) {
    const misses = steps.slice(1).map(({ sdof: { base, top } }, before) => {
      const inertia = 2 * (1.3 * base.ACCELERATION - 0.3 * steps[before].sdof.base.ACCELERATION);
      return Math.abs(inertia + 800 * base.DISPLACEMENT - top.REACTION);
    });
    return Math.max(...misses);
  }

  test('the reference oscillators are reproduced, and shown to be out of balance', async () => {
    const request = oscillators({}, { solver: 'base', data_name: 'force' });
    const { created, job, steps, iterations } = await createAndRun('create_cosim_project', request);

    expect(created).toMatchObject({
      coupling_order: ['base', 'top'],
      required_applications: ['CoSimulationApplication'],
    });
    expect(job.summary).toBe('Converged in 50 steps.');
    expect(iterations.reduce((sum, count) => sum + count)).toBe(125);
    expectNear(steps[49].sdof.base.DISPLACEMENT, -6.165e-4, 1e-3);
    expectNear(steps[49].sdof.top.DISPLACEMENT, 2.285e-3, 1e-3);
    expect(imbalance(steps)).toBeGreaterThan(0.05);
    expect(created.warnings.join()).toMatch(/Watch the sender's data/);
    expect(job.warnings.join()).toMatch(BLIND);
  });

  test("watching the sender's data balances every step", async () => {
    const { job, steps } = await createAndRun('create_cosim_project', oscillators());
    expect(job).toMatchObject({ outcome: 'converged', warnings: [] });
    expect(imbalance(steps)).toBeLessThan(1e-7);
  });

  test('a coupling that runs out of iterations is not converged', async () => {
    const request = oscillators({ num_coupling_iterations: 1, end_time: 0.02 });
    const { job, steps } = await createAndRun('create_cosim_project', request);

    expect(job).toMatchObject({
      state: 'succeeded',
      outcome: 'not_converged',
      unconverged_steps: [1, 2],
    });
    expect(steps[0].reason).toBe('coupling');
  });

  test('two blocks carry the load across meshes that do not match', async () => {
    const { agent } = workbench;
    const { created, job, iterations } = await createAndRun(
      'create_cosim_project',
      await blocks(agent),
    );
    expect(created.required_applications).toContain('MappingApplication');
    expect(job).toMatchObject({ summary: 'Converged in 2 steps.', warnings: [] });
    expect(iterations).toEqual([13, 13]);
    const inA = (variable, point) =>
      probe(agent, job, variable, { point, model_part: 'A.Structure' });
    let support = 0;
    for (const [row, wanted] of [4.291, 4.101, 4.268, 4.101, 4.291].entries()) {
      expectNear(await inA('DISPLACEMENT_X', [1, row / 4, 0]), wanted * 1e-6, 2e-4);
      support += await inA('REACTION_X', [0, row / 4, 0]);
    }
    expectNear(support, -1e6, 1e-5);
  });

  test.each([
    [{ order: ['base'] }, /leaves out top/, /base, top/],
    [{ order: ['base', 'tpo'] }, /no solver "tpo"/, /top/],
    [
      {
        couplings: [{ from_solver: 'base', from_data: 'disp', to_solver: 'top', to_data: 'root' }],
      },
      /no data "disp"/,
      /displacement/,
    ],
    [
      { couplings: [{ ...oscillators().couplings[0], options: ['use_transpose'] }] },
      /no option/,
      /swap_sign/,
    ],
    [{ couplings: [{ ...oscillators().couplings[0], operator: 'mapper' }] }, /no operator/, /copy/],
    [{ convergence_criteria: [] }, /needs a convergence criterion/, /relative_norm/],
    [{ coupled_solver: 'gauss_seidel_weak' }, /does not iterate/, /strong/],
    [
      {
        convergence_accelerators: [
          { type: 'aitken', solver: 'top', data_name: 'reaction', alpha: 1 },
        ],
      },
      /has no alpha/,
      /init_alpha/,
    ],
    [
      { solvers: oscillators().solvers.map((solver) => ({ ...solver, name: 'one' })) },
      /twice/,
      /once/,
    ],
  ])('a bad coupling is refused, and nothing is written: %#', async (changes, message, hint) => {
    const request = oscillators(changes);
    const refusal = await workbench.agent.refusal('create_cosim_project', request);

    expect(refusal.message).toMatch(message);
    expect(refusal.hint).toMatch(hint);
    expect(readdirSync(request.directory)).toEqual([]);
  });
});

describe('several stages', () => {
  test('two loads in turn give the reference deflections', async () => {
    const { agent } = workbench;
    const directory = tempFolder('stages');
    const stages = ['light', 'heavy'].map((name) => ({ name, template: 'structural_static' }));
    const created = await agent.call('create_multistage_project', { directory, stages });
    const mesh = { kind: 'rectangle', size: [1, 0.2], divisions: [10, 4] };
    await agent.call('mdpa_create_structured_mesh', {
      path: path.join(directory, 'mesh.mdpa'),
      ...mesh,
    });
    const parameters_file = path.join(directory, 'ProjectParameters.json');
    for (const [stage, modulus] of Object.entries({ light: 1e6, heavy: 2e6 })) {
      const load = {
        kind: 'line_load',
        model_part: 'Structure.right',
        modulus,
        direction: [0, -1, 0],
      };
      await agent.call('add_boundary_condition', { parameters_file, stage, ...load });
    }
    const { job } = await run(directory);

    expect(created.execution_list).toEqual(['light', 'heavy']);
    expect(job.summary).toBe('Converged in 2 steps.');
    for (const stage of [1, 2]) {
      expectNear(
        await probe(agent, job, 'DISPLACEMENT_Y', { point: [1, 0.1, 0], stage }),
        -4e-4 * stage,
        2e-3,
      );
    }
    const folders = readdirSync(directory).filter((name) => name.startsWith('vtk_output'));
    expect(folders.sort()).toEqual(['vtk_output_heavy', 'vtk_output_light']);
  });

  test('a dynamic stage follows a static one on the same mesh', async () => {
    const stages = [
      { template: 'structural_static' },
      { template: 'structural_dynamic', overrides: { time_step: 0.125, end_time: 0.25 } },
    ];
    const request = { directory: tempFolder('stages'), stages, create_demo_mesh: true };
    const { steps } = await createAndRun('create_multistage_project', request);

    expect(steps.map(({ stage, time }) => [stage, time])).toEqual([
      [1, 1],
      [2, 0.125],
      [2, 0.25],
    ]);
  });

  test('stages of different physics get a mesh each, and checkpoints', async () => {
    const stages = [{ template: 'thermal_stationary' }, { template: 'structural_static' }];
    const request = {
      directory: tempFolder('stages'),
      stages,
      create_demo_mesh: true,
      stage_checkpoints: true,
    };
    const { job } = await createAndRun('create_multistage_project', request);

    expect(
      await probe(workbench.agent, job, 'TEMPERATURE', { point: [1, 0, 0], stage: 1 }),
    ).toBeCloseTo(100, 8);
    expect(job.progress.num_steps_seen).toBe(2);
    expect(readdirSync(path.join(request.directory, 'checkpoints'))).toHaveLength(2);
  });
});

describe('FSI', () => {
  test('the channel bends its floor as the reference does, and the fluid follows', async () => {
    const { agent } = workbench;
    const directory = tempFolder('fsi');
    const { created, job, iterations } = await createAndRun('create_fsi_project', { directory });

    expect(created.warnings).toEqual([]);
    expect(created.required_applications).toEqual(
      expect.arrayContaining(['MappingApplication', 'MeshMovingApplication']),
    );
    expect(readJson(directory, 'workbench.json').units).toBe('SI');
    expect(job).toMatchObject({ summary: 'Converged in 20 steps.', warnings: [] });
    expect(iterations.filter((count) => count < 3 || count > 7)).toEqual([]);
    const sag = (model_part, x) =>
      probe(agent, job, 'DISPLACEMENT_Y', { point: [x, 0, 0], model_part });
    const floor = await Promise.all([0.2, 0.3, 0.4, 0.5, 0.6, 0.7].map((x) => sag('Structure', x)));
    expectNear(Math.min(...floor), -2.05e-2, 5e-3);
    expectNear(await sag('FluidModelPart', 0.4), floor[2], 1e-3);
    const { results } = await agent.call('get_job_result', { job_id: job.job_id });
    const pressure = results
      .flatMap(({ variables }) => variables)
      .find(({ name }) => name === 'PRESSURE');
    expectNear(pressure.max, 14.7, 5e-3);
  }, 120_000);

  const SMALL = { fluid_divisions: [8, 4], wall_divisions: [6, 2], end_time: 0.2 };

  test.each(['MVQN', 'Relaxation', 'constant_relaxation', 'MVQN_randomized_SVD', 'IBQN_MVQN'])(
    '%s converges, on a wall with inertia',
    async (accelerator) => {
      const request = {
        directory: tempFolder('fsi'),
        ...SMALL,
        accelerator,
        dynamic_structure: true,
      };
      expect((await createAndRun('create_fsi_project', request)).job.summary).toBe(
        'Converged in 2 steps.',
      );
    },
  );

  test('too few coupling iterations are flagged, though Kratos exits 0', async () => {
    const request = { directory: tempFolder('fsi'), ...SMALL, max_coupling_iterations: 2 };
    const { job, steps } = await createAndRun('create_fsi_project', request);

    expect(job).toMatchObject({ returncode: 0, outcome: 'not_converged' });
    expect(steps[0]).toMatchObject({ reason: 'coupling', coupling_iterations: 2 });
  });

  test('unread files stay, and a soft wall is warned of', async () => {
    const { agent } = workbench;
    const request = { directory: tempFolder('fsi'), young_modulus: 2 };
    writeFileSync(path.join(request.directory, 'fluid.mdpa'), 'mine');

    await agent.refusal('create_fsi_project', request);
    expect(readdirSync(request.directory)).toEqual(['fluid.mdpa']);
    const { warnings } = await agent.call('create_fsi_project', { ...request, overwrite: true });
    expect(warnings.join()).toMatch(/The wall is soft/);
  });
});

describe('remeshing at set-up', () => {
  test('refines around the disc, and still gives the exact temperatures', async () => {
    const { agent } = workbench;
    const { case_dir, parameters_file } = await plateWithDisc(agent);
    const added = await agent.call('add_remeshing_process', {
      parameters_file,
      ...AROUND_DISC,
      freeze_sub_model_parts: ['ThermalModelPart.left'],
    });
    const { job, started } = await run(case_dir);
    expect(added.warnings).toEqual([]);
    expect(added.required_applications).toContain('MeshingApplication');
    expect(job).toMatchObject({ outcome: 'converged', warnings: [] });
    expect(started.elements).toBeGreaterThan(400);
    expect(started.elements).toBeLessThan(1200);
    expect(await probe(agent, job, 'TEMPERATURE', [0, 0.05, 0])).toBe(100);
    const inside = { job_id: job.job_id, variable: 'TEMPERATURE', point: [0.4, 0.25, 0] };
    const { value, coordinates, distance_from_query } = await agent.call('results_probe', inside);
    expect(distance_from_query).toBeLessThan(0.02);
    expect(value).toBeCloseTo(100 * (1 - coordinates[0]), 9);
    expect(
      (await agent.refusal('add_remeshing_process', { parameters_file, ...AROUND_DISC })).message,
    ).toMatch(/already/);
  });

  test("the reference's count comes from Kratos' own sizing, which refines all over", async () => {
    const { agent } = workbench;
    const { case_dir, parameters_file } = await plateWithDisc(agent);
    await agent.call('add_remeshing_process', { parameters_file, ...AROUND_DISC });
    const parameters = readJson(parameters_file);
    delete parameters.processes.mesh_adaptivity_process_list[0].Parameters.sizing_parameters;
    writeFileSync(parameters_file, JSON.stringify(parameters));
    const { started } = await run(case_dir);
    expectNear(started.nodes, 1608, 0.05);
    expectNear(started.elements, 3078, 0.05);
  });

  test('a Hessian metric runs, and warns of a field that the mesh lacks', async () => {
    const { agent } = workbench;
    const { case_dir, parameters_file } = await plateWithDisc(agent);
    await agent.call('add_remeshing_process', { parameters_file, variable: 'DISTANCE' });
    expect((await run(case_dir)).started.elements).toBeLessThan(400);

    const other = {
      parameters_file: (await plateWithDisc(agent)).parameters_file,
      variable: 'TEMPERATURE',
    };
    const { warnings } = await agent.call('add_remeshing_process', other);
    expect(warnings[0]).toMatch(/does not give TEMPERATURE/);
  });

  test('quadrilaterals are refused', async () => {
    const { agent } = workbench;
    const parameters_file = path.join(await buildCantilever(agent), 'ProjectParameters.json');
    const refusal = await agent.refusal('add_remeshing_process', {
      parameters_file,
      ...AROUND_DISC,
    });

    expect(refusal.message).toMatch(/only linear triangles/);
  });
});
