import { appendFile, rm } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { SerialQueue } from '../platform/serial-queue';
import { readStoredJson, writeStoredJson } from '../platform/stored-json';
import { RESULT_INDEX_FILE, type ResultRecord } from '../results/index-schema';
import { isLive, sessionStatusSchema, type SessionStatus } from './schema';
import { atRest } from './status';

const metaSchema = sessionStatusSchema.extend({ version: z.literal(1) });

export type HistoryLine = { type: string } & Record<string, unknown>;

/** What stays on disk of a session: meta.json, history.jsonl and the solver's log. */
export class SessionRecords {
  readonly logFile: string;
  /** Copies of the inputs, and restart files. Of no use once the session has ended. */
  readonly rewindFolder: string;
  /** The model's latest states as result files, likewise. */
  readonly stateFolder: string;
  private unwritten = '';
  private readonly writes = new SerialQueue();

  constructor(readonly folder: string) {
    this.logFile = path.join(folder, 'session.log');
    this.rewindFolder = path.join(folder, 'rewind');
    this.stateFolder = path.join(folder, 'state');
  }

  /** A session of an earlier service. If it was live then, its process went with that service. */
  async load(): Promise<SessionStatus | undefined> {
    const meta = await readStoredJson(path.join(this.folder, 'meta.json'), metaSchema);
    if (!meta) return undefined;
    const { version: _version, ...status } = meta;
    if (!isLive(status.state)) return status;
    const death_reason = 'The workbench that held this session has ended.';
    return { ...status, state: 'lost', ...atRest(status), death_reason };
  }

  // A full disk must not stop a live model, whose state is in memory.
  save(status: SessionStatus): Promise<void> {
    const file = path.join(this.folder, 'meta.json');
    const lines = this.unwritten;
    this.unwritten = '';
    const write = async () => {
      await writeStoredJson(file, { version: 1, ...status }, { fsync: false });
      if (lines) await appendFile(path.join(this.folder, 'history.jsonl'), lines);
    };
    return this.writes.run(file, write).catch(() => {});
  }

  /** Gives the case's own output its physical times, as a job does. */
  saveIndex(runFolder: string, records: ResultRecord[]): Promise<void> {
    const relative = (file: string) => path.relative(runFolder, file).replaceAll(path.sep, '/');
    const index = {
      version: 1,
      records: records.map((one) => ({ ...one, file: relative(one.file) })),
    };
    const file = path.join(runFolder, RESULT_INDEX_FILE);
    return this.writes
      .run(file, () => writeStoredJson(file, index, { fsync: false }))
      .catch(() => {});
  }

  /** Written with the next `save`, so that a fast solver does not wait for the disk. */
  append(entry: HistoryLine): void {
    this.unwritten += `${JSON.stringify(entry)}\n`;
  }

  async close(): Promise<void> {
    for (const folder of [this.rewindFolder, this.stateFolder])
      await rm(folder, { recursive: true, force: true }).catch(() => {});
  }
}
