import { once } from 'node:events';
import { appendFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { REPOSITORY, run } from './service';

const LOCAL_SLURM = path.join(REPOSITORY, '.ci/local-slurm');
const PORTS_NEEDED = 3;

async function isFree(port) {
  const server = createServer().listen(port, '127.0.0.1');
  try {
    await once(server, 'listening');
    await once(server.close(), 'close');
    return true;
  } catch {
    return false;
  }
}

/** Below the range that the system hands out, so that no service takes one meanwhile. */
async function firstOfFreePorts() {
  for (;;) {
    const first = 10_000 + PORTS_NEEDED * Math.floor(Math.random() * 6000);
    const ports = Array.from({ length: PORTS_NEEDED }, (_, index) => first + index);
    if ((await Promise.all(ports.map(isFree))).every(Boolean)) return first;
  }
}

async function succeed(program, args, env) {
  const { status, stdout, stderr } = await run(program, args, { env: { ...process.env, ...env } });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')}: ${status} ${stderr}`);
  return stdout.trim();
}

/**
 * A private, real Slurm cluster on loopback: partition `debug`, with `node1` and `node2` of two
 * CPUs each. Give `env` to `startService`. `settings` are further lines of slurm.conf.
 */
export async function startSlurm(settings: string[] = []) {
  // Short and plain, since it holds sockets and is named in slurm.conf.
  const folder = mkdtempSync(path.join(tmpdir(), 'slurm-'));
  const choices = {
    LOCAL_SLURM_PORT: String(await firstOfFreePorts()),
    LOCAL_SLURM_SETTINGS: settings.join('\n'),
  };
  const env = { SLURM_CONF: await succeed(LOCAL_SLURM, ['start', folder], choices) };
  /** What one of Slurm's programs prints. */
  const command = (program, ...args) => succeed(program, args, env);
  return {
    folder,
    env,
    command,
    async configure(line) {
      appendFileSync(env.SLURM_CONF, `${line}\n`);
      await command('scontrol', 'reconfigure');
    },
    /** Gives the way to let it go on. */
    pauseController() {
      const pid = Number(readFileSync(path.join(folder, 'slurmctld.pid'), 'utf8'));
      process.kill(pid, 'SIGSTOP');
      return () => process.kill(pid, 'SIGCONT');
    },
    async stop() {
      await succeed(LOCAL_SLURM, ['stop', folder], env);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
