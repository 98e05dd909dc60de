import path from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { emptyCase } from '../support/condition-cases';
import { startSession } from '../support/fixtures';
import {
  buildDesignCase,
  condition,
  FAMILIES,
  material,
  point,
  reaction,
} from '../support/gradient-cases';
import { expectWithin } from '../support/presets';
import { editJson, SHARED_CASES_FOLDER } from '../support/reference-cases';
import { connectAgent, copyCase, startService } from '../support/service';
import { slowIf } from '../support/slow';

let service, agent;
const opened: string[] = [];

beforeAll(async () => {
  service = await startService();
  agent = await connectAgent(service.home);
});
afterEach(async () => {
  for (const session_id of opened.splice(0)) await agent.call('session_close', { session_id });
});
afterAll(async () => {
  await agent.close();
  await service.stop();
});

async function open(recipe) {
  const case_dir = await buildDesignCase(agent, recipe);
  const started = await agent.call('session_start', { case_dir });
  const { session_id } = started;
  expect(Object.keys(started.interface.inputs), `${started.warnings}`).toEqual(
    Object.keys(recipe.inputs),
  );
  expect(Object.keys(started.interface.outputs), `${started.warnings}`).toEqual(
    Object.keys(recipe.outputs),
  );
  opened.push(session_id);
  const call = (tool, more = {}) => agent.call(`session_${tool}`, { session_id, ...more });
  return {
    call,
    refusal: (tool, more = {}) => agent.refusal(`session_${tool}`, { session_id, ...more }),
    async evaluate(inputs = {}) {
      const evaluation = await call('evaluate', { inputs });
      expect(evaluation.converged, evaluation.reason).toBe(true);
      return evaluation;
    },
  };
}

const QUICK = ['plane stress triangles', 'corotational plane beams', 'conduction with convection'];

for (const [name, recipe] of Object.entries(FAMILIES)) {
  test(`the adjoint of ${name} equals differences${slowIf(!QUICK.includes(name))}`, async () => {
    const session = await open(recipe);
    await session.evaluate();
    const { check, info } = await session.call('gradients', { check: true });
    const errors = Object.values(check.errors).flatMap((row) => Object.values(row));
    expect(Math.max(...errors), JSON.stringify(check.errors)).toBeLessThan(1e-5);
    expect(info).toMatchObject({ mode: 'adjoint', tangent: recipe.tangent ?? 'exact' });
    expect(info.linear_solves).toHaveLength(Object.keys(recipe.outputs).length);
  });
}

test('a cantilever scales as theory says, through changes and a rewind', async () => {
  const session = await open(FAMILIES['plane stress triangles']);
  const { inputs, outputs } = await session.evaluate();
  const { derivatives, info } = await session.call('gradients');
  expect(info.primal_solves).toBe(0);
  expectWithin(outputs.mass, 7850 * 0.1 * 0.02, 1e-12);
  expectWithin(outputs.support, 10000, 1e-8);
  expectWithin(derivatives.support.load, 1, 1e-6);
  expectWithin(derivatives.tip.settlement, 1, 1e-6);
  expectWithin(derivatives.tip.young, -outputs.tip / inputs.young, 1e-6);
  expectWithin(derivatives.compliance.load, (2 * outputs.compliance) / inputs.load, 1e-6);
  expectWithin(derivatives.stress.thickness, -outputs.stress / inputs.thickness, 1e-6);

  const product = await session.call('adjoint', { seeds: { tip: 3e5, support: 2 }, wrt: ['load'] });
  expectWithin(product.derivatives.load, 3e5 * derivatives.tip.load + 2, 1e-6);
  expect(product.info.linear_solves).toHaveLength(1);

  await session.call('snapshot', { name: 'first' });
  const changed = await session.evaluate({ thickness: 0.04, load: 30000 });
  expectWithin(changed.outputs.tip, 1.5 * outputs.tip, 1e-8);
  const softer = { variable: 'YOUNG_MODULUS', value: inputs.young / 2 };
  await session.call('set_parameters', { material: softer });
  expect(await session.call('state')).toMatchObject({ solved: false });
  const after = await session.call('gradients');
  expectWithin(after.derivatives.tip.load, derivatives.tip.load, 1e-6);
  await session.call('rewind', { name: 'first' });
  expectWithin((await session.evaluate()).outputs.tip, outputs.tip, 1e-10);

  const refusal = await session.refusal('evaluate', { inputs: { load: 1, young: -1 } });
  expect(refusal.message).toContain('YOUNG_MODULUS cannot be -1');
  expect((await session.call('state')).inputs).toEqual(inputs);
});

test('a nonlinear solve starts warm, and a failed one keeps the last good state', async () => {
  const session = await open(FAMILIES['a nonlinear plane solid']);
  const cold = await session.evaluate();
  const load = 1.05 * cold.inputs.load;
  const warm = await session.evaluate({ load });
  expect([cold.warm_started, warm.warm_started]).toEqual([false, true]);
  expect(warm.nonlinear_iterations).toBeLessThan(cold.nonlinear_iterations);
  const before = await session.call('gradients', { of: ['tip'] });

  const failed = await session.call('evaluate', { inputs: { load: 1e22 } });
  expect(failed).toMatchObject({ converged: false, outputs: {}, inputs: warm.inputs });
  expect(await session.call('state')).toMatchObject({ solved: true, converged: false });
  const after = await session.call('gradients', { of: ['tip'] });
  expectWithin(after.derivatives.tip.load, before.derivatives.tip.load, 1e-8);
  const back = await session.evaluate({ load: cold.inputs.load });
  expectWithin(back.outputs.tip, cold.outputs.tip, 1e-6);
});

test('corotational beams survive a failed solve, cold or warm @slow', async () => {
  const session = await open(FAMILIES['corotational beams in space']);
  const fail = () => session.call('evaluate', { inputs: { load: 1e22 } });
  expect((await fail()).converged).toBe(false);
  const { outputs } = await session.evaluate();
  expect((await fail()).converged).toBe(false);
  expectWithin((await session.evaluate()).outputs.sway, outputs.sway, 1e-8);
  const { check } = await session.call('gradients', { wrt: ['load'], check: true });
  expect(check.passed).toBe(true);
});

test('a held node counts as a support @slow', async () => {
  const session = await open(FAMILIES['plane stress triangles']);
  const free = await session.evaluate();
  const hold = { model_part: 'Structure.right', variable: 'DISPLACEMENT_Y', value: 0, fix: true };
  await session.call('set_nodal_values', hold);
  const { check, derivatives } = await session.call('gradients', { check: true });
  expect(check.passed, JSON.stringify(check)).toBe(true);
  expect(derivatives.support.load).toBeLessThan(0.7);
  await session.call('set_nodal_values', {
    ...hold,
    value: undefined,
    fix: undefined,
    release: true,
  });
  expectWithin((await session.evaluate()).outputs.tip, free.outputs.tip, 1e-8);
});

test('heat through a bar follows Fourier @slow', async () => {
  const session = await open(FAMILIES['conduction between held temperatures']);
  const { inputs, outputs } = await session.evaluate({ conductivity: 7 });
  const { derivatives } = await session.call('gradients');
  expectWithin(derivatives.inside.hot, 0.67, 1e-7);
  expectWithin(derivatives.heat.hot, 7 * 0.1, 1e-7);
  expectWithin(derivatives.heat.conductivity, outputs.heat / inputs.conductivity, 1e-7);
});

test('plasticity has no adjoint, and differences rerun its whole history', async () => {
  const session = await open({
    preset: 'plasticity-cube',
    inputs: {
      strength: material('YIELD_STRESS'),
      stretch: condition('DISPLACEMENT', 'Structure.xmax', 'x'),
    },
    outputs: { force: reaction('REACTION_X', 'Structure.xmax') },
  });
  const { inputs, outputs } = await session.evaluate({ strength: 2e8 });
  const refusal = await session.refusal('gradients');
  expect(refusal).toMatchObject({ type: 'NoAdjoint' });
  expect(refusal.hint).toContain('finite_differences');
  const { derivatives, info } = await session.call('gradients', { method: 'finite_differences' });
  expect(info).toMatchObject({ mode: 'finite_differences', primal_solves: 4 });
  expectWithin(outputs.force, inputs.strength, 1e-4);
  expectWithin(derivatives.force.strength, 1, 1e-4);
});

test('a transient run has no adjoint, and differences work @slow', async () => {
  const session = await open({
    preset: 'dynamic-cantilever',
    overrides: { divisions: [10, 2], end_time: 2 ** -9 },
    inputs: { load: condition('LINE_LOAD', 'Structure.right'), young: material('YOUNG_MODULUS') },
    outputs: { tip: point('DISPLACEMENT_Y', 1, 0), work: { kind: 'compliance' } },
  });
  const { inputs, outputs } = await session.evaluate();
  expect((await session.refusal('gradients')).message).toContain('transient');
  const { derivatives } = await session.call('gradients', { method: 'finite_differences' });
  expectWithin(derivatives.tip.load, outputs.tip / inputs.load, 1e-3);
  expectWithin(derivatives.work.load, (2 * outputs.work) / inputs.load, 1e-3);
});

test('heat through two materials in series @slow', async () => {
  const mesh = {
    size: [1, 0.1],
    divisions: [400, 1],
    triangles: true,
    element_name: 'Element2D3N',
  };
  const model = await emptyCase(agent, 'thermal_stationary', mesh);
  const idsFrom = (first) => Array.from({ length: 400 }, (_, index) => first + index);
  const halves = { near: idsFrom(1), far: idsFrom(401) };
  const materials = [];
  const inputs = {};
  for (const [name, element_ids] of Object.entries(halves)) {
    await model.edit('create_sub_model_part', { name, element_ids });
    const model_part = `ThermalModelPart.${name}`;
    const variables = { CONDUCTIVITY: 1, DENSITY: 1, SPECIFIC_HEAT: 1 };
    materials.push({ model_part_name: model_part, variables });
    inputs[name] = { ...material('CONDUCTIVITY'), model_part };
  }
  await agent.call('create_materials', { output_file: model.materials_file, materials });
  await model.add('fix_temperature', 'left', { value: 1 });
  await model.add('fix_temperature', 'right', { value: 0 });
  const outputs = {
    heat: reaction('REACTION_FLUX', 'ThermalModelPart.left'),
    mean: { kind: 'mean_temperature' },
  };
  await agent.call('case_declare', { case_dir: model.case_dir, inputs, outputs });
  const session = await startSession(agent, model.case_dir);
  const evaluation = await session.call('evaluate', { inputs: { near: 2, far: 6 } });
  const { check, derivatives } = await session.call('gradients', { check: true });
  expect(check.passed, JSON.stringify(check.errors)).toBe(true);

  // Kratos smears the jump over one column of cells.
  const [{ heat }, resistance] = [evaluation.outputs, 0.5 / 2 + 0.5 / 6];
  expectWithin(heat, 0.1 / resistance, 0.01);
  expectWithin(derivatives.heat.near, (0.1 / resistance ** 2) * (0.5 / 2 ** 2), 0.01);
  expectWithin(2 * derivatives.heat.near + 6 * derivatives.heat.far, heat, 1e-7);
});

test('UpdatedLagrangian elements have no adjoint, and no estimate @slow', async () => {
  const recipe = FAMILIES['a nonlinear plane solid'];
  const session = await open({ ...recipe, element: 'UpdatedLagrangianElement2D4N' });
  await session.evaluate();
  const refusal = await session.refusal('gradients');
  expect(refusal.type).toBe('NoAdjoint');
  expect(refusal.message).toContain('UpdatedLagrangian');
  expect((await session.refusal('error_estimate')).type).toBe('NoErrorEstimate');
});

test('contact has no adjoint @slow', async () => {
  const case_dir = copyCase(path.join(SHARED_CASES_FOLDER, 'contact-cylinders'));
  editJson(case_dir, ({ problem_data, solver_settings }) => {
    problem_data.end_time = solver_settings.time_stepping.time_step;
  });
  await agent.call('case_declare', {
    case_dir,
    inputs: { young: material('YOUNG_MODULUS') },
    outputs: { mass: { kind: 'mass' } },
  });
  const refusal = await (await startSession(agent, case_dir)).refusal('gradients');
  expect(refusal.type).toBe('NoAdjoint');
  expect(refusal.message).toContain('contact');
});

test.each(['plane beams', 'a shell', 'a truss'])(
  'there is no error estimate for %s @slow',
  async (name) => {
    const refusal = await (await open(FAMILIES[name])).refusal('error_estimate');
    expect(refusal.type).toBe('NoErrorEstimate');
    expect(refusal.message).toContain('no plain solid');
  },
);
