import { readdirSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { runBareKratos, startSession, useService } from '../support/fixtures';
import { buildRampedCantilever, editJson } from '../support/reference-cases';
import { tempFolder } from '../support/service';
import {
  buildOverreachingBeam,
  buildPlasticCube,
  buildPulsingChannel,
  buildVibratingBeam,
  buildWarmingBar,
} from '../support/session-cases';

const workbench = useService();
const start = async (building) => startSession(workbench.agent, await building);
const ramped = () => start(buildRampedCantilever(workbench.agent));

/**
 * Takes a step, and gives the tip's deflection over that under a load of 1e6. Kratos spreads a line
 * load over the edge as the last step left it, so this is proportional to the load to four digits.
 */
async function stepAndWeigh(session) {
  await session.call('advance');
  return (await session.valueAt(105, 'DISPLACEMENT_Y')) / -7.866752e-3;
}

describe('changes hold over later steps', () => {
  test('a load, the time step and the end time', async () => {
    const session = await ramped();
    await session.call('advance', { steps: 2 });
    const load = { model_part: 'right', modulus: '4e6*t' };
    const { previous } = await session.call('set_parameters', {
      load,
      time_step: 0.25,
      end_time: 2,
    });
    expect(previous).toMatchObject({ load: { modulus: '1.0e6*t' }, time_step: 0.125, end_time: 1 });
    expect(await stepAndWeigh(session)).toBeCloseTo(2, 4);
    expect(await stepAndWeigh(session)).toBeCloseTo(3, 4);
    expect(await session.finish()).toMatchObject({ time: 2, step: 9 });
    expect((await session.call('status')).loads.at(-1)).toMatchObject({
      modulus: '4e6*t',
      is_changed: true,
    });
  });

  test.each([
    ['YOUNG_MODULUS', 1.05e11, (agent) => buildRampedCantilever(agent), 'DISPLACEMENT_Y'],
    ['DENSITY', 3000.5, buildVibratingBeam, 'DISPLACEMENT_Y'],
    ['CONDUCTIVITY', 3.5, buildWarmingBar, 'TEMPERATURE'],
    ['DYNAMIC_VISCOSITY', 0.05, buildPulsingChannel, 'PRESSURE'],
  ])('%s acts as if the materials file had it', async (variable, value, build, result) => {
    const session = await start(build(workbench.agent));
    await session.call('set_parameters', { material: { variable, value } });
    await session.finish();
    const change = ({ properties }) => (properties[0].Material.Variables[variable] = value);
    const case_dir = editJson(await build(workbench.agent), change, 'Materials.json');
    const expected = (await runBareKratos(case_dir, result))[13];
    expect((await session.valueAt(13, result)) / expected).toBeCloseTo(1, 9);
  });

  test("a thick shell's material, which is refused once a step has fixed its stiffness", async () => {
    const roof = async () => {
      const request = { preset: 'scordelis-lo-roof', overrides: { divisions: [4, 4] } };
      const directory = tempFolder();
      await workbench.agent.call('create_project', { ...request, directory });
      return directory;
    };
    const session = await start(roof());
    const material = { variable: 'THICKNESS', value: 0.3 };
    // Reading a stress fixes the stiffness too.
    await session.call('frame', { variables: ['VON_MISES_STRESS'] });
    await session.call('set_parameters', { material, end_time: 2 });
    await session.call('advance');
    const change = ({ properties }) => (properties[0].Material.Variables.THICKNESS = 0.3);
    const case_dir = editJson(await roof(), change, 'Materials.json');
    const expected = (await runBareKratos(case_dir, 'DISPLACEMENT_Z'))[13];
    expect((await session.valueAt(13, 'DISPLACEMENT_Z')) / expected).toBeCloseTo(1, 9);

    const refusal = await session.refusal('set_parameters', { material });
    expect(refusal.hint).toContain('Rewind');
  });

  test('a prescribed value, until it is released', async () => {
    const session = await ramped();
    const prop = { variable: 'DISPLACEMENT', node_ids: [105] };
    await session.call('set_nodal_values', {
      ...prop,
      value: [null, 0.01, null],
      fix: [null, true, null],
    });
    await session.call('advance', { steps: 3 });
    const held = await session.call('inspect_node', { node_id: 105 });
    expect([held.values.DISPLACEMENT[1], held.fixed.DISPLACEMENT]).toEqual([
      0.01,
      [false, true, false],
    ]);
    await session.call('set_nodal_values', { ...prop, release: true });
    expect(await stepAndWeigh(session)).toBeCloseTo(0.5, 4);
  });

  test('a held material value returns to what it was when released', async () => {
    const session = await start(buildWarmingBar(workbench.agent));
    await session.call('set_nodal_values', { variable: 'CONDUCTIVITY', value: 99 });
    await session.call('advance');
    await session.call('set_nodal_values', { variable: 'CONDUCTIVITY', release: true });
    expect(await session.valueAt(13, 'CONDUCTIVITY')).toBe(1.5);
  });

  test('a load whose interval has ended cannot be changed', async () => {
    const case_dir = editJson(await buildRampedCantilever(workbench.agent), ({ processes }) => {
      processes.loads_process_list[0].Parameters.interval = [0, 0.25];
    });
    const session = await start(case_dir);
    await session.call('advance', { steps: 2 });
    expect((await session.refusal('set_parameters', { load: { modulus: 1 } })).message).toMatch(
      /ended at 0.25/,
    );
  });

  test("a value, or freedom, against the case's own support", async () => {
    const session = await ramped();
    await session.call('set_nodal_values', {
      variable: 'DISPLACEMENT_Y',
      model_part: 'left',
      value: 0.02,
    });
    await session.call('set_nodal_values', {
      variable: 'DISPLACEMENT_X',
      node_ids: [22],
      fix: false,
    });
    await session.call('advance', { steps: 2 });
    expect(await session.valueAt(1, 'DISPLACEMENT_Y')).toBe(0.02);
    expect(await session.valueAt(22, 'DISPLACEMENT_X')).not.toBe(0);
    expect(Math.abs(await session.valueAt(22, 'REACTION_X'))).toBeLessThan(1e-3);
  });

  test("a nodal load, which adds to the case's and says so", async () => {
    const session = await ramped();
    await session.call('advance');
    const load = { variable: 'LINE_LOAD', model_part: 'right', value: [0, -1e6, 0] };
    expect((await session.call('set_nodal_values', load)).warnings.join()).toMatch(
      /adds to.*every condition/,
    );
    expect(await stepAndWeigh(session)).toBeGreaterThan(1.25);
  });

  test.each([
    [
      'set_nodal_values',
      { variable: 'POINT_LOAD', node_ids: [105], value: [0, 1, 0] },
      /would do nothing/,
    ],
    ['set_nodal_values', { variable: 'DISPLACEMENT', value: 1 }, /3 component/],
    [
      'set_nodal_values',
      { variable: 'DISPLACEMENT_Y', node_ids: [105, 999], value: 1, fix: true },
      /no node 999/,
    ],
    ['set_nodal_values', { variable: 'REACTION_X', value: 1, fix: true }, /cannot be fixed/],
    ['set_parameters', { load: { model_part: 'top', modulus: 1 } }, /LINE_LOAD on Structure.right/],
    ['set_parameters', { load: { modulus: '-t^2' } }, /\(-a\)\^b/],
    [
      'set_parameters',
      { time_step: 0.5, material: { variable: 'YIELD_STRESS', value: 1 } },
      /YOUNG_MODULUS/,
    ],
    [
      'set_parameters',
      { material: { variable: 'POISSON_RATIO', value: 0.7 } },
      /not a possible value/,
    ],
  ])('%s(%j) is refused whole', async (tool, args, expected) => {
    const session = await ramped();
    const { message, hint } = await session.refusal(tool, args);
    expect(`${message} ${hint}`).toMatch(expected);
    expect(await stepAndWeigh(session)).toBeCloseTo(0.125, 4);
  });
});

describe('going back', () => {
  test.each([
    ['plastic', buildPlasticCube, 'REACTION_X', 150],
    ['dynamic @slow', buildVibratingBeam, 'DISPLACEMENT_Y', 600],
    ['thermal @slow', buildWarmingBar, 'TEMPERATURE', 600],
    ['fluid @slow', buildPulsingChannel, 'PRESSURE', 25],
  ])('equals never having left, in a run that is %s', async (_name, build, variable, length) => {
    const case_dir = await build(workbench.agent, length);
    const bare = await runBareKratos(case_dir, variable);
    const session = await start(case_dir);
    const { step } = await session.call('advance', {
      until_time: 0.8 * session.end_time,
      timeout: 300,
    });
    await session.call('snapshot', { name: 'before' });
    await session.call('set_parameters', {
      material: { variable: 'DENSITY', value: 2 },
      end_time: 1e6,
    });
    await session.call('advance', { steps: 3 });
    // The session must not depend on the files that it started from.
    editJson(case_dir, (materials) => (materials.properties = []), 'Materials.json');

    const back = await session.call('rewind', { name: 'before', timeout: 300 });
    await session.finish();

    expect(back).toMatchObject({ step, match: 'exact', end_time: session.end_time });
    for (const id of [1, 12, 13]) expect((await session.valueAt(id, variable)) - bare[id]).toBe(0);
  });

  test('keeps the plastic strain, so that unloading leaves a stress @slow', async () => {
    const session = await start(buildPlasticCube(workbench.agent, 200));
    const force = {
      name: 'force',
      kind: 'reaction_sum',
      variable: 'REACTION_X',
      model_part: 'xmax',
    };
    await session.call('watch', force);
    // Six cycles, then to the next peak.
    const { history } = await session.call('advance', { steps: 157 });
    await session.call('snapshot', { name: 'peak' });
    await session.call('advance', { steps: 9 });
    const { replayed_steps } = await session.call('rewind', { name: 'peak' });
    await session.call('set_parameters', {
      load: { model_part: 'xmax', value: [0.0015, null, null] },
    });
    const unloaded = await session.call('advance');

    expect(replayed_steps).toBeLessThan(157);
    expect(history.at(-1).watches.force / 2.5e8).toBeCloseTo(1, 3);
    const elasticDrop = 2.1e11 * (0.002 * Math.sin(157 / 4) - 0.0015);
    expect(unloaded.history[0].watches.force / (2.5e8 - elasticDrop)).toBeCloseTo(1, 3);
  });

  test('keeps earlier changes, can go forward again, and leaves no output of the other way', async () => {
    const session = await ramped();
    await session.call('set_parameters', { load: { modulus: 2e6 } });
    await session.call('advance', { steps: 2 });
    await session.call('snapshot', { name: 'double' });
    await session.call('set_parameters', { load: { modulus: 5e6 } });
    await session.call('advance', { steps: 3 });
    await session.call('snapshot', { name: 'fivefold' });
    const straightOn = await stepAndWeigh(session);

    await session.call('rewind', { name: 'double' });
    expect(readdirSync(path.join(session.case_dir, 'vtk_output'))).toHaveLength(2);
    expect(await stepAndWeigh(session)).toBeCloseTo(2, 4);
    expect((await session.call('rewind', { name: 'fivefold' })).step).toBe(5);
    expect(await stepAndWeigh(session)).toBe(straightOn);
    await session.call('rewind', { name: 'start' });
    expect(await stepAndWeigh(session)).toBeCloseTo(0.125, 4);
    expect((await session.call('history')).count).toBe(1);
  });

  test('after an unconverged step, smaller ones get through', async () => {
    const session = await start(buildOverreachingBeam(workbench.agent));
    const failed = await session.call('advance', { steps: 9, stop_on_unconverged: true });
    expect(failed).toMatchObject({ step: 2, converged: false, stop_reason: 'not_converged' });
    expect((await session.call('inspect_node', { node_id: 105 })).warnings.join()).toMatch(
      /Step 2 did not converge/,
    );

    expect(await session.call('rewind', { name: 'last_good', time_step: 1 / 64 })).toMatchObject({
      time: 0.5,
      warnings: [],
    });
    expect(await session.finish()).toMatchObject({ time: 1, converged: true, warnings: [] });
  });

  test('after a step that raised an error, only a rewind goes on', async () => {
    const session = await start(
      buildOverreachingBeam(workbench.agent, 'HyperElasticPlaneStrain2DLaw'),
    );
    await session.call('advance');
    await session.call('set_parameters', { load: { modulus: 1e13 } });
    expect((await session.refusal('advance')).message).toMatch(/Condition number|determinant/);
    expect((await session.refusal('inspect_node', { node_id: 1 })).type).toBe('NeedsRewind');
    expect((await session.refusal('advance')).type).toBe('NeedsRewind');

    expect(await session.call('rewind')).toMatchObject({ step: 1, match: 'exact' });
    await session.call('set_parameters', { load: { modulus: 2e7 } });
    expect((await session.finish()).converged).toBe(true);
  });
});

describe('watches', () => {
  test('record every step, and stop at their limit once', async () => {
    const session = await ramped();
    const stop_when = { below: -0.0035 };
    await session.call('watch', {
      name: 'tip',
      variable: 'DISPLACEMENT_Y',
      point: [5, 0.5, 0],
      stop_when,
    });
    await session.call('watch', {
      name: 'force',
      kind: 'reaction_sum',
      variable: 'REACTION_Y',
      model_part: 'left',
    });
    await session.call('watch', {
      name: 'peak',
      kind: 'extreme',
      variable: 'VON_MISES_STRESS',
      location: 'elements',
    });

    const stopped = await session.finish();
    expect(stopped).toMatchObject({
      step: 4,
      stop_reason: 'watch_condition',
      stop_message: expect.stringMatching(/^tip/),
    });
    expect((await session.finish()).step).toBe(8);

    const { history } = await session.call('history');
    for (const { time, watches } of history) {
      expect(watches.tip / (-7.866752e-3 * time)).toBeCloseTo(1, 4);
      expect(watches.force / (1e6 * 0.5 * time)).toBeCloseTo(1, 4);
      expect(watches.peak / (4.075e7 * time)).toBeCloseTo(1, 3);
    }
  });

  test('a bad one is refused at once, and a new one inherits no values', async () => {
    const session = await ramped();
    expect((await session.refusal('watch', { variable: 'TEMPERATURE', node_id: 1 })).type).toBe(
      'UnknownVariable',
    );
    const inMillimetres = { name: 'w', variable: 'DISPLACEMENT', point: [5000, 500, 0] };
    expect((await session.call('watch', inMillimetres)).warnings.join()).toMatch(
      /outside the mesh/,
    );
    await session.call('advance');
    await session.call('watch', { name: 'w', variable: 'DISPLACEMENT', node_id: 1 });
    expect((await session.call('history')).history[0].watches).toEqual({});
    expect((await session.call('watch', { name: 'w', remove: true })).watches).toEqual([]);
  });
});
