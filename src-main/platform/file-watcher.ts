import { SYSTEM_ACTOR } from './command';
import type { EventLog } from './events';
import { fileRevision } from './revision';

const POLL_MS = 700;

/** Announces changes that other programs make. It polls, since cases may lie on network disks. */
export class FileWatcher {
  private revisions = new Map<string, string>();
  private readonly timer = setInterval(() => void this.poll(), POLL_MS).unref();

  constructor(private readonly events: EventLog) {
    events.subscribe(({ type, data }) => {
      if (type === 'file.changed' && this.revisions.has(data.path)) {
        this.revisions.set(data.path, data.revision);
      }
    });
  }

  /** Replaces what is watched. Each file comes with the revision that was read. */
  watch(revisions: Map<string, string>): void {
    const known = this.revisions;
    this.revisions = new Map([...revisions].map(([file, read]) => [file, known.get(file) ?? read]));
  }

  dispose(): void {
    clearInterval(this.timer);
  }

  private async poll(): Promise<void> {
    for (const [path, known] of this.revisions) {
      const revision = await fileRevision(path).catch(() => known);
      if (revision !== known && this.revisions.get(path) === known) {
        this.events.emit('file.changed', { path, revision }, SYSTEM_ACTOR);
      }
    }
  }
}
