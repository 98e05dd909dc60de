import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { fit, project, VIEWS } from '../../src-renderer/viewer/camera';
import { colorStops, NO_VALUE_COLOR, parseColor } from '../../src-renderer/viewer/color-maps';
import { decodePng, gifFrames } from '../support/pictures';
import { connectAgent, descendants, eventually, isRunning } from '../support/service';
import { startService, tempFolder } from '../support/service';

const NO_DISPLAY = { DISPLAY: undefined, WAYLAND_DISPLAY: undefined };
const NO_ELECTRON = { ELECTRON_OVERRIDE_DIST_PATH: tempFolder('empty') };
const SIZE = { width: 700, height: 420 };
const FLAT = { camera: 'xy', window_size: [SIZE.width, SIZE.height], show_edges: false };
const TURBO = colorStops('Turbo').map(parseColor);
const WHITE = [255, 255, 255];

/** Four unit squares along x. TEMPERATURE is `heat` times x, and every node moves up by 1. */
function writeStrip(file: string, heat = 10, density = '1 2 3 4') {
  const xs = [0, 1, 2, 3, 4, 0, 1, 2, 3, 4];
  const lines = [
    '# vtk DataFile Version 4.0\nstrip\nASCII\nDATASET UNSTRUCTURED_GRID\nPOINTS 10 float',
    ...xs.map((x, node) => `${x} ${node < 5 ? 0 : 1} 0`),
    'CELLS 4 20',
    ...[0, 1, 2, 3].map((x) => `4 ${x} ${x + 1} ${x + 6} ${x + 5}`),
    'CELL_TYPES 4\n9 9 9 9\nPOINT_DATA 10\nFIELD FieldData 2\nTEMPERATURE 1 10 float',
    ...xs.map((x) => heat * x),
    'VELOCITY 3 10 float',
    ...xs.map(() => '0 1 0'),
    `CELL_DATA 4\nFIELD FieldData 1\nDENSITY 1 4 float\n${density}\n`,
  ];
  writeFileSync(file, lines.join('\n'));
  return file;
}

const newStrip = (...values) => writeStrip(path.join(tempFolder(), 'strip #1.vtk'), ...values);

/** Where a point is in a flat picture of the box from the origin to `max`. */
function pixelOf(x: number, y: number, max = [4, 1, 0]) {
  return project(fit(VIEWS['+Z'], { min: [0, 0, 0], max }, SIZE, 200), SIZE, [x, y, 0]);
}

function expectColor(picture, [x, y]: number[], wanted: number[]) {
  const found = picture.colorAt(x, y);
  const distance = Math.hypot(...found.map((channel, k) => channel - wanted[k]));
  expect(distance, `${found} against ${wanted}`).toBeLessThan(12);
}

function countColor(picture, wanted: number[], fromX: number) {
  let count = 0;
  for (let y = 0; y < picture.height; y++) {
    for (let x = fromX; x < picture.width; x++) {
      if (picture.colorAt(x, y).every((channel, k) => Math.abs(channel - wanted[k]) < 25)) count++;
    }
  }
  return count;
}

async function render(agent, args) {
  const { structuredContent: reply, content, isError } = await agent.reply('results_render', args);
  expect(isError, JSON.stringify(reply)).toBe(false);
  expect(content[1]).toMatchObject({ type: 'image', mimeType: 'image/png' });
  const png = Buffer.from(content[1].data, 'base64');
  expect(readFileSync(reply.image_path).equals(png)).toBe(true);
  return { reply, picture: decodePng(png) };
}

function commandLine(pid: number) {
  return existsSync(`/proc/${pid}`) ? readFileSync(`/proc/${pid}/cmdline`, 'utf8') : '';
}

/** The offscreen process first, then its helpers. */
async function drawingProcesses(service) {
  const all = await descendants(service.pid);
  const leader = all.find((pid) => commandLine(pid).includes('--remote-debugging-pipe'));
  return [leader, ...(await descendants(leader))];
}

/** The compute process takes turns, so once it answers, the arrays before have been handed on. */
async function untilOrdered({ service, agent }) {
  const scratch = path.join(service.home, 'service.tmp');
  await eventually(() => readdirSync(scratch).some((name) => name.startsWith('work-')));
  await agent.call('results_summary', { file: newStrip() });
}

function useService(options) {
  const running = {};
  beforeAll(async () => {
    running.service = await startService({ ...options, env: { ...NO_DISPLAY, ...options.env } });
    running.agent = await connectAgent(running.service.home);
  });
  afterAll(() => running.service.stop());
  return running;
}

describe.each([
  { program: 'electron', env: {} },
  { program: 'chrom', env: NO_ELECTRON },
])('with no display, through $program', ({ program, env }) => {
  const running = useService({ env });

  test('a field has the colours of its legend', async () => {
    const { reply, picture } = await render(running.agent, { file: newStrip(), ...FLAT });
    expect(reply).toMatchObject({ variable: 'TEMPERATURE', data_range: [0, 40], warp_by: null });
    expect(picture).toMatchObject(SIZE);
    for (const x of [1, 2, 3]) expectColor(picture, pixelOf(x, 0.5), TURBO[3 * x]);
    expectColor(picture, pixelOf(2, 1.2), WHITE);
    for (const stop of TURBO) expect(countColor(picture, stop, 500)).toBeGreaterThan(10);
    const [leader] = await drawingProcesses(running.service);
    if (!process.env.KRATOS_WORKBENCH_TEST_BROWSER) expect(commandLine(leader)).toContain(program);
  });

  test('files animate in numeric order, with one range', async () => {
    const folder = tempFolder();
    for (const step of [1, 2, 10]) writeStrip(path.join(folder, `Part_0_${step}.vtk`), step);
    writeStrip(path.join(folder, 'Part_left_0_1.vtk'), 1000);
    const args = { files: folder, fps: 4, ...FLAT };
    const { structuredContent: reply, content } = await running.agent.reply(
      'results_animate',
      args,
    );
    expect(reply).toMatchObject({ num_frames: 3, fps: 4, data_range: [0, 40] });
    expect(reply.note).toContain('Part_left_0_*.vtk');
    expect(content[1].mimeType).toBe('image/gif');
    const frames = gifFrames(readFileSync(reply.gif_path));
    expect(frames.map(({ delay }) => delay)).toEqual([250, 250, 250]);
    // Only the last step reaches the green middle of the scale.
    const greens = frames.map((frame) => frame.colorAt(...pixelOf(2, 0.5))[1] > 230);
    expect(greens).toEqual([false, false, true]);
  });

  test('a crash, or a hang, costs one call @slow', async () => {
    const { agent, service } = running;
    const args = { file: newStrip(), ...FLAT };
    await agent.call('results_render', args);
    const [crashing] = await drawingProcesses(service);
    process.kill(crashing, 'SIGSTOP');
    const failure = agent.refusal('results_render', args);
    await untilOrdered(running);
    process.kill(crashing, 'SIGKILL');
    expect(await failure).toMatchObject({ type: 'RenderFailed' });
    await render(agent, args);

    const [hanging] = await drawingProcesses(service);
    process.kill(hanging, 'SIGSTOP');
    const headers = {
      Authorization: `Bearer ${service.token}`,
      'Content-Type': 'application/json',
    };
    const request = { method: 'POST', headers, body: JSON.stringify(args) };
    const caller = new AbortController();
    const hung = fetch(`${service.url}/api/results_render`, { ...request, signal: caller.signal });
    await untilOrdered(running);
    caller.abort();
    await expect(hung).rejects.toThrow();
    expectColor((await render(agent, args)).picture, pixelOf(2, 0.5), TURBO[6]);
    expect(isRunning(hanging)).toBe(false);
  });

  test('a lost graphics process never gives a blank picture', async () => {
    const args = { file: newStrip(), ...FLAT };
    const helpers = await drawingProcesses(running.service);
    process.kill(
      helpers.findLast((pid) => readFileSync(`/proc/${pid}/maps`, 'utf8').includes('swiftshader')),
      'SIGKILL',
    );
    const { isError, content } = await running.agent.reply('results_render', args);
    const picture = isError
      ? (await render(running.agent, args)).picture
      : decodePng(Buffer.from(content[1].data, 'base64'));
    expectColor(picture, pixelOf(2, 0.5), TURBO[6]);
  });

  test('it is no window, and ends with a service that is killed', async () => {
    const { agent, service } = running;
    expect((await agent.refusal('view_screenshot', {})).message).toMatch(/window/i);
    const pids = await drawingProcesses(service);
    await service.stop('SIGKILL');
    await eventually(() => !pids.some(isRunning), 20);
  });
});

describe('what is drawn', () => {
  const running = useService({});

  test('a warp moves the model, and a crop has its own range', async () => {
    const file = newStrip();
    const warped = await render(running.agent, { file, ...FLAT, warp_by: 'VELOCITY' });
    expectColor(warped.picture, pixelOf(2, 1.5, [4, 2, 0]), TURBO[6]);
    expectColor(warped.picture, pixelOf(2, 0.5, [4, 2, 0]), WHITE);
    const cropped = await render(running.agent, { file, ...FLAT, crop_bounds: [0, 2, 0, 1] });
    expect(cropped.reply.data_range).toEqual([0, 20]);
    expectColor(cropped.picture, pixelOf(1, 0.5, [2, 1, 0]), TURBO[6]);
  });

  test('a filter is drawn in the colours of the whole', async () => {
    const file = newStrip();
    const filter = { kind: 'clip', normal: [1, 0, 0], point: [1.5, 0, 0] };
    const { reply, picture } = await render(running.agent, { file, ...FLAT, filter });
    expect(reply.data_range).toEqual([0, 40]);
    expectColor(picture, pixelOf(1, 0.5), TURBO[3]);
    expectColor(picture, pixelOf(1.7, 0.5), WHITE);
    const none = { kind: 'threshold', variable: 'DENSITY', min: 9 };
    const empty = await render(running.agent, { file, ...FLAT, filter: none });
    expect(empty.reply.warnings).toEqual([expect.stringContaining('leaves nothing')]);
    expectColor(empty.picture, pixelOf(1, 0.5), WHITE);
  });

  test('NaN is grey, and outside the range', async () => {
    const args = { file: newStrip(1, '1 nan 3 5'), variable: 'DENSITY', ...FLAT };
    const { reply, picture } = await render(running.agent, args);
    expect(reply.data_range).toEqual([1, 5]);
    expect(reply.warnings).toEqual([expect.stringContaining('not finite at 1 element')]);
    expectColor(picture, pixelOf(1.5, 0.5), parseColor(NO_VALUE_COLOR));
    expectColor(picture, pixelOf(2.5, 0.5), TURBO[6]);
  });

  test('a step that did not converge is marked', async () => {
    const file = newStrip();
    const amber = parseColor('#a86200');
    const before = countColor((await render(running.agent, { file, ...FLAT })).picture, amber, 540);
    const records = [{ file, series: 'a', time: 1, step: 1, converged: false }];
    writeFileSync(path.join(file, '../result-index.json'), JSON.stringify({ version: 1, records }));
    const { reply, picture } = await render(running.agent, { file, ...FLAT });
    expect(reply.warnings).toEqual([expect.stringContaining('did not converge')]);
    expect(countColor(picture, amber, 540)).toBeGreaterThan(before + 20);
  });

  test('a job and a session give the range of their summary, with its unit', async () => {
    const { agent } = running;
    const job = await agent.call('run_simulation', { preset: 'cantilever', wait_seconds: 100 });
    const { session_id } = await agent.call('session_start', { case_dir: job.case_dir });
    await agent.call('session_advance', { session_id, steps: 1 });
    for (const source of [{ job_id: job.job_id }, { session_id }]) {
      const variable = 'DISPLACEMENT_Y';
      const { statistics } = await agent.call('results_summary', { ...source, variable });
      const { min, max } = statistics[variable];
      const drawn = {
        variable: 'DISPLACEMENT',
        component_name: 'Y',
        unit: 'm',
        data_range: [min, max],
      };
      expect(min).toBeLessThan(0);
      expect((await render(agent, { ...source, variable })).reply).toMatchObject(drawn);
      const moving = await agent.call('results_animate', { ...source, variable });
      expect(moving).toMatchObject({ num_frames: 1, component_name: 'Y', unit: 'm' });
    }
  });

  test('a mode swings', async () => {
    const { agent } = running;
    const { job_id } = await agent.call('run_simulation', {
      preset: 'modal-beam',
      wait_seconds: 100,
    });
    const warp = { warp_by: 'DISPLACEMENT', warp_factor: 'auto', max_frames: 2 };
    const reply = await agent.call('results_animate', { job_id, mode: 1, ...FLAT, ...warp });
    expect(reply).toMatchObject({ num_frames: 2, unit: null, first_frame: { mode: 1 } });
    const [up, down] = gifFrames(readFileSync(reply.gif_path));
    const column = (frame) => Array.from({ length: SIZE.height }, (_, y) => frame.colorAt(440, y));
    expect(column(up)).not.toEqual(column(down));
  });

  test('a pattern is thinned to its first and last', async () => {
    const folder = tempFolder();
    for (const time of [0.5, 1.25, 9, 10]) writeStrip(path.join(folder, `a_${time}.vtk`), time);
    const gif_path = path.join(folder, 'new', 'film.gif');
    const args = { files: path.join(folder, 'a_*.vtk'), max_frames: 2, gif_path };
    const reply = await running.agent.call('results_animate', args);
    expect(reply).toMatchObject({ gif_path, num_frames: 2, note: expect.stringMatching('2 of 4') });
    expect(reply.first_frame.file).toMatch(/a_0.5.vtk$/);
    expect(reply.last_frame.file).toMatch(/a_10.vtk$/);
    expect(gifFrames(readFileSync(gif_path))).toHaveLength(2);
  });

  test('only a picture is replaced', async () => {
    const { agent } = running;
    const file = newStrip();
    const image_path = path.join(tempFolder(), 'a.png');
    await render(agent, { file, image_path, window_size: [200, 100] });
    expect((await render(agent, { file, image_path, ...FLAT })).picture).toMatchObject(SIZE);
    writeFileSync(image_path, 'notes');
    const refused = (image_path) => agent.refusal('results_render', { file, image_path });
    expect(await refused(image_path)).toMatchObject({ type: 'AlreadyExists' });
    expect(await refused(file)).toMatchObject({ type: 'InvalidPath' });
    expect(readFileSync(image_path, 'utf8')).toBe('notes');
  });

  test.each([
    [{ variable: 'TEMPERATUR' }, /no variable TEMPERATUR\b.*TEMPERATURE/],
    [{ variable: 'VELOCITY', component: 'w' }, /X, Y, Z/],
    [{ variable: 'VELOCITY_X', component: 'y' }, /one component already/],
    [{ warp_by: 'TEMPERATURE' }, /Choose among VELOCITY/],
    [{ crop_bounds: [7, 8, 0, 1] }, /spans \[0, 4, 0, 1, 0, 0\]/],
    [{ window_size: [100_000, 100] }, /4096/],
  ])('%j is refused', async (args, expected) => {
    const error = await running.agent.refusal('results_render', { file: newStrip(), ...args });
    expect(`${error.message} ${error.hint}`).toMatch(expected);
  });

  test('a half-written file is named', async () => {
    const file = newStrip();
    writeFileSync(file, readFileSync(file).subarray(0, 150));
    const { agent } = running;
    expect((await agent.refusal('results_render', { file })).message).toContain('strip #1.vtk');
    const files = path.dirname(file);
    expect((await agent.refusal('results_animate', { files })).message).toContain('strip #1.vtk');
    const none = await agent.refusal('results_animate', { files: tempFolder() });
    expect(none.type).toBe('NotFound');
  });
});

describe('a confined service with nothing to draw with', () => {
  const root = tempFolder();
  const running = useService({ args: ['--root', root], env: { ...NO_ELECTRON, PATH: root } });

  test('says what to install', async () => {
    const file = writeStrip(path.join(root, 'a.vtk'));
    const error = await running.agent.refusal('results_render', { file });
    expect(error).toMatchObject({ type: 'NoRenderer', hint: expect.stringMatching('Chromium') });
  });

  test('keeps to its root', async () => {
    const { agent } = running;
    const outside = { type: 'PathOutsideRoot' };
    const file = writeStrip(path.join(root, 'a.vtk'));
    const image_path = path.join(tempFolder(), 'a.png');
    expect(await agent.refusal('results_render', { file, image_path })).toMatchObject(outside);
    symlinkSync(newStrip(), path.join(root, 'b_1.vtk'));
    expect(await agent.refusal('results_animate', { files: root })).toMatchObject(outside);
  });
});
