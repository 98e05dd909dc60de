import { fork, type ChildProcess } from 'node:child_process';
import { cancelled, fromFailure, toFailure, WorkbenchError, type Failure } from './errors';
import type { Progress } from './progress';

/** Heavy functions by name. Their input and result cross a process boundary as structured data. */
export type Tasks = Record<string, (input: never) => unknown>;

export interface Compute<Known extends Tasks> {
  run<Name extends keyof Known & string>(
    task: Name,
    input: Parameters<Known[Name]>[0],
    progress?: Progress,
  ): Promise<Awaited<ReturnType<Known[Name]>>>;
}

interface Request {
  task: string;
  input: unknown;
}

type Reply = { ok: true; result: unknown } | Failure;

interface Note {
  note: string;
}

interface Pending extends Request {
  progress?: Progress;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/** Runs tasks off the event loop, one at a time, so that a crash costs only the one that ran. */
export class ComputeProcess {
  private child?: ChildProcess;
  private readonly queue: Pending[] = [];
  private disposed = false;

  constructor(private readonly script: string) {}

  /** A typed view for one feature's tasks. */
  client<Known extends Tasks>(): Compute<Known> {
    return {
      run: (task, input, progress) =>
        new Promise((resolve, reject) => {
          this.enqueue({ task, input, progress, resolve: resolve as Pending['resolve'], reject });
        }),
    };
  }

  start(): ChildProcess {
    if (this.child) return this.child;
    const child = fork(this.script, {
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
      execArgv: [],
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    });
    child.on('message', (message: Reply | Note) => {
      if (this.child !== child) return;
      if ('note' in message) this.queue[0]?.progress?.report(message.note);
      else this.settle(message);
    });
    child.on('exit', (code, signal) => this.handleEnd(child, signal ?? `exit status ${code}`));
    child.on('error', (error) => this.handleEnd(child, error.message));
    return (this.child = child);
  }

  dispose(): void {
    this.disposed = true;
    this.child?.kill();
  }

  private enqueue(pending: Pending): void {
    const signal = pending.progress?.signal;
    if (signal?.aborted) return pending.reject(cancelled());
    signal?.addEventListener('abort', () => this.cancel(pending));
    this.queue.push(pending);
    if (this.queue.length === 1) this.sendNext();
  }

  /** A task never yields, so only the end of its process stops it. */
  private cancel(pending: Pending): void {
    const place = this.queue.indexOf(pending);
    if (place > 0) this.queue.splice(place, 1)[0].reject(cancelled());
    if (place !== 0) return;
    this.child?.kill('SIGKILL');
    this.child = undefined;
    this.settle(toFailure(cancelled()));
  }

  private sendNext(): void {
    const next = this.queue[0];
    if (!next) return;
    if (this.disposed) this.settle(crashed('the service stopped'));
    else this.start().send({ task: next.task, input: next.input } satisfies Request);
  }

  private settle(reply: Reply): void {
    const pending = this.queue.shift();
    if (reply.ok) pending?.resolve(reply.result);
    else pending?.reject(fromFailure(reply));
    this.sendNext();
  }

  private handleEnd(child: ChildProcess, cause: string): void {
    if (this.child !== child) return;
    this.child = undefined;
    this.settle(crashed(cause));
  }
}

function crashed(cause: string): Failure {
  return toFailure(
    new WorkbenchError('ComputeCrashed', `The process that reads meshes ended (${cause}).`, {
      status: 500,
      hint: 'It restarts by itself. If this repeats, the file may not fit in memory.',
    }),
  );
}

/** Tells whoever waits for the running task what it does now. */
export function reportTaskProgress(note: string): void {
  if (isServing) process.send?.({ note } satisfies Note);
}

let isServing = false;

/** The compute process's own side. */
export function serveTasks(tasks: Tasks): void {
  isServing = true;
  process.on('disconnect', () => process.exit());
  process.on('message', async ({ task, input }: Request) => {
    try {
      process.send?.({ ok: true, result: await tasks[task](input as never) } satisfies Reply);
    } catch (error) {
      process.send?.(toFailure(error));
    }
  });
}
