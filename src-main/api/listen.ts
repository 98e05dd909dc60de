import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { hostname } from 'node:os';
import { errorCode, errorMessage, WorkbenchError } from '../platform/errors';

const DEFAULT_PORT = 8620;

export interface Listener {
  url: string;
  close(): Promise<void>;
}

async function bind(server: Server, host: string, port: number | undefined): Promise<void> {
  try {
    await once(server.listen(port ?? DEFAULT_PORT, host), 'listening');
  } catch (error) {
    if (port === undefined && errorCode(error) === 'EADDRINUSE') return bind(server, host, 0);
    throw new WorkbenchError('CannotListen', `Cannot listen there: ${errorMessage(error)}.`, {
      hint: 'Choose another --port or --host. Port 0 takes any free one.',
    });
  }
}

/** With no port given, listens on the usual one, or a free one if that is taken. */
export async function listen(handler: RequestListener, host: string, port?: number) {
  // Longer than clients keep idle connections, so that they never reuse one as it closes.
  const server = createServer({ keepAliveTimeout: 120_000 }, handler);
  await bind(server, host, port);
  const name = ['0.0.0.0', '::'].includes(host) ? hostname() : host;
  const bracketed = name.includes(':') ? `[${name}]` : name;
  const listener: Listener = {
    url: `http://${bracketed}:${(server.address() as AddressInfo).port}`,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
  return listener;
}
