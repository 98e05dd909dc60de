import { setTimeout as sleep } from 'node:timers/promises';
import { isLoopback } from '../api/access';
import { ServiceClient, type Endpoint } from '../api/client';
import { findService, readCredentials } from '../api/service-files';
import { WorkbenchError } from '../platform/errors';
import { VERSION } from '../platform/version';
import { startService, type Service, type ServiceOptions, type WorkbenchApi } from '../service';

/** The service behind the window. */
export interface Backend extends Endpoint {
  /** Present if this process hosts it. */
  hosted?: Service;
  /** False if the service may be on another machine, where this one's paths mean nothing. */
  isLocal: boolean;
}

const TAKEOVER_TIMEOUT_MS = 20_000;

function refuseOtherVersion(url: string, version: string): void {
  if (version === VERSION) return;
  const message = `The service at ${url} is version ${version}, and this app is ${VERSION}.`;
  throw new WorkbenchError('VersionMismatch', message, {
    hint: 'Update the older one. A local service ends with: kratos-workbench stop',
  });
}

/** `address` is what `serve` prints: the URL, with the window's token in its fragment. */
async function attachRemote(address: string): Promise<Backend> {
  const { origin: url, hash } = new URL(address);
  const token =
    new URLSearchParams(hash.slice(1)).get('token') ?? process.env.KRATOS_WORKBENCH_TOKEN;
  const endpoint = { url, token: token ?? '' };
  const info = await new ServiceClient<WorkbenchApi>(endpoint).call('workbench_info', {});
  refuseOtherVersion(url, info.version);
  return { ...endpoint, isLocal: false };
}

/** Hosts this home's service, taking over from an idle headless one, or else attaches to it. */
export async function connectBackend(home: string): Promise<Backend> {
  const remote = process.env.KRATOS_WORKBENCH_URL;
  if (remote) return attachRemote(remote);

  const options: ServiceOptions = { home, hostedBy: 'desktop' };
  let stopping: number | undefined;
  for (const deadline = Date.now() + TAKEOVER_TIMEOUT_MS; Date.now() < deadline; await sleep(30)) {
    const hosted = await startService(options);
    if (hosted) return { url: hosted.url, token: hosted.windowToken, hosted, isLocal: true };
    const [address, credentials] = await Promise.all([findService(home), readCredentials(home)]);
    if (!address || !credentials || address.pid === stopping) continue;

    const endpoint = { url: address.url, token: credentials.window };
    const client = new ServiceClient<WorkbenchApi>(endpoint);
    const info = await client.call('workbench_info', {}).catch(() => undefined);
    if (!info) continue;
    const { hostname, port } = new URL(address.url);
    const mayTakeOver = info.host === 'headless' && isLoopback(hostname);
    if (!mayTakeOver || !(await client.call('workbench_stop', { only_if_idle: true })).stopping) {
      refuseOtherVersion(address.url, info.version);
      return { ...endpoint, isLocal: true };
    }
    // Connected agents keep their address, their token and their confinement.
    stopping = address.pid;
    Object.assign(options, { port: Number(port), roots: info.roots, agentToken: address.token });
  }
  throw new WorkbenchError('ServiceBusy', `The service of ${home} does not answer.`, {
    hint: 'End the process named in its service.json, then start the app again.',
  });
}
