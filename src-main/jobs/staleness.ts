import { basename } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { LoadedCase } from '../cases/loaded-case';
import type { Compute } from '../platform/compute-process';
import type { EventLog } from '../platform/events';
import type { FileTasks } from '../platform/file-tasks';
import type { PathPolicy } from '../platform/paths';
import { ABSENT_REVISION, fileRevision } from '../platform/revision';
import { SerialQueue } from '../platform/serial-queue';
import { inputFilesOf, readInputRecord, writeInputRecord, type InputRecord } from './input-record';
import type { Freshness } from './schema';

export function staleWarnings({ changed_inputs = [] }: Freshness): string[] {
  if (changed_inputs.length === 0) return [];
  return [
    `These results are stale: ${changed_inputs.join(', ')} changed after the run began. ` +
      'Run the case again for results that match its files.',
  ];
}

/** Whether the case's files still hold what one job or session began from. */
export class RunInputs {
  /** As last checked. Empty before that, and for a run without a record. */
  freshness: Freshness = {};
  record?: InputRecord;
  private readonly checks = new SerialQueue();

  constructor(
    private readonly folder: string,
    private readonly staleness: Pick<Staleness, 'hashOf'>,
    private readonly onChange: () => void,
  ) {}

  check(): Promise<Freshness> {
    return this.checks.run('check', async () => {
      this.record ??= await readInputRecord(this.folder).catch(() => undefined);
      if (!this.record) return this.freshness;
      const changed = [];
      for (const { name, path, sha256 } of this.record.files) {
        if ((await this.staleness.hashOf(path)) !== sha256) changed.push(name);
      }
      const isNews = changed.join() !== (this.freshness.changed_inputs ?? []).join();
      this.freshness = { stale: changed.length > 0, changed_inputs: changed };
      if (isNews) this.onChange();
      return this.freshness;
    });
  }
}

/** Compares by content, so that an undo makes results fresh again. */
export class Staleness {
  private readonly hashes = new LRUCache<string, Promise<string>>({ max: 5000 });
  private readonly runs = new Map<string, RunInputs>();

  constructor(
    private readonly compute: Compute<FileTasks>,
    private readonly paths: PathPolicy,
    events: EventLog,
  ) {
    events.subscribe(({ type, data }) => {
      if (type === 'file.changed') this.checkRunsOf((file) => file === data.path);
      // Only the open case is watched, so changes to this one may have gone unseen.
      if (type === 'case.opened') this.checkRunsOf(() => true);
    });
  }

  async record(folder: string, loaded: LoadedCase, script: string | null): Promise<void> {
    const hashes = new Map<string, string | null>();
    for (const file of inputFilesOf(loaded, script)) hashes.set(file, await this.hashOf(file));
    await writeInputRecord(folder, loaded, hashes);
  }

  follow(folder: string, onChange: () => void): RunInputs {
    const run = new RunInputs(folder, this, onChange);
    this.runs.set(basename(folder), run);
    return run;
  }

  forget(id: string): void {
    this.runs.delete(id);
  }

  /** For the job or session with that id, if this home has it. */
  async warningsOf(id = ''): Promise<string[]> {
    return staleWarnings((await this.runs.get(id)?.check()) ?? {});
  }

  /** Null for a file that is gone or cannot be read. */
  async hashOf(file: string): Promise<string | null> {
    const revision = await fileRevision(file).catch(() => ABSENT_REVISION);
    if (revision === ABSENT_REVISION || !this.paths.allows(file)) return null;
    const key = `${revision} ${file}`;
    const hash =
      this.hashes.get(key) ?? this.compute.run('hashFiles', { files: [file] }).then(([one]) => one);
    this.hashes.set(key, hash);
    return hash.catch(() => {
      this.hashes.delete(key);
      return null;
    });
  }

  private checkRunsOf(isConcerned: (file: string) => boolean): void {
    for (const run of this.runs.values()) {
      if (run.record?.files.some(({ path }) => isConcerned(path))) run.check().catch(() => {});
    }
  }
}
