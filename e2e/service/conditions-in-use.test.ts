import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { emptyCase, expectClose, near, total } from '../support/condition-cases';
import { probe, runToEnd, useService } from '../support/fixtures';
import { expectValid, expectWithin } from '../support/presets';
import { SHARED, tempFolder } from '../support/service';

const workbench = useService();
const BAR = { size: [1, 0.2, 0.2], divisions: [4, 1, 1] };

test('a total force stays the same on a refined mesh', async () => {
  const model = await emptyCase(workbench.agent, 'structural_static', BAR);
  await model.add('clamp', 'xmin');
  await model.add('total_force', 'xmax', { modulus: '5 kN', direction: [1, 0, 0] });
  await model.edit('convert_cells', { mode: 'refine_uniform' });
  expectClose(total(await (await model.solve())('REACTION', near(0))), [-5000, 0, 0]);
});

test('one undo takes back a load with the conditions that were made for it', async () => {
  const model = await emptyCase(workbench.agent, 'structural_static', BAR);
  await model.edit('create_sub_model_part', { name: 'corner', node_ids: [5] });
  const files = () =>
    readdirSync(model.case_dir).map((name) =>
      readFileSync(path.join(model.case_dir, name), 'utf8'),
    );
  const before = files();
  await model.add('point_load', 'corner', { modulus: '1 kN', direction: [0, 1, 0] });
  expect(readFileSync(model.meshFile, 'utf8')).toContain('PointLoadCondition3D1N');
  await workbench.agent.call('history_undo');
  expect(files()).toEqual(before);
});

test('a clamped shell strip under pressure bends as a beam', async () => {
  const { agent } = workbench;
  const { case_dir } = await agent.call('create_project', {
    directory: tempFolder(),
    template: 'structural_shell',
    create_demo_mesh: true,
    overrides: { poisson_ratio: 0, thickness: '10 mm' },
  });
  const parameters_file = path.join(case_dir, 'ProjectParameters.json');
  const pressure = { kind: 'pressure', model_part: 'Structure.domain', value: '1 kPa' };
  await agent.call('add_boundary_condition', { parameters_file, ...pressure });
  await expectValid(agent, { case_dir });
  const tip = await probe(agent, await runToEnd(agent, case_dir), 'DISPLACEMENT_Z', [1, 0.1, 0]);
  expectWithin(tip, -1000 / (8 * 2.1e11 * (0.01 ** 3 / 12)), 0.01);
});

test('each stage is checked for its own supports', async () => {
  const { agent } = workbench;
  const { case_dir } = await agent.call('create_project', { preset: 'two-load-stages' });
  await agent.call('project_remove_process', {
    parameters_file: path.join(case_dir, 'ProjectParameters.json'),
    stage: 'light',
    variable_name: 'DISPLACEMENT',
  });
  const { problems } = await agent.call('validate_case', { case_dir });
  expect(problems).toMatchObject([
    { severity: 'error', pointer: expect.stringContaining('/stages/light/') },
  ]);
});

test.runIf(existsSync(SHARED)).each([
  ['bathe-cantilever', 'point_load'],
  ['cylinder-flow', 'no_slip'],
  ['contact-cylinders', 'prescribed_displacement'],
])('the conditions of %s are listed, with glyphs', async (name, kind) => {
  const case_dir = path.join(SHARED, 'cases', name);
  const { conditions } = await workbench.agent.call('case_conditions', { case_dir, glyphs: 5 });
  expect(conditions.map((condition) => condition.kind)).toContain(kind);
  expect(
    conditions.find((condition) => condition.kind === kind).glyphs.points.length,
  ).toBeGreaterThan(0);
});
