import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { probe, runToEnd, useService } from '../support/fixtures';
import { buildCantilever } from '../support/reference-cases';
import { readJson } from '../support/service';

const workbench = useService();

test('a case of two stages runs as a job, with the results of each', async () => {
  const { agent } = workbench;
  const case_dir = await buildCantilever(agent, { divisions: [10, 4] });
  const parameters_file = path.join(case_dir, 'ProjectParameters.json');
  const [first, second] = [readJson(parameters_file), readJson(parameters_file)];
  second.solver_settings.model_import_settings = { input_type: 'use_input_model_part' };
  second.processes.loads_process_list = [];
  Object.assign(second.problem_data, { start_time: 1, end_time: 2 });
  const orchestrator = {
    name: 'Orchestrators.KratosMultiphysics.SequentialOrchestrator',
    settings: { echo_level: 0, execution_list: ['light', 'heavy'], stage_checkpoints: false },
  };
  const stages = { light: { stage_settings: first }, heavy: { stage_settings: second } };
  writeFileSync(parameters_file, JSON.stringify({ orchestrator, stages }, null, 2));
  await agent.call('case_describe', { case_dir });
  const load = {
    kind: 'line_load',
    model_part: 'Structure.right',
    modulus: 2e6,
    direction: [0, -1, 0],
  };
  await agent.call('add_boundary_condition', { parameters_file, stage: 'heavy', ...load });

  const job = await runToEnd(agent, case_dir);

  expect(job).toMatchObject({ summary: 'Converged in 2 steps.', warnings: [] });
  const tipIn = (stage) => probe(agent, job, 'DISPLACEMENT_Y', { point: [1, 0.1, 0], stage });
  expect(await tipIn(1)).toBeCloseTo(-4.0e-4, 5);
  expect(await tipIn(2)).toBeCloseTo(-8.0e-4, 5);
  expect((await agent.refusal('session_start', { case_dir })).message).toMatch(/multi-stage/);
});
