import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { probe, runToEnd, useService } from '../support/fixtures';
import { copyCase, readJson, SHARED, tempFolder } from '../support/service';

const workbench = useService();

const contentOf = (folder) =>
  readdirSync(folder)
    .filter((name) => /\.(json|mdpa)$/.test(name) && name !== 'result-index.json')
    .map((name) => readFileSync(path.join(folder, name), 'utf8'));
const rulesOf = (findings) => [...new Set(findings.map(({ rule }) => rule))].sort();

async function project(template, overrides = {}) {
  const directory = tempFolder();
  await workbench.agent.call('create_project', {
    directory,
    template,
    overrides,
    create_demo_mesh: true,
  });
  return directory;
}

function rewrite(folder, name, change) {
  const value = readJson(folder, name);
  change(value);
  writeFileSync(path.join(folder, name), `// kept\n${JSON.stringify(value, null, 4)}`);
}

test('a structural case in the oldest layout gives the answer of its modern twin', async () => {
  const { agent } = workbench;
  const modern = await project('structural_static');
  await agent.call('add_boundary_condition', {
    parameters_file: path.join(modern, 'ProjectParameters.json'),
    kind: 'self_weight',
    model_part: 'Structure.domain',
  });
  const case_dir = copyCase(modern);
  rewrite(
    case_dir,
    'Materials.json',
    ({ properties }) => (properties[0].model_part_name = 'domain'),
  );
  rewrite(case_dir, 'ProjectParameters.json', (old) => {
    const { solver_settings: solver, processes } = old;
    Object.assign(old.problem_data, { time_step: 1, domain_size: 2, model_part_name: 'Structure' });
    for (const key of ['time_stepping', 'domain_size', 'model_part_name']) delete solver[key];
    Object.assign(processes.constraints_process_list[0].Parameters, {
      mesh_id: 0,
      model_part_name: 'left',
    });
    delete processes.loads_process_list[0].Parameters.constrained;
    const gone = {
      python_module: 'output_displacements_process',
      kratos_module: 'KratosMultiphysics',
    };
    processes.list_other_processes.push(gone, gone);
    Object.assign(old, processes, { processes: undefined, output_configuration: {} });
  });
  const before = contentOf(case_dir);

  const refusal = await agent.refusal('run_simulation', { case_dir });
  const outdated = refusal.details.problems.filter(({ type }) => type === 'OutdatedSetting');
  expect(outdated).toHaveLength(13);
  const planned = await agent.call('upgrade_case', { case_dir, dry_run: true });
  expect(planned.diffs.map(({ diff }) => diff).join()).toContain(
    '+            "model_part_name": "Structure.domain"',
  );
  expect(contentOf(case_dir)).toEqual(before);

  const { mended, not_mended } = await agent.call('upgrade_case', { case_dir });
  expect([mended.length, not_mended]).toEqual([13, []]);
  expect((await agent.call('upgrade_case', { case_dir })).written).toEqual([]);
  const tip = async (folder) =>
    probe(agent, await runToEnd(agent, folder), 'DISPLACEMENT', [1, 0, 0]);
  expect(await tip(case_dir)).toEqual(await tip(modern));
  expect(contentOf(case_dir).filter((text) => text.startsWith('// kept'))).toHaveLength(2);
  await agent.call('history_undo');
  expect(contentOf(case_dir)).toEqual(expect.arrayContaining(before));
});

test('an old flow case gives the answer of its modern twin, with its drag', async () => {
  const { agent } = workbench;
  const modern = await project('fluid_transient', { end_time: 0.02, dynamic_viscosity: 100 });
  const case_dir = copyCase(modern);
  await agent.call('mdpa_add_entities', {
    path: path.join(case_dir, 'mesh.mdpa'),
    kind: 'condition',
    entity_type: 'PointCondition2D1N',
    entities: [{ nodes: [11] }],
    sub_model_part: 'right',
  });
  rewrite(case_dir, 'ProjectParameters.json', ({ solver_settings, processes }) => {
    Object.assign(solver_settings, { formulation: undefined, dynamic_tau: 1, oss_switch: 0 });
    processes.auxiliar_process_list.push({
      python_module: 'compute_body_fitted_drag_process',
      kratos_module: 'KratosMultiphysics.FluidDynamicsApplication',
      Parameters: {
        model_part_name: 'FluidModelPart.top',
        write_drag_output_file: true,
        print_drag_to_screen: false,
      },
    });
  });
  const { mended } = await agent.call('upgrade_case', { case_dir });
  expect(rulesOf(mended)).toEqual([
    'body_fitted_drag',
    'dynamic_tau',
    'fluid_point_condition',
    'oss_switch_0',
  ]);
  const pressure = async (folder) =>
    probe(agent, await runToEnd(agent, folder), 'PRESSURE', [0, 0.1, 0]);
  expect(await pressure(case_dir)).toBe(await pressure(modern));
  expect(readdirSync(case_dir).filter((name) => name.endsWith('.dat'))).toHaveLength(1);
});

test('what would change the physics is reported, and left', async () => {
  const case_dir = await project('fluid_transient');
  rewrite(case_dir, 'ProjectParameters.json', ({ solver_settings, processes }) => {
    solver_settings.dynamic_tau = 0.5;
    processes.boundary_conditions_process_list[0].Parameters.mesh_id = 2;
  });
  const { not_mended, written } = await workbench.agent.call('upgrade_case', { case_dir });
  expect([rulesOf(not_mended), written]).toEqual([['dynamic_tau_twice', 'mesh_id_in_use'], []]);
});

describe.runIf(existsSync(SHARED))('third-party cases', () => {
  test.each([
    ['beam-eigenvalues', ['mesh_id']],
    ['tensile-test', ['part_without_root']],
    ['fsi-cavity', ['dynamic_tau', 'mesh_id']],
  ])('%s steps once upgraded', async (name, rules) => {
    const { agent } = workbench;
    const case_dir = copyCase(path.join(SHARED, 'outdated-cases', name));
    const { mended, not_mended } = await agent.call('upgrade_case', { case_dir });
    expect([rulesOf(mended), not_mended]).toEqual([rules, []]);
    const parameters_file = path.join(case_dir, 'ProjectParameters.json');
    const { start_time } = readJson(parameters_file).problem_data;
    await agent.call('project_update_solver', { parameters_file, end_time: start_time + 1e-3 });
    const job = await runToEnd(agent, case_dir);
    expect([job.state, job.progress.num_steps_seen]).toEqual(['succeeded', 1]);
  });
});
