import { createHash, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import path from 'node:path';

const SOURCES = import.meta.glob<string>('./kratos_workbench/**/*.py', {
  base: '../../workers',
  query: '?raw',
  import: 'default',
  eager: true,
});

export const WORKERS_VERSION = createHash('sha256')
  .update(JSON.stringify(SOURCES))
  .digest('hex')
  .slice(0, 12);

/** Python cannot read an app archive and jobs outlive updates, so workers run from a copy. */
export async function unpackWorkers(home: string): Promise<string> {
  const folder = path.join(home, 'workers', WORKERS_VERSION);
  if (existsSync(folder)) return folder;
  const draft = `${folder}.${randomUUID()}`;
  for (const [name, text] of Object.entries(SOURCES)) {
    const file = path.join(draft, name);
    await mkdir(path.dirname(file), { recursive: true });
    await writeFile(file, text);
  }
  await rename(draft, folder);
  return folder;
}
