import { randomBytes } from 'node:crypto';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { identify, isAlive } from '../platform/processes';
import { readStoredJson, writeStoredJson } from '../platform/stored-json';
import type { Credentials } from './access';

const PRIVATE = { mode: 0o600 };

const addressSchema = z.object({
  version: z.literal(1),
  url: z.string(),
  token: z.string(),
  pid: z.number(),
  pid_started: z.string().nullable(),
});

const credentialsSchema = z.object({
  version: z.literal(1),
  agent: z.string().min(1),
  window: z.string().min(1),
});

export type ServiceAddress = z.infer<typeof addressSchema>;

const addressFile = (home: string) => path.join(home, 'service.json');
const credentialsFile = (home: string) => path.join(home, 'credentials.json');

export function readCredentials(home: string): Promise<Credentials | undefined> {
  return readStoredJson(credentialsFile(home), credentialsSchema);
}

/** Made once, so that agents' saved configurations go on working. Needs the service's lock. */
export async function ensureCredentials(home: string): Promise<Credentials> {
  const secret = () => randomBytes(24).toString('hex');
  let credentials = await readCredentials(home);
  if (!credentials) {
    credentials = { agent: secret(), window: secret() };
    await writeStoredJson(credentialsFile(home), { version: 1, ...credentials }, PRIVATE);
  }
  return credentials;
}

export function publishAddress(home: string, url: string, token: string): Promise<void> {
  const { pid, started } = identify(process.pid);
  const address: ServiceAddress = { version: 1, url, token, pid, pid_started: started };
  return writeStoredJson(addressFile(home), address, PRIVATE);
}

export function withdrawAddress(home: string): Promise<void> {
  return rm(addressFile(home), { force: true });
}

/** The address of this home's service, if one is running. */
export async function findService(home: string): Promise<ServiceAddress | undefined> {
  const address = await readStoredJson(addressFile(home), addressSchema).catch(() => undefined);
  return address && isRunning(address) ? address : undefined;
}

export function isRunning({ pid, pid_started }: ServiceAddress): boolean {
  return isAlive({ pid, started: pid_started });
}

/** The token goes in the fragment, which a browser neither sends nor logs. */
export function windowUrl(url: string, windowToken: string): string {
  return `${url}/#token=${windowToken}`;
}
