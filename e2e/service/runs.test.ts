import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { probe, runToEnd, useService } from '../support/fixtures';
import {
  buildCantilever,
  CANTILEVER_TIP,
  editJson,
  makeEndless,
  makeUnconverged,
} from '../support/reference-cases';
import { readJson, tempFolder } from '../support/service';
import { buildOverreachingBeam } from '../support/session-cases';

const STOCK_SCRIPT = `import KratosMultiphysics
from KratosMultiphysics.StructuralMechanicsApplication.structural_mechanics_analysis import StructuralMechanicsAnalysis

if __name__ == "__main__":
    with open("ProjectParameters.json", 'r') as parameter_file:
        parameters = KratosMultiphysics.Parameters(parameter_file.read())
    model = KratosMultiphysics.Model()
    simulation = StructuralMechanicsAnalysis(model, parameters)
    simulation.Run()
`;

describe('what a run says and does', () => {
  const workbench = useService();
  const cantilever = (options) => buildCantilever(workbench.agent, options);
  const tipOf = (job) => probe(workbench.agent, job, 'DISPLACEMENT_Y', CANTILEVER_TIP.point);

  test('an unconverged step is never a plain success', async () => {
    const { agent } = workbench;
    const job = await runToEnd(agent, makeUnconverged(await cantilever()));
    expect(job).toMatchObject({
      outcome: 'not_converged',
      converged: false,
      unconverged_steps: [1],
    });
    expect(job.warnings[0]).toMatch(/step 1 did not converge.*max_iteration/);
    const { events } = await agent.call('get_job_events', { job_id: job.job_id });
    expect(events[1]).toMatchObject({ type: 'step', converged: false, iterations: 2 });
    const value = await agent.call('results_probe', {
      job_id: job.job_id,
      variable: 'DISPLACEMENT',
      node_id: 21,
    });
    expect(value.warnings.join()).toMatch(/not converge/);
  });

  test.each([
    ['cg', true],
    ['amgcl', true],
    ['amgcl', false],
    ['bicgstab', false],
  ])(
    'a solve that %s gave up on is caught (reactions: %s)',
    async (solver_type, compute_reactions) => {
      const case_dir = await cantilever({ divisions: [60, 12], overrides: { end_time: 4 } });
      const outcomeWith = async (max_iteration) => {
        editJson(case_dir, ({ solver_settings }) => {
          const linear_solver_settings = { solver_type, max_iteration, tolerance: 1e-8 };
          Object.assign(solver_settings, { compute_reactions, linear_solver_settings });
        });
        const { outcome, error } = await runToEnd(workbench.agent, case_dir);
        return error ?? outcome;
      };
      expect(await outcomeWith(2)).toBe('not_converged');
      expect(await outcomeWith(10_000)).toBe('converged');
    },
  );

  test('a body that nothing holds is warned of', async () => {
    const case_dir = editJson(
      await cantilever(),
      ({ processes }) => delete processes.constraints_process_list,
    );
    expect((await runToEnd(workbench.agent, case_dir, { force: true })).warnings.join()).toMatch(
      /rigid-body motion/,
    );
  });

  test('a result warns of an earlier unconverged step that was never written', async () => {
    const case_dir = editJson(await buildOverreachingBeam(workbench.agent), (parameters) => {
      parameters.problem_data.end_time = 4;
      parameters.processes.loads_process_list[0].Parameters.modulus = '1e9*(1-exp(-(t^20)))+1e7*t';
      parameters.output_processes.vtk_output[0].Parameters.output_interval = 100;
    });
    const { job_id, unconverged_steps } = await runToEnd(workbench.agent, case_dir);
    const last = await workbench.agent.call('results_probe', {
      job_id,
      variable: 'DISPLACEMENT',
      node_id: 21,
    });
    expect([unconverged_steps[0], last.converged]).toEqual([2, true]);
    expect(last.warnings.join()).toMatch(/Step 2, before this one, did not converge/);
  });

  test('a file in another encoding is refused, not damaged', async () => {
    const file = path.join(await cantilever(), 'ProjectParameters.json');
    writeFileSync(file, `// Träger\n${readFileSync(file, 'utf8')}`, 'latin1');
    const refusal = await workbench.agent.refusal('run_simulation', {
      case_dir: path.dirname(file),
    });
    expect(refusal).toMatchObject({ type: 'InvalidEncoding', hint: 'Save it as UTF-8.' });
  });

  test('a solution that is not finite fails the job', async () => {
    const job = await runToEnd(workbench.agent, await cantilever({ modulus: 'sqrt(0-t)' }));
    expect(job).toMatchObject({ state: 'failed', error: { type: 'Diverged' } });
  });

  test('a run with no step is not called converged', async () => {
    const case_dir = await cantilever();
    editJson(case_dir, ({ problem_data }) => (problem_data.end_time = 0));
    expect(await runToEnd(workbench.agent, case_dir)).toMatchObject({
      outcome: 'unchecked',
      converged: null,
    });
  });

  test.each([
    [
      ({ solver_settings }) => (solver_settings.max_iterations = 5),
      /"max_iterations"/,
      /Did you mean max_iteration\?/,
    ],
    [({ problem_data }) => (problem_data.end_time = '1'), /"end_time" must be a number/, /quotes/],
    [
      ({ problem_data }) => delete problem_data.echo_level,
      /"echo_level" is missing/,
      /problem_data/,
    ],
    [
      ({ processes }) =>
        (processes.constraints_process_list[0].Parameters.model_part_name = 'Structure.Left'),
      /no part "Left"/,
      /Did you mean left\?/,
    ],
    [
      ({ solver_settings }) => (solver_settings.linear_solver_settings.solver_type = 'pardiso_lu'),
      /no linear solver "pardiso_lu"/,
      /sparse_lu/,
    ],
  ])('a traceback becomes a cause and a hint (%#)', async (fault, cause, hint) => {
    const case_dir = await cantilever();
    editJson(case_dir, fault);
    const { error, job_id } = await runToEnd(workbench.agent, case_dir, { force: true });
    expect(error.message).toMatch(cause);
    expect(error.message).not.toContain('\n');
    expect(error.hint).toMatch(hint);
    expect((await workbench.agent.call('job_logs', { job_id, offset: 0 })).log).toContain(
      'Traceback',
    );
  });

  test('a mesh that Kratos would misread stops the run', async () => {
    const case_dir = await cantilever();
    const mesh = path.join(case_dir, 'mesh.mdpa');
    writeFileSync(mesh, readFileSync(mesh, 'utf8').replace('0.05', '0,05'));
    expect((await workbench.agent.refusal('run_simulation', { case_dir })).message).toMatch(
      /line \d+.*0,05/,
    );
  });

  test('a case with no analysis_stage and no output yields results, and stays as it was', async () => {
    const case_dir = await cantilever();
    editJson(case_dir, (parameters) => {
      delete parameters.analysis_stage;
      delete parameters.output_processes;
    });
    const before = readFileSync(path.join(case_dir, 'ProjectParameters.json'));
    expect(await tipOf(await runToEnd(workbench.agent, case_dir))).toBeCloseTo(-4.272e-4, 7);
    expect(readFileSync(path.join(case_dir, 'ProjectParameters.json'))).toEqual(before);
  });

  test('of several parameter files a run never guesses one', async () => {
    const { agent } = workbench;
    const case_dir = await cantilever();
    const text = readFileSync(path.join(case_dir, 'ProjectParameters.json'), 'utf8');
    renameSync(path.join(case_dir, 'ProjectParameters.json'), path.join(case_dir, 'légère.json'));
    expect(await tipOf(await runToEnd(agent, case_dir))).toBeCloseTo(-4.272e-4, 7);

    writeFileSync(
      path.join(case_dir, 'heavy load.json'),
      text.replace(/"modulus": [\d.e+]+/, '"modulus": 2e6'),
    );
    expect((await agent.refusal('run_simulation', { case_dir })).hint).toMatch(
      /heavy load.json, légère.json/,
    );
    const heavy = await runToEnd(agent, case_dir, { parameters_file: 'heavy load.json' });
    expect(await tipOf(heavy)).toBeCloseTo(-8.544e-4, 7);
  });

  test('a custom script is told from a stock one, warned of, and run when asked', async () => {
    const { agent } = workbench;
    const case_dir = await cantilever();
    const script = path.join(case_dir, 'MainKratos.py');
    writeFileSync(script, STOCK_SCRIPT);
    expect((await agent.call('case_describe', { case_dir })).custom_script).toBeNull();

    const triple =
      'parameters["processes"]["loads_process_list"][0]["Parameters"]["modulus"].SetDouble(3e6)';
    writeFileSync(script, STOCK_SCRIPT.replace('    model =', `    ${triple}\n    model =`));
    const dataAlone = await runToEnd(agent, case_dir);
    expect(dataAlone.warnings.join()).toMatch(
      /data alone may give another answer.*script: "MainKratos.py"/,
    );
    const scripted = await runToEnd(agent, case_dir, { script: 'MainKratos.py' });
    expect(scripted).toMatchObject({ outcome: 'converged', warnings: [] });
    expect((await tipOf(scripted)) / (await tipOf(dataAlone))).toBeCloseTo(3, 9);
  });

  test.each([
    ['.', () => {}],
    ['', () => {}],
    ['..', () => {}],
    ['workbench_results', () => {}],
    ['notes', (folder) => writeFileSync(path.join(folder, 'notes/deep/report.docx'), 'mine')],
    ['link', (folder) => symlinkSync(folder, path.join(folder, 'link'))],
  ])(
    'output_path "%s" would take more than results, and is refused',
    async (output_path, prepare) => {
      const case_dir = await cantilever({ directory: path.join(tempFolder(), 'case') });
      mkdirSync(path.join(case_dir, 'notes/deep'), { recursive: true });
      prepare(case_dir);
      editJson(
        case_dir,
        (all) => (all.output_processes.vtk_output[0].Parameters.output_path = output_path),
      );
      const before = readdirSync(case_dir);
      const refusal = await workbench.agent.refusal('run_simulation', { case_dir, force: true });
      expect(refusal.type).toBe('UnsafeOutputPath');
      expect(readdirSync(case_dir)).toEqual(before);
    },
  );

  test('an isolated run leaves the case and earlier results alone, wherever its paths lead', async () => {
    const { agent } = workbench;
    const parent = tempFolder();
    const case_dir = await cantilever({ directory: path.join(parent, 'case') });
    renameSync(path.join(case_dir, 'mesh.mdpa'), path.join(parent, 'shared mesh.mdpa'));
    editJson(case_dir, ({ solver_settings, output_processes }) => {
      solver_settings.model_import_settings.input_filename = '../shared mesh';
      output_processes.vtk_output[0].Parameters.output_path = path.join(parent, 'results');
    });
    const inPlace = await runToEnd(agent, case_dir);
    const earlier = path.join(parent, 'results', 'earlier_0_1.vtk');
    writeFileSync(earlier, '');
    const before = readdirSync(case_dir, { recursive: true });

    const isolated = await runToEnd(agent, case_dir, { isolate: true });

    expect(await tipOf(isolated)).toBe(await tipOf(inPlace));
    expect(existsSync(earlier)).toBe(true);
    expect(readdirSync(case_dir, { recursive: true })).toEqual(before);
    expect(readdirSync(isolated.extra.snapshot_dir)).not.toContain('workbench_results');
  });

  test('two runs never share a folder, and a wait reports progress', async () => {
    const { agent } = workbench;
    const case_dir = makeEndless(await cantilever());
    const { job_id } = await agent.call('run_simulation', { case_dir });
    expect((await agent.refusal('run_simulation', { case_dir })).type).toBe('CaseBusy');

    const messages = [];
    const onprogress = ({ message }) => messages.push(message);
    const status = await agent.call('job_status', { job_id, wait_seconds: 2.5 }, { onprogress });
    expect(status.state).toBe('running');
    expect(messages.at(-1)).toMatch(/Running: \d+ steps/);

    const { progress } = await agent.call('job_cancel', { job_id });
    const { records } = readJson(case_dir, 'result-index.json');
    expect(records.filter(({ source }) => source === 'workbench')).toHaveLength(
      progress.num_results,
    );
    expect((await agent.call('job_list', { case_dir })).jobs).toMatchObject([
      { job_id, state: 'cancelled' },
    ]);
  });
});
