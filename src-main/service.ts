import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { getRequestListener } from '@hono/node-server';
import { AGENT_NAME_HEADER, isLoopback } from './api/access';
import { createApp } from './api/app';
import { discoveryCommands } from './api/discovery-commands';
import { listen } from './api/listen';
import { CommandRegistry } from './api/registry';
import { ensureCredentials, publishAddress, withdrawAddress } from './api/service-files';
import { buildFeatures } from './features';
import type { CommandTypes } from './platform/command';
import { WorkbenchError } from './platform/errors';
import { homeFolder } from './platform/home';
import { lastingCommand } from './platform/lasting-command';
import { tryLock } from './platform/lock';

export type WorkbenchApi = CommandTypes<
  [...ReturnType<typeof buildFeatures>['commands'], ...ReturnType<typeof discoveryCommands>]
>;

export interface ServiceOptions {
  home: string;
  hostedBy: 'desktop' | 'headless';
  host?: string;
  port?: number;
  roots?: string[];
  /** In place of the one that was generated for this home. */
  agentToken?: string;
}

export interface Service {
  url: string;
  windowToken: string;
  /** Settles once the service has ended, whoever asked for that. */
  stopped: Promise<void>;
  stop(): Promise<void>;
  countLiveSessions(): number;
}

// Lets the reply to the request to stop go out first.
const STOP_DELAY_MS = 50;

/** A file beside this bundle. */
function built(name: string): string {
  return path.join(import.meta.dirname, name);
}

function proxyCommand(home: string) {
  const proxy = lastingCommand(built('cli.js'), ['mcp']);
  if (home !== homeFolder({})) proxy.env.KRATOS_WORKBENCH_HOME = home;
  return proxy;
}

/** Starts this home's service; undefined if another process hosts it already. */
export async function startService(options: ServiceOptions): Promise<Service | undefined> {
  const { home, host = '127.0.0.1', roots = [] } = options;
  if (!isLoopback(host) && roots.length === 0) {
    throw new WorkbenchError('RootRequired', `Listening on ${host} needs a --root.`, {
      hint: 'Add --root DIR for each folder that callers may use.',
    });
  }
  await mkdir(home, { recursive: true, mode: 0o700 });
  const unlock = await tryLock(path.join(home, 'service.lock'));
  if (!unlock) return undefined;

  const cleanUps: (() => unknown)[] = [unlock];
  let markStopped = () => {};
  const stopped = new Promise<void>((resolve) => (markStopped = resolve));
  const stop = async () => {
    if (cleanUps.length === 0) return stopped;
    for (const cleanUp of cleanUps.splice(0).reverse()) await Promise.allSettled([cleanUp()]);
    markStopped();
  };

  try {
    const credentials = await ensureCredentials(home);
    credentials.agent =
      options.agentToken || process.env.KRATOS_WORKBENCH_TOKEN || credentials.agent;
    let url = '';
    const features = buildFeatures({
      home,
      roots,
      host: options.hostedBy,
      computeScript: built('compute.js'),
      coordinatorScript: built('coordinator.js'),
      desktopScript: built('desktop.js'),
      offscreenPage: built('../renderer/offscreen.html'),
      url: () => url,
      connection: () => ({
        mcpUrl: `${url}/mcp`,
        token: credentials.agent,
        nameHeader: AGENT_NAME_HEADER,
        proxy: proxyCommand(home),
      }),
      // The call that asks is itself under way.
      isIdle: (): boolean => registry.callsInFlight <= 1 && features.countLiveSessions() === 0,
      requestStop: () => void sleep(STOP_DELAY_MS).then(stop),
    });
    cleanUps.push(features.dispose);
    const { events, observer, guidance, countLiveSessions } = features;
    const registry = new CommandRegistry(features.paths, observer);
    registry.add([...features.commands, ...discoveryCommands(registry)]);
    await features.start();

    const pageFolder = built('../renderer');
    const app = createApp({ registry, observer, guidance, events, credentials, host, pageFolder });
    const listener = await listen(getRequestListener(app.fetch), host, options.port);
    url = listener.url;
    cleanUps.push(listener.close, () => withdrawAddress(home));
    await publishAddress(home, url, credentials.agent);
    return { url, windowToken: credentials.window, stopped, stop, countLiveSessions };
  } catch (error) {
    await stop();
    throw error;
  }
}
