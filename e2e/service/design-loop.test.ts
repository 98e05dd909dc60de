import { readFileSync, writeFileSync, existsSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { callAsEngineer, probe, startSession, useService } from '../support/fixtures';
import { expectWithin, solveCleanly } from '../support/presets';
import { editJson } from '../support/reference-cases';
import { eventually, readJson, tempFolder } from '../support/service';

const workbench = useService();

async function caseOf(preset, overrides = {}) {
  const directory = tempFolder();
  await workbench.agent.call('create_project', { preset, overrides, directory });
  return directory;
}

const open = async (preset, overrides = {}) =>
  startSession(workbench.agent, await caseOf(preset, overrides));
const textOf = (...parts) => readFileSync(path.join(...parts), 'utf8');
const SIZING = {
  minimize: 'mass',
  vary: ['thickness'],
  constraints: [{ output: 'tip_deflection', min: '-2 mm' }],
};

describe('declarations', () => {
  test('a faulty one is named, and costs neither the others nor a run', async () => {
    const { agent } = workbench;
    const case_dir = await caseOf('loaded-cantilever');
    const spoil = ({ interface: { inputs, outputs } }) => {
      inputs.typo = { kind: 'material', variable: 'YOUNGS_MODULUS' };
      inputs.nonsense = 7;
      outputs.nowhere = { kind: 'mass', model_part: 'Structure.wing' };
    };
    editJson(case_dir, spoil, 'workbench.json');
    const { problems } = await agent.call('case_describe', { case_dir });
    const faults = problems.filter(({ type }) => type === 'InvalidDeclaration');
    expect(faults.map(({ message }) => /"(\w+)"/.exec(message)[1])).toEqual([
      'nonsense',
      'typo',
      'nowhere',
    ]);
    await solveCleanly(agent, { case_dir }, /too stiff/);
    const session = await startSession(agent, case_dir);
    expect(session.warnings.filter((text) => text.includes('left out'))).toHaveLength(3);
    expect((await session.call('evaluate')).converged).toBe(true);
    expect((await session.refusal('evaluate', { inputs: { typo: 1 } })).hint).toContain(
      'YOUNG_MODULUS',
    );
  });

  test('are checked, reach live sessions, can be undone, and follow a renamed part', async () => {
    const { agent } = workbench;
    const session = await open('loaded-cantilever');
    const { case_dir } = session;
    const declare = (terms) => ({ case_dir, ...terms });
    const wrong = {
      inputs: { push: { kind: 'condition', variable: 'LINE_LOAD', model_part: 'Structure.right' } },
    };
    expect((await agent.refusal('case_declare', declare(wrong))).hint).toContain(
      'LINE_LOAD on Structure.top',
    );
    const lift = { outputs: { lift: { kind: 'cl' } } };
    expect((await agent.refusal('case_declare', declare(lift))).message).toContain('"lift"');

    await session.call('evaluate', { inputs: { thickness: 0.03 } });
    const density = { kind: 'material', variable: 'DENSITY' };
    await agent.call('case_declare', declare({ inputs: { density, load: null } }));
    const inputs = async () => (await session.call('status')).interface.inputs;
    expect(await inputs()).toMatchObject({
      density: { value: 7850, unit: 'kg/m^3' },
      thickness: { value: 0.03 },
    });
    expect(await inputs()).not.toHaveProperty('load');
    await agent.call('history_undo', { path: case_dir });
    await eventually(async () => 'load' in (await inputs()));

    await agent.call('mdpa_edit_sub_model_part', {
      path: path.join(case_dir, 'mesh.mdpa'),
      name: 'top',
      action: 'rename',
      new_name: 'deck',
    });
    const listed = await agent.call('case_declare', { case_dir });
    expect(listed.inputs.load.model_part).toBe('Structure.deck');
  });

  test.each([
    'cantilever',
    'plate-with-hole',
    'thick-cylinder',
    'large-deflection',
    'scordelis-lo-roof',
    'portal-frame',
    'truss',
    'heated-plate',
    'thermal-bar',
    'heat-sink',
  ])('those of %s give gradients that differences confirm @slow', async (preset) => {
    const session = await open(preset);
    expect(session.warnings).toEqual([]);
    const { check } = await session.call('gradients', { check: true, timeout: 300 });
    expect(check.passed, JSON.stringify(check)).toBe(true);
  });
});

describe('evaluations', () => {
  test('take quantities, scale as elasticity says, and show in the status', async () => {
    const session = await open('loaded-cantilever');
    expect(session.interface.inputs).toMatchObject({
      young_modulus: { shape: [], value: 2.1e11, unit: 'Pa' },
      x_surface: { shape: [41, 2], unit: 'm' },
    });
    expect(session.commands).toEqual(['residual', 'reset', 'write_output']);
    const steel = (await session.call('evaluate')).outputs;
    expectWithin(steel.mass, 7850 * 0.1 * 0.02, 1e-12);
    expectWithin(steel.reaction, 1e4, 1e-8);
    const { outputs } = await session.call('evaluate', { inputs: { young_modulus: '70 GPa' } });
    expectWithin(outputs.tip_deflection, 3 * steel.tip_deflection, 1e-8);
    expectWithin(await session.valueAt(41, 'DISPLACEMENT_Y'), outputs.tip_deflection, 1e-12);

    const { derivatives } = await session.call('gradients');
    const slope = derivatives.tip_deflection.thickness;
    expectWithin(slope, -outputs.tip_deflection / 0.02, 1e-6);
    const product = await session.call('adjoint', { seeds: { tip_deflection: 1e3, mass: 2 } });
    expectWithin(product.derivatives.thickness, 1e3 * slope + 2 * 785, 1e-6);
    const status = await session.call('status');
    expect(status.counters).toMatchObject({ evaluations: 2, gradients: 1, adjoints: 1 });
    expect(status.design.gradients.derivatives).toEqual(derivatives);
    expect(status.interface.outputs.mass).toMatchObject({ value: outputs.mass, unit: 'kg' });

    for (const inputs of [
      { thickness: '3 kN' },
      { thickness: -1 },
      { x_surface: 1 },
      { depth: 1 },
    ]) {
      expect((await session.refusal('evaluate', { inputs })).hint).toBeTruthy();
    }
    await session.call('set_parameters', { material: { variable: 'THICKNESS', value: 0.04 } });
    const changed = await session.call('status');
    expect(changed.design.gradients).toBeNull();
    expect(changed.interface.outputs.mass.value).toBeNull();
    expect(changed.interface.inputs.thickness.value).toBe(0.04);
  });

  test('are taken back by a rewind, and by reset', async () => {
    const session = await open('loaded-cantilever');
    const first = await session.call('evaluate', { inputs: { load: '5 kN/m' } });
    await session.call('snapshot', { name: 'light' });
    await session.call('evaluate', { inputs: { load: 3e4, thickness: 0.01 } });
    expect((await session.call('rewind', { name: 'light' })).match).toBe('exact');
    expect(await session.call('state')).toMatchObject({
      solved: true,
      inputs: { load: 5e3, thickness: 0.02 },
    });
    expect((await session.call('status')).interface.outputs.compliance.value).toBe(
      first.outputs.compliance,
    );

    const run = async (command) => (await session.call('command', { command })).result;
    expect((await run('residual')).residual_norm).toBeLessThan(1e-5);
    expect((await run('write_output')).files.map(existsSync)).toEqual([true]);
    expect(await run('reset')).toMatchObject({ inputs: { load: 1e4 } });
    expect((await session.call('state')).solved).toBe(false);
    expect((await session.refusal('command', { command: 'rest' })).hint).toContain('reset');
  });

  test('a moved surface outlives a new declaration, and is written to the mesh', async () => {
    const { agent } = workbench;
    const session = await open('loaded-cantilever');
    const { case_dir } = session;
    const { coordinates } = await session.call('surface', { full_arrays: true });
    const x_surface = coordinates.map(([x]) => [0, 0.02 * x]);
    const { outputs } = await session.call('evaluate', { inputs: { x_surface, load: 2e4 } });
    expectWithin(outputs.mass, 7850 * 0.09 * 0.02, 1e-6);
    await agent.call('case_declare', { case_dir, outputs: { stress: null } });
    const again = await session.call('evaluate', { inputs: { x_surface } });
    expectWithin(again.outputs.tip_deflection, outputs.tip_deflection, 1e-8);

    expect((await session.call('write_back')).warnings).toEqual([]);
    const fresh = await startSession(agent, case_dir);
    expectWithin(
      (await fresh.call('evaluate')).outputs.tip_deflection,
      outputs.tip_deflection,
      1e-8,
    );
  });
});

describe('optimising', () => {
  test('sizes a plate to the least mass under a deflection limit, as beam theory does', async () => {
    const { agent } = workbench;
    const case_dir = await caseOf('loaded-cantilever', { divisions: [240, 24] });
    const materials = `// Steel\n${textOf(case_dir, 'Materials.json')}`;
    writeFileSync(path.join(case_dir, 'Materials.json'), materials);
    const session = await startSession(agent, case_dir);
    const result = await session.call('optimize', { ...SIZING, timeout: 300 });
    expect(result).toMatchObject({
      state: 'finished',
      converged: true,
      feasible: true,
      at_bounds: [],
    });
    // Timoshenko's deflection, over the limit, for a thickness of 1.
    const thickness =
      ((1e4 * 12) / (8 * 2.1e11 * 1e-3) + (0.6 * 1e4 * 2.6) / (2.1e11 * 0.1)) / 0.002;
    expectWithin(result.inputs.thickness, thickness, 0.01);
    expectWithin(result.outputs.mass, 785 * thickness, 0.01);

    await session.call('write_back');
    expect(textOf(case_dir, 'Materials.json')).toContain('// Steel');
    const job = await solveCleanly(agent, { case_dir, isolate: true });
    expectWithin(await probe(agent, job, 'DISPLACEMENT_Y', [1, 0, 0]), -0.002, 1e-5);
    await agent.call('history_undo', { path: case_dir });
    expect(textOf(case_dir, 'Materials.json')).toBe(materials);
  });

  test('puts the material of a truss where it carries most, from any start @slow', async () => {
    const session = await open('truss');
    const area = 1e4 / (2.1e11 * (1 + Math.SQRT1_2) * 1e-4);
    for (const start of [1e-7, 1e-4, 0.1]) {
      await session.call('evaluate', { inputs: { area: start } });
      const result = await session.call('optimize', {
        minimize: 'mass',
        bounds: { area: { min: 1e-7, max: 0.1 } },
        constraints: [{ output: 'deflection', min: '-0.1 mm' }],
      });
      expect(result.converged, result.reason).toBe(true);
      expectWithin(result.inputs.area, area, 1e-5);
    }
  });

  test('says so when no design is feasible, and when it ends on a bound @slow', async () => {
    const session = await open('loaded-cantilever');
    const bounds = { thickness: { max: '25 mm' } };
    const result = await session.call('optimize', { ...SIZING, bounds });
    expect(result).toMatchObject({ converged: false, feasible: false });
    expect(result.reason).toContain('No design');
    expect((await session.call('write_back')).warnings[0]).toContain('not an optimum');
    expect(
      readJson(session.case_dir, 'Materials.json').properties[0].Material.Variables.THICKNESS,
    ).toBe(result.inputs.thickness);
    const stiffest = await session.call('optimize', {
      minimize: 'compliance',
      vary: ['thickness'],
    });
    expect(stiffest).toMatchObject({ converged: true, at_bounds: ['thickness'] });
    expectWithin(stiffest.inputs.thickness, 0.1, 1e-8);
    expect(
      (await session.refusal('optimize', { minimize: 'mass', vary: ['load'] })).hint,
    ).toContain('bounds');
  });

  test('a paused one goes on along the same path', async () => {
    const session = await open('loaded-cantilever');
    const whole = await session.call('optimize', SIZING);
    await session.call('command', { command: 'reset' });
    expect((await session.call('optimize', { ...SIZING, max_iterations: 1 })).state).toBe('paused');
    const resumed = await session.call('optimize', { resume: true, max_iterations: 50 });
    expect(resumed.history).toEqual(whole.history);
  });

  test("the engineer pauses an agent's shape optimisation, and reads are answered meanwhile @slow", async () => {
    const session = await open('loaded-cantilever');
    const { session_id } = session;
    const bounds = { x_surface: { min: -0.005, max: 0.005 } };
    const problem = {
      minimize: 'compliance',
      bounds,
      constraints: [{ output: 'mass', max: 15.7 }],
    };
    const started = await session.call('optimize', { ...problem, max_iterations: 500, timeout: 0 });
    expect(started.busy).toBe(true);
    const optimization = async () => (await session.call('status')).design.optimization;
    await eventually(async () => (await optimization()).history.length > 2);
    expect((await session.call('state')).solved).toBe(true);
    expect((await session.refusal('evaluate')).type).toBe('SessionBusy');
    await callAsEngineer(workbench.service, 'session_pause', { session_id });
    const { state, reason, history } = await optimization();
    expect([state, reason]).toEqual(['paused', expect.stringContaining('Paused by')]);
    expect(history.at(-1).objective).toBeLessThan(history[0].objective);
  });
});

test.each([
  ['naca0012', { alpha_deg: '3 deg', mach: 0.3 }, 'cl'],
  ['heat-sink', { film_coefficient: '80 W/(m^2*K)', heat_flux: 3e4 }, 'base_temperature'],
])(
  'the inputs of %s are written back, and give the same again @slow',
  async (preset, inputs, output) => {
    const session = await open(preset);
    const { outputs } = await session.call('evaluate', { inputs, timeout: 300 });
    await session.call('write_back');
    const fresh = await startSession(workbench.agent, session.case_dir);
    expectWithin(
      (await fresh.call('evaluate', { timeout: 300 })).outputs[output],
      outputs[output],
      1e-6,
    );
  },
);
