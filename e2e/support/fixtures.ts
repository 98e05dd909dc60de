import path from 'node:path';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { connectAgent, kratosPython, run, startService } from './service';

const BARE_RUN = path.join(import.meta.dirname, 'bare-kratos.py');

/** A service and an agent that last for one test file. */
export function useService(options = {}) {
  const workbench = { service: undefined, agent: undefined };
  beforeAll(async () => {
    workbench.service = await startService(options);
    workbench.agent = await connectAgent(workbench.service.home);
  });
  afterAll(async () => {
    const { jobs } = await workbench.agent.call('job_list', { state: 'running' });
    for (const { job_id } of jobs) await workbench.agent.call('job_cancel', { job_id });
    await workbench.agent.close();
    await workbench.service.stop();
  });
  return workbench;
}

export function runToEnd(agent, case_dir, options = {}) {
  return agent.call('run_simulation', { case_dir, wait_seconds: 100, ...options });
}

export async function probe(agent, { job_id }, variable, where) {
  const place = Array.isArray(where) ? { point: where } : where;
  return (await agent.call('results_probe', { job_id, variable, ...place })).value;
}

/** Calls a tool as the window does. A failure comes back as such. */
export async function callAsEngineer({ url, guiUrl }, tool, args = {}) {
  const headers = { Authorization: `Bearer ${guiUrl.split('#token=')[1]}` };
  const request = { method: 'POST', headers, body: JSON.stringify(args) };
  return (await fetch(`${url}/api/${tool}`, request)).json();
}

/** Starts a session that ends with the test, and gives calls that name it. */
export async function startSession(agent, case_dir, options = {}) {
  const started = await agent.call('session_start', { case_dir, ...options });
  const { session_id } = started;
  onTestFinished(() =>
    agent.reply('session_close', { session_id, finalize: false }).catch(() => {}),
  );
  const call = (tool, args) => agent.call(`session_${tool}`, { session_id, ...args });
  return {
    ...started,
    call,
    refusal: (tool, args) => agent.refusal(`session_${tool}`, { session_id, ...args }),
    finish: () => call('advance', { until_time: 1e300, timeout: 300 }),
    async valueAt(node_id, variable, model_part) {
      return (await call('inspect_node', { node_id, variables: [variable], model_part })).values[
        variable
      ];
    },
  };
}

/** A scalar by node id, from Kratos with no workbench about. */
export async function runBareKratos(folder, variable) {
  const options = { cwd: folder, env: { ...process.env, OMP_NUM_THREADS: '1' } };
  const { stdout, stderr } = await run(kratosPython(), [BARE_RUN, variable], options);
  const values = /^VALUES (.*)$/m.exec(stdout);
  if (!values) throw new Error(stderr);
  return JSON.parse(values[1]);
}
