import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { findElectron, ROOT_FLAGS } from '../build/screen.js';
import { BINARY_MEDIA_TYPE } from '../src-main/platform/binary-reply';
import { readCredentials } from '../src-main/api/service-files';
import { buildCase, SMALL, SMALL_CASE } from './cases';
import { startPeer, startWithWindow, startWorkbench } from './contenders';
import { formatTime, median, requiredVariable, seconds, timeInTurns, type Row } from './measure';
import { runToEnd } from './runs';

type Call = (name: never, input: never) => Promise<unknown>;

/** The same calls to either server. */
function sessionOn(server: { call: Call }, case_dir: string) {
  const call = server.call as (name: string, input: object) => Promise<{ session_id: string }>;
  let session_id = '';
  return {
    start: async () => ({ session_id } = await call('session_start', { case_dir })),
    step: () => call('session_advance', { session_id }),
    close: () => call('session_close', { session_id }),
  };
}

export async function sessionCalls({ name, recipe } = SMALL_CASE, steps = 501): Promise<Row[]> {
  const [workbench, peer] = [await startWorkbench(), await startPeer()];
  const long = { ...recipe, overrides: { end_time: 1000 } };
  const ours = sessionOn(workbench, await buildCase(workbench, long));
  const theirs = sessionOn(peer, await buildCase(workbench, long));
  const lives = await timeInTurns(15, [ours.start, ours.close, theirs.start, theirs.close]);
  const [ownStart, , theirStart] = lives.map(median);
  await Promise.all([ours.start(), theirs.start()]);
  const [ownStep, theirStep] = (await timeInTurns(steps, [ours.step, theirs.step])).map(median);
  await Promise.all([workbench.close(), peer.close()]);
  return [
    {
      measure: `${name}, session_start: the peer / ours`,
      figures: `${formatTime(theirStart)} / ${formatTime(ownStart)}`,
      ratio: theirStart / ownStart,
      goal: { atLeast: 4 },
    },
    {
      measure: `${name}, one step over MCP: ours / the peer's`,
      figures: `${formatTime(ownStep)} / ${formatTime(theirStep)}`,
      ratio: ownStep / theirStep,
      goal: { atMost: 1 },
    },
  ];
}

export async function followedSession(): Promise<Row[]> {
  const [watched, headless] = [await startWithWindow(), await startWorkbench()];
  const case_dir = await buildCase(watched, { ...SMALL, overrides: { end_time: 1000 } });
  const stepped: number[] = [];
  const batch: number[] = [];
  for (let round = 0; round < 3; round++) {
    const { session_id } = await watched.call('session_start', { case_dir, isolate: true });
    await watched.page.waitForSelector(`[data-drawn^="session:${session_id}"]`);
    const advance = () =>
      watched.call('session_advance', { session_id, steps: 1000, timeout: 300 });
    stepped.push(await seconds(advance));
    const { revision } = await watched.call('session_status', { session_id });
    await watched.page.waitForSelector(`[data-drawn="session:${session_id}:${revision}"]`);
    await watched.call('session_close', { session_id });
    batch.push(await seconds(() => runToEnd(headless, case_dir, true)));
  }
  await Promise.all([watched.close(), headless.close()]);
  const [live, job] = [Math.min(...stepped), Math.min(...batch)];
  return [
    {
      measure: '1000 steps, window following / as a job with no window',
      figures: `${formatTime(live)} / ${formatTime(job)}`,
      ratio: live / job,
      goal: { atMost: 1.15 },
    },
  ];
}

const WRITE_VTK = `
import statistics, time, KratosMultiphysics as Kratos
import KratosMultiphysics.StructuralMechanicsApplication
model = Kratos.Model()
part = model.CreateModelPart("Structure")
part.AddNodalSolutionStepVariable(Kratos.DISPLACEMENT)
Kratos.ModelPartIO("mesh").ReadModelPart(part)
settings = '{"file_format": "binary", "nodal_solution_step_data_variables": ["DISPLACEMENT"]}'
output = Kratos.VtkOutput(part, Kratos.Parameters(settings))
def write():
    started = time.perf_counter()
    output.PrintOutput()
    return time.perf_counter() - started
print("SECONDS", statistics.median(write() for _ in range(5)))
`;

/** Runs in the page. */
async function timeFields(request: RequestInit): Promise<number[]> {
  const times: number[] = [];
  while (times.length < 21) {
    const started = performance.now();
    const { byteLength } = await (await fetch('/api/session_frame', request)).arrayBuffer();
    if (byteLength > 175_000 * 3 * 8) times.push((performance.now() - started) / 1000);
    else return [];
  }
  return times;
}

/** On a plane mesh, where every node is drawn and so must make the whole way. */
export async function liveField(): Promise<Row[]> {
  const electron = findElectron();
  if (!electron) return [];
  const workbench = await startWorkbench();
  const case_dir = await buildCase(workbench, { ...SMALL, size: [1, 1], divisions: [418, 418] });
  const python = requiredVariable('KRATOS_WORKBENCH_PYTHON');
  const printed = execFileSync(python, ['-c', WRITE_VTK], { cwd: case_dir, encoding: 'utf8' });
  const writing = Number(/SECONDS (\S+)/.exec(printed)?.[1]);

  const { session_id } = await workbench.call('session_start', { case_dir, timeout: 300 });
  const { geometry_key } = await workbench.call('session_frame', { session_id });
  const token = (await readCredentials(workbench.home))?.window;
  const request = {
    method: 'POST',
    headers: { Authorization: `Bearer ${token}`, Accept: BINARY_MEDIA_TYPE },
    body: JSON.stringify({ session_id, geometry_key, variables: ['DISPLACEMENT'] }),
  };
  const env = {
    ...process.env,
    BENCH_PAGE: (await workbench.call('workbench_info', {})).endpoints.gui,
    BENCH_SCRIPT: `(${timeFields})(${JSON.stringify(request)})`,
  };
  const flags = ['--disable-gpu', '--disable-background-networking', ...ROOT_FLAGS];
  const script = path.join(import.meta.dirname, 'plain-window.js');
  const output = execFileSync(electron, [script, ...flags], {
    env,
    encoding: 'utf8',
    stdio: 'pipe',
  });
  const arriving = median(JSON.parse(/RESULT (.*)/.exec(output)?.[1] ?? ''));
  await workbench.close();
  return [
    {
      measure: "Field of 175,561 nodes into the window / Kratos' binary VTK",
      figures: `${formatTime(arriving)} / ${formatTime(writing)}`,
      ratio: arriving / writing,
      goal: { atMost: 1 },
    },
  ];
}
