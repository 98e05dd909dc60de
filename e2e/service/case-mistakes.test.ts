import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { emptyCase } from '../support/condition-cases';
import { runToEnd, useService } from '../support/fixtures';

const workbench = useService();
const call = (tool, args) => workbench.agent.call(tool, args);
const problemsOf = async ({ case_dir }) => (await call('validate_case', { case_dir })).problems;
const typesOf = async (model) => (await problemsOf(model)).map(({ type }) => type);
const textOf = (file) => readFileSync(file, 'utf8');
const plate = (template, more = {}) =>
  emptyCase(workbench.agent, template, { size: [1, 0.5], divisions: [4, 2], ...more });

async function cantilever() {
  const model = await plate('structural_static');
  await model.add('clamp', 'left');
  await model.add('total_force', 'right', { value: [0, '-5 kN', 0] });
  return model;
}

async function rewrite({ case_dir }, file, edit) {
  writeFileSync(file, edit(textOf(file)));
  await call('case_describe', { case_dir });
}

describe('a condition of another physics is an error, since Kratos stops or ignores it', () => {
  const heated = async () => {
    const model = await plate('thermal_stationary', { triangles: true });
    await model.add('fix_temperature', 'left', { value: 100 });
    return model;
  };
  test.each([
    ['fix_temperature', cantilever, { value: 100 }, 'failed'],
    ['no_slip', cantilever, {}, 'failed'],
    ['convection', cantilever, { value: 10, ambient_temperature: 20 }, 'succeeded'],
    ['clamp', heated, {}, 'failed'],
  ])('%s', async (kind, make, values, state) => {
    const model = await make();
    await model.add(kind, 'top', values);
    expect(await problemsOf(model)).toMatchObject([{ type: 'WrongPhysics', severity: 'error' }]);
    expect((await runToEnd(workbench.agent, model.case_dir, { force: true })).state).toBe(state);
  });
});

test.each([
  [{ analysis_type: 'non_linear', max_iteration: 0 }, /max_iteration of 0/],
  [{ solver_type: 'dynamic', scheme_type: 'newmarc' }, /scheme_type cannot be "newmarc"/],
])('the solver settings %j are an error', async (settings, message) => {
  const model = await cantilever();
  const parameters_file = path.join(model.case_dir, 'ProjectParameters.json');
  await call('project_update_solver', { parameters_file, settings });
  const errors = (await problemsOf(model)).filter(({ severity }) => severity === 'error');
  expect(errors).toMatchObject([{ type: 'UnknownValue', message: expect.stringMatching(message) }]);
});

test('self weight on an edge is warned of, and on a body it is not', async () => {
  const model = await cantilever();
  await model.add('self_weight', 'top');
  expect(await typesOf(model)).toEqual(['MisplacedLoad']);
  const { id } = (await model.list()).find(({ kind }) => kind === 'self_weight');
  await model.add('self_weight', 'domain', { replace: id });
  expect(await typesOf(model)).toEqual([]);
});

test('a prescribed displacement that a later support undoes is warned of', async () => {
  const model = await cantilever();
  await model.add('prescribed_displacement', 'top', { value: ['1 mm', null, null] });
  await model.add('fix_displacement', 'top', { components: ['y'] });
  expect(await typesOf(model)).toEqual([]);
  await model.add('clamp', 'top');
  expect(await typesOf(model)).toEqual(['ReplacedSupport']);
});

test('a misspelt convergence criterion is caught', async () => {
  const model = await cantilever();
  const set = (key, value) =>
    call('project_set_setting', {
      parameters_file: model.parameters_file,
      pointer: `/solver_settings/${key}`,
      value,
    });
  await set('analysis_type', 'non_linear');
  await set('convergence_criterion', 'residual_criteria');
  const [{ fixes }] = await problemsOf(model);
  expect(fixes[0].edits[0].value).toBe('residual_criterion');
});

test('one fix removes all trailing commas, and nothing else', async () => {
  const model = await cantilever();
  const file = model.parameters_file;
  const body = textOf(file).replace('{', '{ "_note": "a,]",').replaceAll('\n', '\r\n');
  const clean = `\uFEFF// a, }\r\n${body.replace(/\r\n\}\s*$/, ' /* end */\r\n}')}`;
  const broken = clean.replace(' /* end */', ', /* end */').replaceAll(/"End"/g, '"End",');
  await rewrite(model, file, () => broken);
  const [{ fixes }] = await problemsOf(model);
  await call('project_apply_edits', { edits: fixes[0].edits });
  expect(textOf(file)).toBe(clean);
  expect(await typesOf(model)).toEqual([]);
});

describe('renaming a part', () => {
  const rename = (model, name, new_name) =>
    model.edit('edit_sub_model_part', { name, action: 'rename', new_name });

  test('carries the case along, and a total force stays one', async () => {
    const model = await cantilever();
    await model.add('total_force', 'right', { value: ['1 kN', 0, 0] });
    await rewrite(model, model.parameters_file, (text) => `// Structure.right\r\n${text}`);
    const before = textOf(model.parameters_file);
    const { warnings } = await rename(model, 'right', 'tip');
    expect(warnings).toEqual([expect.stringContaining('ProjectParameters.json, workbench.json')]);
    expect(textOf(model.parameters_file)).toBe(
      before.replaceAll('"Structure.right"', '"Structure.tip"'),
    );
    await call('history_undo', { path: model.case_dir });
    expect(textOf(model.parameters_file)).toBe(before);
    expect(await typesOf(model)).toEqual([]);
    await rename(model, 'right', 'tip');
    await rename(model, 'domain', 'body');
    await rename(model, 'right_load_1', 'pull');
    expect(await typesOf(model)).toEqual([]);
    expect((await model.list()).slice(1)).toMatchObject([
      { kind: 'total_force', model_part: 'Structure.tip' },
      { kind: 'total_force', model_part: 'Structure.tip' },
    ]);
    await model.edit('transform', { operation: 'scale', factors: [1, 2, 1] });
    expect(await typesOf(model)).toEqual(['StaleCondition', 'StaleCondition']);
  });

  test('leaves files that also serve another mesh', async () => {
    const model = await cantilever();
    copyFileSync(model.meshFile, path.join(model.case_dir, 'fine.mdpa'));
    const fine = textOf(model.parameters_file).replace('"mesh"', '"fine"');
    writeFileSync(path.join(model.case_dir, 'Fine.json'), fine);
    const before = textOf(model.materials_file);
    const { warnings } = await rename(model, 'domain', 'body');
    expect(warnings).toEqual([expect.stringContaining('must now name body')]);
    expect(textOf(model.materials_file)).toBe(before);
  });
});
