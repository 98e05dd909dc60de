import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { buildCantilever } from './reference-cases';
import { connectAgent, readJson, startService, tempFolder } from './service';

export const TIP = { name: 'tip', variable: 'DISPLACEMENT', point: [1, 0.1, 0], component: 1 };
export const MATERIAL = '/properties/0/Material/Variables';

export const axis = (pointer, values, file = 'Materials.json') => ({ file, pointer, values });
export const moduli = (values) => axis(`${MATERIAL}/YOUNG_MODULUS`, values);

export function sweep(case_dir, axes, options = {}) {
  const { combination, ...rest } = options;
  const specification = { kind: 'parameter', axes, combination };
  return { case_dir, specification, responses: [TIP], ...rest };
}

export const tips = ({ variants }) => variants.map(({ responses }) => responses.tip?.value);

const TALLY_PROCESS = `
import os, time
import KratosMultiphysics as Kratos

def Factory(settings, model):
    job_id = os.path.basename(os.path.dirname(os.getcwd()))
    with open(settings["Parameters"]["tally"].GetString(), "a") as tally:
        tally.write(job_id + "\\n")
    while os.path.exists(settings["Parameters"]["gate"].GetString()):
        time.sleep(0.02)
    time.sleep(settings["Parameters"]["seconds"].GetDouble())
    return Kratos.Process()
`;

/** A cantilever whose every run adds its job's id to `tally`, and then waits while `gate` exists. */
export async function buildTalliedCantilever(agent, seconds = 0) {
  const case_dir = await buildCantilever(agent);
  const folder = tempFolder('tally');
  const [tally, gate] = [path.join(folder, 'tally'), path.join(folder, 'gate')];
  writeFileSync(tally, '');
  writeFileSync(path.join(case_dir, 'tally_process.py'), TALLY_PROCESS);
  const file = path.join(case_dir, 'ProjectParameters.json');
  const parameters = readJson(file);
  const process = { python_module: 'tally_process', Parameters: { tally, gate, seconds } };
  parameters.processes.list_other_processes = [process];
  writeFileSync(file, JSON.stringify(parameters));
  return { case_dir, tally, gate };
}

/** The ids of the jobs that began to solve, once for each time that they did. */
export const tallied = (tally) => readFileSync(tally, 'utf8').split('\n').filter(Boolean).sort();

/** A service with an agent, which can be killed and started again on the same home. */
export async function startRestartable(options = {}) {
  const connect = async (service) => ({ service, agent: await connectAgent(service.home) });
  const first = await startService(options);
  const app = {
    ...(await connect(first)),
    home: first.home,
    call: (tool, args) => app.agent.call(tool, args),
    async quit(signal = 'SIGTERM') {
      await app.service.stop(signal);
      await app.agent.close();
    },
    async start(env = options.env) {
      Object.assign(app, await connect(await startService({ home: app.home, env })));
    },
  };
  return app;
}

/** Those that were started for this home: its service, coordinators, launchers and jobs. */
export function processesOf(home) {
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .filter((pid) => {
      try {
        return readFileSync(`/proc/${pid}/environ`, 'utf8').includes(`_HOME=${home}\0`);
      } catch {
        return false;
      }
    })
    .map(Number);
}
