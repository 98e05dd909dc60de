import { createInterface } from 'node:readline/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { ServiceClient } from '../api/client';
import { findService, isRunning } from '../api/service-files';
import { homeFolder } from '../platform/home';
import type { WorkbenchApi } from '../service';
import { CLI_NAME } from './run';

const STOP_TIMEOUT_MS = 10_000;

/** A script cannot be asked, so it is only told. */
async function agreesToLose(sessions: number): Promise<boolean> {
  console.log(`Live sessions that end with the service: ${sessions}.`);
  if (!process.stdin.isTTY) return true;
  const terminal = createInterface(process.stdin, process.stdout);
  const answer = await terminal.question('Stop it? [y/N] ');
  terminal.close();
  return /^y/i.test(answer);
}

export async function stopService(): Promise<void> {
  const address = await findService(homeFolder());
  if (!address) return console.log('No service is running.');
  const client = new ServiceClient<WorkbenchApi>(address, CLI_NAME);
  const { live_sessions } = await client.call('workbench_info', {});
  if (live_sessions > 0 && !(await agreesToLose(live_sessions))) return;
  await client.call('workbench_stop', {});
  const deadline = Date.now() + STOP_TIMEOUT_MS;
  while (isRunning(address) && Date.now() < deadline) await sleep(20);
  console.log(isRunning(address) ? 'The service is still stopping.' : 'Stopped. Jobs go on.');
}
