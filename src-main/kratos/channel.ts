import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';

const SECRET_LENGTH = 48;

export interface ChannelOffer {
  /** What the worker needs in order to connect. */
  address: { port: number; secret: string };
  connected: Promise<Socket>;
  close(): void;
}

/** A loopback port for one worker. Unlike an inherited pipe, it also suits a forked child. */
export async function offerChannel(): Promise<ChannelOffer> {
  const secret = randomBytes(SECRET_LENGTH / 2).toString('hex');
  const server = createServer({ noDelay: true });
  const sockets = new Set<Socket>();
  const connected = new Promise<Socket>((resolve) => {
    server.on('connection', (socket) => {
      sockets.add(socket);
      socket.on('error', () => socket.destroy());
      socket.on('readable', function checkSecret() {
        const given: Buffer | null = socket.read(SECRET_LENGTH);
        if (given === null) return;
        socket.off('readable', checkSecret);
        if (given.toString() !== secret) return void socket.destroy();
        server.close();
        resolve(socket);
      });
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    address: { port: (server.address() as AddressInfo).port, secret },
    connected,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
