import { stat } from 'node:fs/promises';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { OpenRequest } from '../../src-preload/bridge';

/** Linux desktops name files by URL. */
export function pathsInArguments(words: string[]): string[] {
  return words
    .filter((word) => word && !word.startsWith('-'))
    .map((word) => (word.startsWith('file:///') ? fileURLToPath(word) : path.resolve(word)));
}

/** Holds what the system last asked to have opened, until the page takes it. */
export class OpenRequests {
  private paths: string[] = [];
  private wake?: () => void;

  add(paths: string[]): void {
    if (paths.length === 0) return;
    this.paths = paths;
    this.wake?.();
  }

  async next(): Promise<OpenRequest> {
    if (this.paths.length === 0) await new Promise<void>((resolve) => (this.wake = resolve));
    const [first, ...others] = this.paths.splice(0);
    // The page reports a path that is not there.
    const found = await stat(first).catch(() => undefined);
    return { path: first, isFolder: found?.isDirectory() ?? false, others: others.length };
  }

  /** A page that has been reloaded would never get its answer. */
  forgetListener(): void {
    this.wake = undefined;
  }
}
