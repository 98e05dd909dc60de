import { setTimeout as sleep } from 'node:timers/promises';
import { findService, readCredentials, windowUrl } from '../api/service-files';
import { WorkbenchError } from '../platform/errors';
import { homeFolder } from '../platform/home';
import { startService } from '../service';

export interface ServeOptions {
  port?: number;
  host?: string;
  root?: string[];
}

export async function serve({ port, host, root }: ServeOptions): Promise<void> {
  const home = homeFolder();
  // The holder of the lock may still be starting, or already stopping.
  for (let attempt = 0; attempt < 200; attempt++) {
    const service = await startService({ home, hostedBy: 'headless', port, host, roots: root });
    if (service) {
      console.log(`Kratos Workbench: ${windowUrl(service.url, service.windowToken)}`);
      console.log(`MCP: ${service.url}/mcp`);
      for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, service.stop);
      // Node would end the process, and every live session with it.
      process.on('unhandledRejection', (error) => console.error(error));
      await service.stopped;
      process.exit(0);
    }
    const running = await findService(home);
    if (running) return reportRunning(home, running.url, Boolean(port || host || root));
    await sleep(50);
  }
  throw new WorkbenchError('ServiceBusy', `Another process holds the lock of ${home}.`, {
    hint: `Its pid is in ${home}/service.lock.`,
  });
}

async function reportRunning(home: string, url: string, hasOptions: boolean): Promise<void> {
  if (hasOptions) {
    throw new WorkbenchError('AlreadyRunning', `A service is running at ${url} already.`, {
      hint: 'For these options to apply, end it first with: kratos-workbench stop',
    });
  }
  const credentials = await readCredentials(home);
  console.log(`Kratos Workbench is already running: ${windowUrl(url, credentials?.window ?? '')}`);
}
