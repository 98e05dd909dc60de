import { spawn } from 'node:child_process';
import { closeSync, mkdirSync, openSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Endpoint } from '../api/client';
import { findService, isRunning, type ServiceAddress } from '../api/service-files';
import { WorkbenchError } from '../platform/errors';
import { homeFolder } from '../platform/home';
import { lastingCommand } from '../platform/lasting-command';

export interface ServiceChoice {
  service?: string;
  token?: string;
}

const START_TIMEOUT_MS = 30_000;

function startHeadless(home: string, logFile: string) {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  // Private, since the service prints the window's credential.
  const log = openSync(logFile, 'a', 0o600);
  const { command, args, env } = lastingCommand(path.join(import.meta.dirname, 'cli.js'), [
    'serve',
  ]);
  const child = spawn(command, args, {
    cwd: home,
    env: { ...process.env, ...env, KRATOS_WORKBENCH_HOME: home },
    detached: true,
    stdio: ['ignore', log, log],
    windowsHide: true,
  });
  closeSync(log);
  child.unref();
  return child;
}

let lastFound: ServiceAddress | undefined;

async function localService(home: string): Promise<Endpoint> {
  // The proxy comes here for every message.
  if (lastFound && isRunning(lastFound)) return lastFound;
  const logFile = path.join(home, 'service.log');
  const deadline = Date.now() + START_TIMEOUT_MS;
  let child: ReturnType<typeof startHeadless> | undefined;
  do {
    const address = await findService(home);
    if (address) return (lastFound = address);
    child ??= startHeadless(home, logFile);
    await sleep(20);
  } while (Date.now() < deadline && !child.exitCode);
  throw new WorkbenchError('ServiceUnreachable', 'The service did not start.', {
    status: 503,
    hint: `Its log is ${logFile}.`,
  });
}

function namedService(choice: ServiceChoice): string | undefined {
  return choice.service || process.env.KRATOS_WORKBENCH_URL || undefined;
}

/** The service that the user named, or else this home's, started if there is none. */
export async function connect(choice: ServiceChoice = {}): Promise<Endpoint> {
  const home = homeFolder();
  const url = namedService(choice);
  if (!url) {
    const local = await localService(home);
    return { url: local.url, token: choice.token || local.token };
  }
  if (!/^https?:\/\//.test(url) || !URL.canParse(url)) {
    throw new WorkbenchError('InvalidUrl', `"${url}" is not the address of a service.`, {
      hint: 'Write it as http://127.0.0.1:8620.',
    });
  }
  // This home's token goes to this home's service only.
  const local = await findService(home);
  const ownToken = local && new URL(local.url).origin === new URL(url).origin ? local.token : '';
  return { url, token: choice.token || process.env.KRATOS_WORKBENCH_TOKEN || ownToken };
}
