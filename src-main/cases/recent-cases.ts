import { existsSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { nowSeconds } from '../platform/clock';
import { SerialQueue } from '../platform/serial-queue';
import { readStoredJson, writeStoredJson } from '../platform/stored-json';
import { openCaseSchema, type OpenCase } from './schema';

const KEPT_CASES = 12;
const fileSchema = z.object({
  version: z.literal(1),
  cases: z.array(openCaseSchema.extend({ opened_at: z.number() })),
});

export class RecentCases {
  private readonly file: string;
  private readonly writes = new SerialQueue();

  constructor(home: string) {
    this.file = path.join(home, 'recent.json');
  }

  async list() {
    return (await this.read()).map((recent) => ({
      ...recent,
      name: path.basename(recent.case_dir),
      exists: existsSync(recent.case_dir),
    }));
  }

  add({ case_dir, parameters_file }: OpenCase): Promise<void> {
    return this.writes.run(this.file, async () => {
      const others = (await this.read()).filter((recent) => recent.case_dir !== case_dir);
      const cases = [{ case_dir, parameters_file, opened_at: nowSeconds() }, ...others];
      await writeStoredJson(this.file, { version: 1, cases: cases.slice(0, KEPT_CASES) });
    });
  }

  // A damaged list of recent cases is no reason to refuse to open one.
  private async read() {
    return (await readStoredJson(this.file, fileSchema).catch(() => undefined))?.cases ?? [];
  }
}
