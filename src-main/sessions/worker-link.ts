import type { Socket } from 'node:net';
import type { KratosBuild } from '../kratos/build';
import { offerChannel } from '../kratos/channel';
import { diagnose, type KratosException } from '../kratos/diagnosis';
import type { WorkerRequest } from '../kratos/launcher-process';
import { onMessage } from '../kratos/messages';
import { waitAtMost } from '../platform/clock';
import { fromFailure, WorkbenchError, type ErrorDescription } from '../platform/errors';
import { describeExit, endGroup, identify, type ProcessIdentity } from '../platform/processes';
import { alternativesHint } from '../platform/suggest';
import type { InputOf, Operation, ResultOf } from './operations';

interface Reply {
  result?: unknown;
  refusal?: ErrorDescription & { name?: string; valid?: string[]; plural?: string };
  exception?: KratosException;
}

/** Kratos raised it, perhaps half-way through a change. */
export class SolverError extends WorkbenchError {}

function errorOf({ refusal, exception }: Reply): WorkbenchError | undefined {
  if (exception) {
    const { type, message, ...rest } = diagnose(exception);
    return new SolverError(type, message, rest);
  }
  if (!refusal) return undefined;
  const { type, message, name = '', valid, plural = '' } = refusal;
  const hint = valid ? alternativesHint(name, valid, plural) : refusal.hint;
  return fromFailure({ ok: false, status: 422, error: { type, message, hint } });
}

/** A session's process. It answers requests in order, one at a time. */
export class WorkerLink {
  /** With its exit status, if that is known. */
  readonly ended: Promise<number | null>;
  private readonly waiting: ((reply: Reply | undefined) => void)[] = [];
  private socket?: Socket;
  hasEnded = false;

  private constructor(
    readonly process: ProcessIdentity,
    private readonly connected: Promise<Socket>,
    exited: Promise<number | null>,
  ) {
    const hungUp = connected.then((socket) => {
      this.socket = socket;
      onMessage(socket, (reply) => this.waiting.shift()?.(reply as Reply));
      return new Promise((resolve) => socket.once('close', resolve));
    });
    // A null status only means that the launcher is gone; the worker may live on.
    const surelyExited = exited.then((status) => status ?? hungUp);
    this.ended = Promise.race([hungUp, surelyExited]).then(async () => {
      this.hasEnded = true;
      const status = (await waitAtMost(exited, 2)) ? await exited : null;
      await endGroup(process, 0);
      return status;
    });
    void this.ended.then(() => this.waiting.splice(0).forEach((answer) => answer(undefined)));
  }

  static async start(build: KratosBuild, request: WorkerRequest): Promise<WorkerLink> {
    const channel = await offerChannel();
    try {
      const worker = await build.launch({ ...request, channel: channel.address });
      const link = new WorkerLink(identify(worker.pid), channel.connected, worker.ended);
      void link.ended.then(channel.close);
      return link;
    } catch (error) {
      channel.close();
      throw error;
    }
  }

  async request<Name extends Operation>(operation: Name, input: InputOf<Name>) {
    const reply = await new Promise<Reply | undefined>((resolve) => {
      if (this.hasEnded) return resolve(undefined);
      this.waiting.push(resolve);
      const line = `${JSON.stringify({ operation, arguments: input })}\n`;
      void this.connected.then((socket) => socket.write(line));
    });
    if (!reply) throw workerEnded(await this.ended);
    const error = errorOf(reply);
    if (error) throw error;
    return reply.result as ResultOf<Name>;
  }

  /** A worker that is between requests ends by itself, and closes its files. */
  async close(graceSeconds: number): Promise<void> {
    this.socket?.end();
    if (!(await waitAtMost(this.ended, graceSeconds))) await endGroup(this.process, 0);
    await waitAtMost(this.ended, 5);
  }
}

export function describeDeath(status: number | null): string {
  return `The solver ${status === null ? 'ended unexpectedly' : describeExit(status)}.`;
}

function workerEnded(status: number | null): WorkbenchError {
  return new WorkbenchError('SessionDead', describeDeath(status), {
    status: 410,
    hint: 'session_status has the end of its log. Start a new session with session_start.',
  });
}
