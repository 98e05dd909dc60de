import { spawn } from 'node:child_process';
import { EventEmitter } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { describeExit, endGroup, exitStatus, identify } from '../platform/processes';
import type { ProcessIdentity } from '../platform/processes';
import type { Browser } from './browsers';

const KEPT_ERROR_CHARACTERS = 400;
const PAGE_ENDS = ['Inspector.targetCrashed', 'Target.detachedFromTarget'];

interface Message {
  id?: number;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { message: string };
}

/** A browser process, and the DevTools protocol over its pipes. It quits when they close. */
export class DevToolsPipe {
  /** Emits each reply under its id, and each event under its method. */
  private readonly messages = new EventEmitter();
  private readonly lifetime = new AbortController();
  private readonly input: Writable;
  private readonly leader?: ProcessIdentity;
  private lastId = 0;

  constructor({ program, args }: Browser) {
    const child = spawn(program, args, {
      detached: process.platform !== 'win32',
      stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
      env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined, KRATOS_WORKBENCH_TOKEN: undefined },
    });
    if (child.pid) this.leader = identify(child.pid);
    let printed = '';
    child.stderr?.on('data', (text) => (printed = (printed + text).slice(-KEPT_ERROR_CHARACTERS)));
    child.on('error', (error) => void this.end(error.message));
    child.on('exit', (code, signal) => {
      const lastWords = signal === 'SIGKILL' ? '' : `: ${printed.trim()}`;
      void this.end(`${program} ${describeExit(exitStatus(code, signal) ?? 0)}${lastWords}`);
    });
    // The exit tells more than a broken pipe does.
    this.input = (child.stdio[3] as Writable).on('error', () => {});
    this.listen((child.stdio[4] as Readable).on('error', () => {}));
    for (const event of PAGE_ENDS) this.messages.on(event, () => void this.end('its page crashed'));
  }

  get hasEnded(): boolean {
    return this.lifetime.signal.aborted;
  }

  async send<Result>(method: string, params: object, sessionId?: string): Promise<Result> {
    const id = ++this.lastId;
    this.input.write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    const { result, error } = await this.next(String(id));
    if (error) throw new Error(error.message);
    return result as Result;
  }

  next(name: string): Promise<Message> {
    const { signal } = this.lifetime;
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const fail = () => reject(signal.reason);
      signal.addEventListener('abort', fail);
      this.messages.once(name, (message: Message) => {
        signal.removeEventListener('abort', fail);
        resolve(message);
      });
    });
  }

  /** Whatever still waits fails with the reason. */
  async end(reason: string): Promise<void> {
    this.lifetime.abort(new Error(reason));
    this.input.destroy();
    if (this.leader) await endGroup(this.leader, 1);
  }

  private listen(output: Readable): void {
    let unfinished = '';
    output.setEncoding('utf8').on('data', (chunk: string) => {
      const texts = chunk.split('\0');
      texts[0] = unfinished + texts[0];
      unfinished = texts.pop() ?? '';
      for (const text of texts) {
        const message: Message = JSON.parse(text);
        this.messages.emit(message.method ?? String(message.id), message);
      }
    });
  }
}
