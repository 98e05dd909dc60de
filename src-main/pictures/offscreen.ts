import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { cancelled, errorMessage, WorkbenchError } from '../platform/errors';
import { SerialQueue } from '../platform/serial-queue';
import { findBrowsers, type Browser } from './browsers';
import { DevToolsPipe } from './devtools-pipe';
import type { Delivery, Order } from './order';

const IDLE_MS = 5 * 60_000;
const PATIENCE_SECONDS = { base: 40, perFrame: 10 };
const POLL_MS = 20;

export interface OffscreenFiles {
  desktopScript: string;
  offscreenPage: string;
  scratchFolder: string;
}

interface Evaluation {
  result: { value: Delivery };
  exceptionDetails?: { text: string; exception?: { description?: string } };
}

async function firstPage(pipe: DevToolsPipe): Promise<string> {
  type Targets = { targetInfos: { type: string; url: string; targetId: string }[] };
  for (; ; await sleep(POLL_MS)) {
    const { targetInfos } = await pipe.send<Targets>('Target.getTargets', {});
    const page = targetInfos.find(({ type, url }) => type === 'page' && url === 'about:blank');
    if (page) return page.targetId;
  }
}

/** Gives the DevTools session of the loaded page. */
async function loadPage(pipe: DevToolsPipe, page: string): Promise<string> {
  const target = { targetId: await firstPage(pipe), flatten: true };
  const { sessionId } = await pipe.send<{ sessionId: string }>('Target.attachToTarget', target);
  await pipe.send('Runtime.enable', {}, sessionId);
  await pipe.send('Runtime.addBinding', { name: 'announceReady' }, sessionId);
  await Promise.all([
    pipe.next('Runtime.bindingCalled'),
    pipe.send('Page.navigate', { url: pathToFileURL(page).href }, sessionId),
  ]);
  return sessionId;
}

/** The process that draws, one order at a time. Any failure ends it, and the next starts anew. */
export class Offscreen {
  private readonly queue = new SerialQueue();
  private running?: { pipe: DevToolsPipe; profile: string; sessionId?: string };
  private idleTimer?: NodeJS.Timeout;
  private isDisposed = false;

  constructor(private readonly files: OffscreenFiles) {}

  draw(order: Order, signal?: AbortSignal): Promise<Delivery> {
    return this.queue.run('', async () => {
      if (signal?.aborted || this.isDisposed) throw cancelled();
      clearTimeout(this.idleTimer);
      const seconds = PATIENCE_SECONDS.base + PATIENCE_SECONDS.perFrame * order.frames.length;
      const overdue = AbortSignal.timeout(seconds * 1000);
      const givenUp = AbortSignal.any(signal ? [signal, overdue] : [overdue]);
      const giveUp = () => void this.stop(`it gave no answer in ${seconds} s`);
      givenUp.addEventListener('abort', giveUp);
      try {
        return await this.deliver(order, givenUp);
      } catch (error) {
        await this.stop('it failed');
        if (signal?.aborted) throw cancelled();
        if (error instanceof WorkbenchError) throw error;
        throw new WorkbenchError('RenderFailed', `Drawing failed: ${errorMessage(error)}.`, {
          status: 500,
          hint: 'The next call starts a new process. If this repeats, ask for less: see crop_bounds and window_size.',
        });
      } finally {
        givenUp.removeEventListener('abort', giveUp);
        this.idleTimer = setTimeout(() => void this.stop('it was idle'), IDLE_MS).unref();
      }
    });
  }

  dispose(): Promise<void> {
    this.isDisposed = true;
    return this.stop('the service stopped');
  }

  private async deliver(order: Order, givenUp: AbortSignal): Promise<Delivery> {
    const { pipe, sessionId } =
      this.running && !this.running.pipe.hasEnded ? this.running : await this.start(givenUp);
    const expression = `drawOrder(${JSON.stringify(order)})`;
    const { result, exceptionDetails: failure } = await pipe.send<Evaluation>(
      'Runtime.evaluate',
      { expression, awaitPromise: true, returnByValue: true },
      sessionId,
    );
    if (failure) throw new Error(failure.exception?.description?.split('\n')[0] ?? failure.text);
    return result.value;
  }

  /** On a server, Electron may be installed and lack the libraries that it needs. */
  private async start(givenUp: AbortSignal) {
    const failures: string[] = [];
    for (const browser of findBrowsers(this.files.desktopScript)) {
      await this.stop('it is replaced');
      try {
        return await this.launch(browser, givenUp);
      } catch (error) {
        if (givenUp.aborted || this.isDisposed) throw error;
        failures.push(errorMessage(error));
      }
    }
    const cause = failures.join('; ') || 'neither is installed';
    throw new WorkbenchError('NoRenderer', `Pictures need Electron or Chromium, but ${cause}.`, {
      status: 503,
      hint: 'Install Chromium on the PATH (on Debian: apt install chromium). No display is needed.',
    });
  }

  private async launch({ program, args }: Browser, givenUp: AbortSignal) {
    await mkdir(this.files.scratchFolder, { recursive: true });
    const profile = await mkdtemp(path.join(this.files.scratchFolder, 'offscreen-'));
    givenUp.throwIfAborted();
    const pipe = new DevToolsPipe({ program, args: [...args, `--user-data-dir=${profile}`] });
    this.running = { pipe, profile };
    const sessionId = await loadPage(pipe, this.files.offscreenPage);
    return (this.running = { pipe, profile, sessionId });
  }

  private async stop(reason: string): Promise<void> {
    const { running } = this;
    if (!running) return;
    this.running = undefined;
    await running.pipe.end(reason);
    // What is left goes with the scratch folder.
    await rm(running.profile, { recursive: true, force: true }).catch(() => {});
  }
}
