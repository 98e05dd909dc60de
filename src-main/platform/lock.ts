import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, mkdir, readdir, readFile, rm, truncate, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { errorCode } from './errors';
import { identify, isAlive, type ProcessIdentity } from './processes';

export type Release = () => Promise<void>;

async function holderOf(claim: string): Promise<ProcessIdentity | undefined> {
  try {
    const holder = JSON.parse(await readFile(claim, 'utf8')) as ProcessIdentity;
    return isAlive(holder) ? holder : undefined;
  } catch {
    return undefined;
  }
}

async function claimNumbers(folder: string): Promise<number[]> {
  return (await readdir(folder)).filter((name) => /^\d+$/.test(name)).map(Number);
}

export async function lockHolder(folder: string): Promise<ProcessIdentity | undefined> {
  if (!existsSync(folder)) return undefined;
  return holderOf(path.join(folder, `${Math.max(0, ...(await claimNumbers(folder)))}`));
}

/**
 * Takes a lock that frees itself when its process dies; undefined if another process holds it.
 * Claims are numbered and the highest holds, so two takers of a dead lock cannot both win, as
 * they could by deleting one shared file.
 */
export async function tryLock(folder: string): Promise<Release | undefined> {
  await mkdir(folder, { recursive: true });
  const latest = Math.max(0, ...(await claimNumbers(folder)));
  if (await holderOf(path.join(folder, `${latest}`))) return undefined;

  const claim = path.join(folder, `${latest + 1}`);
  const draft = path.join(folder, randomUUID());
  await writeFile(draft, JSON.stringify({ version: 1, ...identify(process.pid) }));
  try {
    await link(draft, claim);
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return undefined;
    throw error;
  } finally {
    await rm(draft);
  }

  const numbers = await claimNumbers(folder);
  if (Math.max(...numbers) > latest + 1) return undefined;
  const older = numbers.filter((number) => number <= latest);
  await Promise.all(older.map((number) => rm(path.join(folder, `${number}`), { force: true })));
  return () => truncate(claim);
}
