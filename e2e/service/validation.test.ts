import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { FLUID_FAULTS, STRUCTURAL_FAULTS, THERMAL_FAULTS } from '../support/faulty-cases';
import { runToEnd, useService } from '../support/fixtures';
import { connectAgent, readJson, startService, tempFolder } from '../support/service';

const workbench = useService();
const FILES = ['ProjectParameters.json', 'Materials.json'];

const validate = (case_dir, more) => workbench.agent.call('validate_case', { case_dir, ...more });
const errorsOf = ({ problems }) => problems.filter(({ severity }) => severity === 'error');

/** Rewrites only the files that change, since JavaScript writes 15.0 as 15. */
function change(folder, edit, names = FILES) {
  const values = names.map((name) => readJson(folder, name));
  const before = values.map((value) => JSON.stringify(value, null, 2));
  edit(...values);
  values.forEach((value, index) => {
    const text = JSON.stringify(value, null, 2);
    if (text !== before[index]) writeFileSync(path.join(folder, names[index]), text);
  });
}

async function project(template = 'structural_static', edit = () => {}) {
  const directory = tempFolder();
  await workbench.agent.call('create_project', { directory, template, create_demo_mesh: true });
  change(directory, edit);
  return directory;
}

async function applyFixes(case_dir, problems) {
  // The test changed the files behind the agent's back.
  await workbench.agent.call('case_describe', { case_dir });
  const edits = problems.flatMap(({ fixes }) => fixes[0].edits);
  await workbench.agent.call('project_apply_edits', { edits });
}

describe.each([
  ['structural_static', STRUCTURAL_FAULTS],
  ['thermal_stationary', THERMAL_FAULTS],
  ['fluid_transient', FLUID_FAULTS],
])('a fault in %s', (template, faults) => {
  test.each(faults)('%s', async (_name, edit, type, pointerEnd, says, options = {}) => {
    const case_dir = await project(template, edit);
    const { problems } = await validate(case_dir);
    const found = problems.find((one) => one.type === type && one.pointer?.endsWith(pointerEnd));

    expect(found, JSON.stringify(problems)).toBeDefined();
    expect(found.severity).toBe(options.isWarning ? 'warning' : 'error');
    expect(`${found.message} ${found.hint}`).toMatch(says);
    const job = await runToEnd(workbench.agent, case_dir, { force: true });
    expect(job.state).toBe(options.isSilent || options.isWarning ? 'succeeded' : 'failed');
    expect(found.fixes !== undefined).toBe(options.hasFix === true);
    if (!found.fixes) return;
    await applyFixes(
      case_dir,
      problems.filter((one) => one.type === type),
    );
    const after = await validate(case_dir);
    expect(after.issues).toEqual([]);
    expect(after.problems.map((one) => one.type)).not.toContain(type);
  });
});

test('all faults come at once, in the same list for agents, the window and runs', async () => {
  const { agent } = workbench;
  const case_dir = await project('structural_static', (p, m) => {
    p.solver_settings.max_iterations = 3;
    p.solver_settings.linear_solver_settings.solver_type = 'sparse_lus';
    p.output_processes.vtk_output[0].Parameters.model_part_name = 'Structure.lef';
    m.properties[0].Material.constitutive_law.name += 's';
  });
  const report = await validate(case_dir);

  const types = ['UnknownKey', 'UnknownLinearSolver', 'UnknownLaw', 'UnknownPart'];
  expect(errorsOf(report).map(({ type }) => type)).toEqual(types);
  expect(report.issues[0]).toMatch(/^ProjectParameters\.json, line \d+, \/solver_settings\/max_it/);
  expect((await agent.call('case_describe', { case_dir })).problems).toEqual(report.problems);
  for (const tool of ['run_simulation', 'session_start']) {
    expect((await agent.refusal(tool, { case_dir })).details.problems).toEqual(errorsOf(report));
  }

  const parameters_file = path.join(case_dir, FILES[0]);
  const deep = await agent.call('validate_project_parameters', { parameters_file });
  const shallow = await agent.call('validate_project_parameters', { parameters_file, deep: false });
  expect(deep).toMatchObject({ valid: false, deep_validated: true, issues: report.issues });
  expect(shallow).toMatchObject({ deep_validated: false, issues: [report.issues[3]] });
  expect(await agent.call('materials_check', { parameters_file })).toMatchObject({
    valid: false,
    issues: [report.issues[2]],
    entries: 1,
    constitutive_laws: ['LinearElasticPlaneStrain2DLaws'],
  });
});

test('the reply has the size and the resolved settings, and a draft stands in for its file', async () => {
  const case_dir = await project();
  const report = await validate(case_dir, { resolve_processes: true });
  const mesh = await workbench.agent.call('mdpa_inspect', {
    path: path.join(case_dir, 'mesh.mdpa'),
  });

  expect(report.size).toMatchObject({ elements: mesh.num_elements, dofs: 2 * mesh.num_nodes });
  expect(report.resolved_settings.map(({ kind }) => kind)).toEqual([
    'process',
    'process',
    'solver',
  ]);
  const [solver] = (await validate(case_dir)).resolved_settings;
  expect(solver.settings).toMatchObject({ analysis_type: 'linear', max_iteration: 10 });

  const file = path.join(case_dir, FILES[0]);
  const drafts = { [file]: readFileSync(file, 'utf8').replace('rotation_dofs', 'rotation_dof') };
  expect((await validate(case_dir, { drafts })).issues).toEqual([
    expect.stringContaining('Did you mean rotation_dofs?'),
  ]);
  expect((await validate(case_dir)).valid).toBe(true);
});

test('an element that the build lacks is named with its wheel', async () => {
  const case_dir = await project();
  const file = path.join(case_dir, 'mesh.mdpa');
  const text = readFileSync(file, 'utf8');
  writeFileSync(
    file,
    text.replace(/Begin Elements \w+/, 'Begin Elements UPwSmallStrainFICElement2D4N'),
  );

  const [problem] = errorsOf(await validate(case_dir));
  expect(problem).toMatchObject({ type: 'UnknownElement', file, line: expect.any(Number) });
  expect(problem.hint).toMatch(/wheel Kratos(GeoMechanics|Poromechanics)Application/);
  expect(problem.fixes[0].call.tool).toBe('kratos_install');
});

test("the case's own code is not run, and may supply what the files lack", async () => {
  const case_dir = await project('structural_static', ({ processes }) => {
    processes.constraints_process_list[0].Parameters.model_part_name = 'Structure.made_later';
  });
  const typesOf = async () => errorsOf(await validate(case_dir)).map(({ type }) => type);
  expect(await typesOf()).toContain('UnknownPart');
  writeFileSync(path.join(case_dir, 'own.py'), 'print("A script is not stopped")\n');
  expect((await runToEnd(workbench.agent, case_dir, { script: 'own.py' })).returncode).toBe(0);

  const mark = path.join(case_dir, 'imported');
  writeFileSync(path.join(case_dir, 'maker.py'), `open(${JSON.stringify(mark)}, "w")\n`);
  change(case_dir, (p) => p.processes.list_other_processes.push({ python_module: 'maker' }));
  expect(await typesOf()).toEqual([]);
  expect(existsSync(mark)).toBe(false);
});

test('without Kratos, the files are still checked, and the reply says what was not', async () => {
  const case_dir = await project('structural_static', (p) => delete p.problem_data.echo_level);
  const env = { KRATOS_WORKBENCH_PYTHON: path.join(tempFolder(), 'python') };
  const service = await startService({ env });
  const agent = await connectAgent(service.home);
  onTestFinished(() => agent.close().then(() => service.stop()));

  expect(await agent.call('validate_case', { case_dir })).toMatchObject({
    issues: [expect.stringContaining('needs echo_level')],
    deep_validated: false,
    deep_skipped: expect.stringContaining('Kratos does not import'),
  });
});

describe('coupled cases', () => {
  async function expectMended(case_dir, edit, pointers) {
    expect((await validate(case_dir)).issues).toEqual([]);
    change(case_dir, edit, [FILES[0]]);
    const errors = errorsOf(await validate(case_dir));
    expect(errors.map(({ pointer }) => pointer).sort()).toEqual(pointers.sort());
    await applyFixes(case_dir, errors);
    expect((await validate(case_dir)).issues).toEqual([]);
  }

  test('several stages', async () => {
    const directory = tempFolder();
    const stages = ['light', 'heavy'].map((name) => ({ name, template: 'structural_static' }));
    await workbench.agent.call('create_multistage_project', {
      directory,
      stages,
      create_demo_mesh: true,
    });
    const edit = ({ orchestrator, stages: { heavy } }) => {
      orchestrator.settings.execution_list = ['light', 'haevy'];
      heavy.stage_settings.solver_settings.max_iterations = 3;
      heavy.stage_settings.processes.constraints_process_list[0].Parameters.model_part_name += 't';
    };
    await expectMended(directory, edit, [
      '/orchestrator/settings/execution_list/1',
      '/stages/heavy/stage_settings/solver_settings/max_iterations',
      '/stages/heavy/stage_settings/processes/constraints_process_list/0/Parameters/model_part_name',
    ]);
  });

  test('CoSimulation', async () => {
    const directory = tempFolder();
    const solver = (variable_name) => ({
      type: 'solver_wrappers.sdof.sdof_solver_wrapper',
      data: { force: { model_part_name: 'Sdof', variable_name, location: 'model_part' } },
    });
    const transfer = {
      data: 'force',
      from_solver: 'top',
      from_solver_data: 'force',
      data_transfer_operator: 'direct',
    };
    const solver_settings = {
      type: 'coupled_solvers.gauss_seidel_weak',
      data_transfer_operators: { direct: { type: 'copy' } },
      coupling_sequence: [
        { name: 'top', input_data_list: [], output_data_list: [] },
        { name: 'base', input_data_list: [transfer], output_data_list: [] },
      ],
      solvers: { top: solver('SCALAR_REACTION'), base: solver('SCALAR_FORCE') },
    };
    const problem_data = { parallel_type: 'OpenMP', start_time: 0, end_time: 1 };
    writeFileSync(
      path.join(directory, FILES[0]),
      JSON.stringify({ problem_data, solver_settings }),
    );
    const edit = ({ solver_settings: coupled }) => {
      coupled.type = 'coupled_solvers.gauss_seidl_weak';
      coupled.data_transfer_operators.direct.type = 'coppy';
      coupled.solvers.top.data.force.variable_name = 'SCALAR_REACTON';
      const slips = { from_solver_data: 'forces', data_transfer_operator: 'direkt' };
      Object.assign(coupled.coupling_sequence[1].input_data_list[0], slips);
    };
    await expectMended(directory, edit, [
      '/solver_settings/type',
      '/solver_settings/data_transfer_operators/direct/type',
      '/solver_settings/solvers/top/data/force/variable_name',
      '/solver_settings/coupling_sequence/1/input_data_list/0/from_solver_data',
      '/solver_settings/coupling_sequence/1/input_data_list/0/data_transfer_operator',
    ]);
  });

  test('FSI', async () => {
    const directory = tempFolder();
    await workbench.agent.call('create_fsi_project', { directory });
    const edit = ({ solver_settings: coupled }) => {
      coupled.structure_solver_settings.max_iterations = 3;
      coupled.coupling_settings.fluid_interfaces_list[0] += 's';
    };
    await expectMended(directory, edit, [
      '/solver_settings/structure_solver_settings/max_iterations',
      '/solver_settings/coupling_settings/fluid_interfaces_list/0',
    ]);
  });

  test('remeshing', async () => {
    const case_dir = await project('thermal_stationary', ({ processes }) => {
      const Parameters = { model_part_name: 'ThermalModelPart', strategy: 'optimization' };
      const kratos_module = 'KratosMultiphysics.MeshingApplication';
      processes.remeshing = [{ python_module: 'mmg_process', kratos_module, Parameters }];
    });
    const edit = ({ processes }) => (processes.remeshing[0].Parameters.force_mn = true);
    await expectMended(case_dir, edit, ['/processes/remeshing/0/Parameters/force_mn']);
  });
});
