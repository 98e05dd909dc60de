import { setTimeout as sleep } from 'node:timers/promises';
import { ServiceClient } from '../api/client';
import { findService } from '../api/service-files';
import { homeFolder } from '../platform/home';
import { isAlive } from '../platform/processes';
import type { WorkbenchApi } from '../service';
import { CLI_NAME } from './run';

const STOP_TIMEOUT_MS = 10_000;

export async function stopService(): Promise<void> {
  const address = await findService(homeFolder());
  if (!address) return console.log('No service is running.');
  await new ServiceClient<WorkbenchApi>(address, CLI_NAME).call('workbench_stop', {});
  const isRunning = () => isAlive({ pid: address.pid, started: address.pid_started });
  const deadline = Date.now() + STOP_TIMEOUT_MS;
  while (isRunning() && Date.now() < deadline) await sleep(20);
  console.log(isRunning() ? 'The service is still stopping.' : 'Stopped. Jobs go on.');
}
