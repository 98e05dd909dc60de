import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import {
  callAsEngineer,
  runBareKratos,
  runToEnd,
  startSession,
  useService,
} from '../support/fixtures';
import {
  buildCantilever,
  buildRampedCantilever,
  editJson,
  makeEndless,
  RAMPED_TIP,
  SHARED_CASES_FOLDER,
} from '../support/reference-cases';
import { connectAgent, eventually, isRunning, startService } from '../support/service';
import {
  buildPlasticCube,
  buildPulsingChannel,
  buildVibratingBeam,
  buildWarmingBar,
} from '../support/session-cases';

describe.each([
  ['a fork server', {}],
  ['spare processes, as on Windows', { KRATOS_WORKBENCH_NO_FORK: '1' }],
])('sessions started by %s', (_name, env) => {
  const workbench = useService({ env });
  const start = async (building) => startSession(workbench.agent, await building);
  const endless = async () => start(makeEndless(await buildCantilever(workbench.agent)));

  test('step to the published values, and leave their history', async () => {
    const session = await start(buildRampedCantilever(workbench.agent));
    expect(session).toMatchObject({ state: 'ready', nodes: 105, step: 0, model_part: 'Structure' });

    expect(await session.call('advance')).toMatchObject({
      advanced: 1,
      stop_reason: 'steps_completed',
    });
    expect(await session.valueAt(105, 'DISPLACEMENT_Y')).toBeCloseTo(-9.833e-4, 7);
    const half = await session.call('advance', { until_time: 0.5 });
    expect(half).toMatchObject({ advanced: 3, time: 0.5, stop_reason: 'until_time_reached' });
    const rest = await session.call('advance', { steps: 99 });
    expect(rest).toMatchObject({ advanced: 4, finished: true, stop_reason: 'end_time_reached' });
    expect(await session.valueAt(105, 'DISPLACEMENT_Y')).toBeCloseTo(RAMPED_TIP.deflection, 8);

    const stress = await session.call('field_summary', {
      variable: 'VON_MISES_STRESS',
      location: 'elements',
    });
    // Kratos' own 4.837e7 leaves out the stress across the plane.
    expect(stress.max / 4.075e7).toBeCloseTo(1, 3);
    expect(await session.call('close')).toMatchObject({ state: 'closed', finalized: true });
    expect(await session.call('close')).toMatchObject({ state: 'closed', finalized: false });
    expect(isRunning(session.pid)).toBe(false);
    const history = readFileSync(
      path.join(path.dirname(session.log_file), 'history.jsonl'),
      'utf8',
    );
    expect(
      history
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).step),
    ).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  });

  test('a long advance answers busy, lets reads through, and is paused by someone else', async () => {
    const session = await endless();
    const { busy, stop_reason } = await session.call('advance', { steps: 1e9, timeout: 0.2 });
    expect([busy, stop_reason]).toEqual([true, null]);
    const queued = session.call('advance', { steps: 1e9 });
    const read = () => session.call('inspect_node', { node_id: 1 });
    const first = await read();
    await eventually(async () => (await read()).step > first.step);

    const paused = await callAsEngineer(workbench.service, 'session_pause', {
      session_id: session.session_id,
    });

    expect(paused).toMatchObject({ was_advancing: true, busy: false });
    expect(await queued).toMatchObject({
      advanced: 0,
      stop_reason: 'paused',
      stop_message: 'Paused by Engineer.',
    });
    expect((await read()).step).toBe(paused.step);
  });

  test.each([
    ['SIGSEGV', -11, /segmentation fault/],
    ['SIGKILL', -9, /killed/],
  ])('%s mid-step leaves it dead, and others alive', async (signal, returncode, reason) => {
    const [victim, other] = [await endless(), await endless()];
    const advancing = victim.refusal('advance', { steps: 1e9 });
    await eventually(async () => (await victim.call('status')).step > 0);
    process.kill(victim.pid, signal);

    expect((await advancing).message).toMatch(reason);
    expect(await victim.call('status')).toMatchObject({
      state: 'dead',
      returncode,
      death_reason: expect.stringMatching(reason),
      log_tail: expect.stringMatching(/\w/),
    });
    expect((await victim.refusal('advance')).status).toBe(410);
    expect((await other.call('advance')).advanced).toBe(1);
  });
});

describe('a live model', () => {
  const workbench = useService();
  const ramped = async () =>
    startSession(workbench.agent, await buildRampedCantilever(workbench.agent));

  test.each([
    ['plastic', buildPlasticCube, 'REACTION_X'],
    ['dynamic', buildVibratingBeam, 'DISPLACEMENT_Y'],
    ['thermal', buildWarmingBar, 'TEMPERATURE'],
    ['fluid', buildPulsingChannel, 'PRESSURE'],
  ])(
    'a stepped %s run equals bare Kratos to the last bit, though it is read',
    async (_name, build, variable) => {
      const case_dir = await build(workbench.agent);
      const bare = await runBareKratos(case_dir, variable);
      const session = await startSession(workbench.agent, case_dir);
      while (!(await session.call('advance', { steps: 2 })).finished) {
        await session.call('frame', { variables: ['VON_MISES_STRESS'] });
        await session.call('inspect_element', { element_id: 1 });
      }
      const ids = [1, 2, 12, 13, 23];
      expect(ids.some((id) => bare[id] !== 0)).toBe(true);
      for (const id of ids) expect((await session.valueAt(id, variable)) - bare[id]).toBe(0);
    },
  );

  test('tells its parts, settings, fixity, loads and stresses', async () => {
    const session = await ramped();
    await session.call('advance');
    const info = await session.call('model_info', { depth: 1 });
    expect(info.sub_model_parts.find(({ name }) => name === 'right')).toMatchObject({
      nodes: 5,
      conditions: 4,
    });
    const defaults = await session.call('get_parameters', {
      path: '/solver_settings/max_iteration',
    });
    expect(defaults.parameters).toBe(10);

    expect((await session.call('inspect_node', { node_id: 1 })).fixed.DISPLACEMENT).toEqual([
      true,
      true,
      true,
    ]);
    const tip = await session.call('inspect_node', { node_id: 105 });
    expect(tip).toMatchObject({
      initial_coordinates: [5, 0.5, 0],
      loads: [{ variable: 'LINE_LOAD', modulus: '1.0e6*t' }],
    });
    expect(tip.fixed.DISPLACEMENT).toEqual([false, false, false]);
    const element = await session.call('inspect_element', { element_id: 1 });
    const vonMises = (poisson) =>
      element.values.CAUCHY_STRESS_VECTOR.map(([xx, yy, xy]) => {
        const zz = poisson * (xx + yy);
        return Math.sqrt(((xx - yy) ** 2 + (yy - zz) ** 2 + (zz - xx) ** 2) / 2 + 3 * xy ** 2);
      });
    // The published value is Kratos' own, without the stress across the plane.
    expect(Math.max(...vonMises(0)) / 6.046e6).toBeCloseTo(1, 3);
    expect(element.values.VON_MISES_STRESS).toEqual(vonMises(0.3).map((x) => expect.closeTo(x, 3)));
    expect(element.material.YOUNG_MODULUS).toBe(2.1e11);
  });

  test('gives its fields on a surface that is sent once', async () => {
    const session = await ramped();
    const request = { variables: ['DISPLACEMENT'], full_arrays: true };
    const { surface, geometry_key } = await session.call('frame', request);
    await session.call('advance');
    const frame = await session.call('frame', { ...request, geometry_key });
    const place = 3 * surface.node_ids.indexOf(105);
    expect(frame).toMatchObject({ step: 1, converged: true });
    expect(frame.surface).toBeUndefined();
    expect(frame.fields[0].values.slice(place, place + 3)).toEqual(
      await session.valueAt(105, 'DISPLACEMENT'),
    );
  });

  test.each([
    ['inspect_node', { node_id: 9999 }, /no node 9999/],
    ['inspect_node', {}, /selected nothing/],
    ['field_summary', { variable: 'DISPLACMENT' }, /Did you mean DISPLACEMENT\?/],
    ['field_summary', { variable: 'FORCE', location: 'elements' }, /VON_MISES_STRESS/],
    ['inspect_element', { element_id: 1, variables: ['DISPLACEMENT'] }, /gives no DISPLACEMENT/],
    ['model_info', { model_part: 'Structure.rigth' }, /Did you mean Structure.right/],
    ['get_parameters', { path: '/solver_setings' }, /Did you mean solver_settings/],
    ['exec_python', { code: '1' }, /KRATOS_MCP_ALLOW_EXEC/],
    ['rewind', { name: 'nowhere' }, /start, last_good/],
  ])('%s(%j) is refused, and the session goes on', async (tool, args, expected) => {
    const session = await ramped();
    const { message, hint } = await session.refusal(tool, args);
    expect(`${message} ${hint}`).toMatch(expected);
    expect((await session.call('advance')).converged).toBe(true);
  });

  test("shares its folder with no other solver, and indexes the case's output", async () => {
    const { agent } = workbench;
    const session = await ramped();
    await session.call('advance', { steps: 2 });
    const { case_dir } = session;
    const others = [await startSession(agent, case_dir), await runToEnd(agent, case_dir)];
    expect(others).toMatchObject(
      Array(2).fill({ isolated: true, warnings: [expect.stringMatching(/in use by session/)] }),
    );

    await session.call('close');
    const file = path.join(case_dir, 'vtk_output/Structure_0_2.vtk');
    expect((await agent.call('results_summary', { file })).time).toBe(0.25);
    expect((await runToEnd(agent, case_dir)).isolated).toBe(false);
  });

  test('warns from its first step if nothing holds it, also after a rewind', async () => {
    const case_dir = editJson(await buildRampedCantilever(workbench.agent), (parameters) => {
      delete parameters.processes.constraints_process_list;
      parameters.solver_settings.move_mesh_flag = false;
    });
    const session = await startSession(workbench.agent, case_dir, { force: true });
    expect((await session.call('advance')).warnings.join()).toMatch(/rigid-body/);
    await session.call('snapshot', { name: 'loose' });
    expect((await session.call('rewind', { name: 'loose' })).warnings.join()).toMatch(/rigid-body/);
  });

  test.runIf(existsSync(SHARED_CASES_FOLDER))('with two meshes, is asked which @slow', async () => {
    const case_dir = path.join(SHARED_CASES_FOLDER, 'cylinder-cooling');
    const session = await startSession(workbench.agent, case_dir, { isolate: true });
    await session.call('advance', { steps: 10, timeout: 300 });
    expect((await session.refusal('inspect_node', { node_id: 3921 })).hint).toMatch(
      /FluidModelPart, ThermalModelPart/,
    );
    expect(await session.valueAt(3921, 'TEMPERATURE', 'ThermalModelPart')).toBeCloseTo(
      0.28127309,
      8,
    );
  });

  test('never gives zeros for reactions that were not computed', async () => {
    const case_dir = await buildCantilever(workbench.agent);
    editJson(case_dir, ({ solver_settings }) => (solver_settings.compute_reactions = false));
    const session = await startSession(workbench.agent, case_dir);
    expect((await session.refusal('field_summary', { variable: 'REACTION_Y' })).type).toBe(
      'NotComputed',
    );
  });

  test.each([
    [({ solver_settings }) => (solver_settings.oops = 1), /refuses the key "oops"/],
    [({ solver_settings }) => (solver_settings.solver_type = 'eigen_value'), /cannot show modes/],
    [({ problem_data }) => (problem_data.parallel_type = 'MPI'), /cannot step MPI/],
    [(all) => (all.output_processes.vtk_output[0].Parameters.output_path = '.'), /would erase/],
  ])('a case that cannot be stepped says why, and takes no place (%#)', async (fault, expected) => {
    const { agent } = workbench;
    const case_dir = editJson(await buildCantilever(agent), fault);
    expect((await agent.refusal('session_start', { case_dir })).message).toMatch(expected);
    expect((await agent.call('workbench_info')).live_sessions).toBe(0);
  });
});

describe('lifetime', () => {
  async function startWith(env, home) {
    const service = await startService({ env, home });
    onTestFinished(() => service.stop());
    const agent = await connectAgent(service.home);
    return { service, agent, case_dir: await buildCantilever(agent) };
  }

  test('the limit holds, even for starts made at once', async () => {
    const { agent, case_dir } = await startWith({ KRATOS_MCP_MAX_SESSIONS: '2' });
    const replies = await Promise.all(
      [1, 2, 3].map(() => agent.reply('session_start', { case_dir, isolate: true })),
    );
    const refused = replies.filter(({ isError }) => isError);
    expect(refused.map(({ structuredContent }) => structuredContent.error.type)).toEqual([
      'TooManySessions',
    ]);
  });

  test('an idle session closes, unless a window shows it @slow', async () => {
    const { service, agent, case_dir } = await startWith({
      KRATOS_MCP_SESSION_IDLE_TIMEOUT: '1.5',
    });
    const hangUp = new AbortController();
    const headers = { Authorization: `Bearer ${service.guiUrl.split('#token=')[1]}` };
    const events = await fetch(`${service.url}/events`, { headers, signal: hangUp.signal });
    const shown = await startSession(agent, case_dir);
    const state = { ...(await agent.call('view_get')), session_id: shown.session_id };
    await callAsEngineer(service, 'view_report', { state });
    const unseen = await startSession(agent, case_dir);

    await eventually(async () => (await unseen.call('status')).state === 'closed');
    await sleep(500);
    expect([events.ok, (await shown.call('status')).state]).toEqual([true, 'ready']);
    hangUp.abort();
    await eventually(async () => /idle/.test((await shown.call('status')).death_reason));
  });

  test('a killed service takes its sessions along, and the next calls them lost', async () => {
    const { service, agent, case_dir } = await startWith({});
    const { session_id, pid } = await agent.call('session_start', {
      case_dir: makeEndless(case_dir),
    });
    await agent.call('session_advance', { steps: 1e9, timeout: 0.3 });
    await service.stop('SIGKILL');
    await eventually(() => !isRunning(pid));

    const next = await startWith({}, service.home);
    expect((await next.agent.call('session_list', { state: 'lost' })).sessions).toMatchObject([
      { session_id },
    ]);
    expect((await next.agent.refusal('session_advance', { session_id })).message).toMatch(/lost/);
  });

  test('Python runs where it is allowed, and a rewind keeps what it did', async () => {
    const { agent, case_dir } = await startWith({ KRATOS_MCP_ALLOW_EXEC: '1' });
    const session = await startSession(agent, case_dir);
    const soften =
      'model["Structure"].GetProperties()[1][KM.YOUNG_MODULUS] /= 2\nprint("é")\nstage.end_time';
    expect(await session.call('exec_python', { code: soften })).toMatchObject({
      result: 1,
      stdout: 'é\n',
    });
    expect((await session.refusal('exec_python', { code: '1/0' })).message).toMatch(
      /ZeroDivisionError/,
    );
    await session.call('snapshot', { name: 'soft' });
    await session.call('rewind', { name: 'soft' });
    await session.finish();
    expect(await session.valueAt(63, 'DISPLACEMENT_Y')).toBeCloseTo(-8.544e-4, 7);
  });
});
