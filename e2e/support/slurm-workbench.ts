import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { buildCantilever } from './reference-cases';
import { connectAgent, eventually, run, startService, tempFolder } from './service';
import { startSlurm } from './slurm';

const WAITING_SCRIPT = 'import time\nprint("waiting")\ntime.sleep(600)\n';

/** Puts a script before one of Slurm's programs, which counts calls and can hold them up. */
async function watchProgram(folder, program) {
  const real = (await run('which', [program])).stdout.trim();
  const script = [
    '#!/bin/sh',
    `echo "$*" >>"$0.calls"`,
    `while [ -e "$0.held" ] && [ "$1" != --test-only ]; do sleep 0.1; done`,
    `exec ${real} "$@"`,
  ];
  const file = path.join(folder, program);
  writeFileSync(file, script.join('\n'));
  chmodSync(file, 0o755);
  const log = `${file}.calls`;
  return {
    holdFile: `${file}.held`,
    calls: () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : []),
  };
}

/** A cluster, with a service and an agent on its login node, for one test file. */
export function useSlurmWorkbench(settings: string[] = []) {
  // What a shell or Slurm would take for more than text.
  const home = tempFolder(`it's "50%j" $HOME`);
  const programs = tempFolder('bin');
  const workbench = {
    home,
    cluster: undefined,
    service: undefined,
    agent: undefined,
    sbatch: undefined,
    squeue: undefined,
    async start() {
      const PATH = `${programs}${path.delimiter}${process.env.PATH}`;
      const env = { ...workbench.cluster.env, PATH, SQUEUE_PARTITION: 'hides-all-jobs' };
      workbench.service = await startService({ home, env });
      workbench.agent = await connectAgent(home);
    },
    async kill() {
      await workbench.agent.close();
      await workbench.service.stop('SIGKILL');
    },
    /** A job that runs this Python, by default until something ends it. */
    async submitScript(slurm = {}, source = WAITING_SCRIPT) {
      const case_dir = await buildCantilever(workbench.agent);
      writeFileSync(path.join(case_dir, 'MainKratos.py'), source);
      const request = { case_dir, script: 'MainKratos.py', executor: 'slurm', slurm };
      return workbench.agent.call('run_simulation', request);
    },
    until: ({ job_id }, holds) =>
      eventually(async () => {
        const status = await workbench.agent.call('job_status', { job_id, wait_seconds: 0.2 });
        return holds(status) && status;
      }),
    running: (job) => workbench.until(job, ({ state }) => state === 'running'),
    ended: ({ job_id }) => workbench.agent.call('job_status', { job_id, wait_seconds: 200 }),
  };
  beforeAll(async () => {
    workbench.sbatch = await watchProgram(programs, 'sbatch');
    workbench.squeue = await watchProgram(programs, 'squeue');
    workbench.cluster = await startSlurm(settings);
    await workbench.start();
  });
  afterAll(async () => {
    await workbench.agent?.close();
    await Promise.all([workbench.service?.stop(), workbench.cluster?.stop()]);
  });
  return workbench;
}
