import { createHash } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';

function describeFolder(folder: string): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder)
    .sort()
    .map((name) => {
      const stats = statSync(path.join(folder, name), { throwIfNoEntry: false });
      return stats?.isFile() ? `${name}:${stats.size}:${stats.mtimeMs}` : '';
    });
}

/** Changes when Kratos is rebuilt or an application is added. Cheap enough for every launch. */
export function buildFingerprint(python: string, moduleDir: string): string {
  const binaries = [path.join(moduleDir, '.libs'), path.join(moduleDir, '..', 'libs')];
  const core = statSync(path.join(moduleDir, '__init__.py'), { throwIfNoEntry: false });
  const facts = [python, moduleDir, core?.mtimeMs, ...binaries.flatMap(describeFolder)];
  return createHash('sha256').update(facts.join('\n')).digest('hex').slice(0, 16);
}
