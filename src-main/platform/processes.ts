import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { constants } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode } from './errors';
import { isInside, realPath } from './paths';

const HAS_PROC = process.platform === 'linux';
const GROUP_POLL_MS = 20;

/** A pid with the moment its process started, since pids are reused. */
export interface ProcessIdentity {
  pid: number;
  started: string | null;
}

function readStat(pid: number | string) {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return { isZombie: fields[0] === 'Z', group: Number(fields[2]), started: fields[19] };
  } catch {
    return undefined;
  }
}

export function identify(pid: number): ProcessIdentity {
  return { pid, started: readStat(pid)?.started ?? null };
}

function sendSignal(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

export function isAlive({ pid, started }: ProcessIdentity): boolean {
  if (!HAS_PROC) return sendSignal(pid, 0);
  const stat = readStat(pid);
  return stat !== undefined && !stat.isZombie && (started === null || stat.started === started);
}

function groupIsAlive(leader: ProcessIdentity): boolean {
  if (process.platform === 'win32') return isAlive(leader);
  if (!sendSignal(-leader.pid, 0)) return false;
  if (!HAS_PROC) return true;
  const holder = readStat(leader.pid);
  if (holder && leader.started !== null && holder.started !== leader.started) return false;
  // A zombie still answers a signal.
  return livingMembers(leader.pid).length > 0;
}

function livingMembers(group: number): string[] {
  return readdirSync('/proc').filter((name) => {
    const stat = /^\d+$/.test(name) ? readStat(name) : undefined;
    return stat?.group === group && !stat.isZombie;
  });
}

function hasFileOpenIn(pid: string, folder: string): boolean {
  const attempt = <Value>(read: () => Value) => {
    try {
      return read();
    } catch {
      return undefined;
    }
  };
  return (attempt(() => readdirSync(`/proc/${pid}/fd`)) ?? []).some((descriptor) => {
    const file = attempt(() => readlinkSync(`/proc/${pid}/fd/${descriptor}`));
    return file !== undefined && path.isAbsolute(file) && isInside(folder, file);
  });
}

/**
 * A group outlives its leader, so its number alone may by now be that of some daemon's. Ours has a
 * member that writes to our folder.
 */
export function isStrangersGroup(leader: ProcessIdentity, folder: string): boolean {
  if (!HAS_PROC || isAlive(leader)) return false;
  return !livingMembers(leader.pid).some((pid) => hasFileOpenIn(pid, realPath(folder)));
}

function signalGroup(pid: number, signal: NodeJS.Signals): void {
  if (process.platform === 'win32') execFile('taskkill', ['/pid', `${pid}`, '/t', '/f'], () => {});
  else sendSignal(-pid, signal);
}

/** Asks a process group to end, forces it after the grace period, and waits until it is gone. */
export async function endGroup(leader: ProcessIdentity, graceSeconds: number): Promise<void> {
  for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
    if (!groupIsAlive(leader)) return;
    signalGroup(leader.pid, signal);
    const deadline = Date.now() + (signal === 'SIGTERM' ? graceSeconds : 5) * 1000;
    while (Date.now() < deadline && groupIsAlive(leader)) await sleep(GROUP_POLL_MS);
  }
}

export function findOnPath(program: string, environment = process.env): string | undefined {
  const file = process.platform === 'win32' ? `${program}.exe` : program;
  return (environment.PATH ?? '')
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => path.join(folder, file))
    .find((candidate) => existsSync(candidate));
}

/** The exit code, or minus the signal that ended the process. */
export function exitStatus(code: number | null, signal: NodeJS.Signals | null): number | null {
  return signal ? -constants.signals[signal] : code;
}

/** How a process ended, from an exit code or minus a signal number. */
export function describeExit(status: number): string {
  const names: Record<number, string> = {
    6: 'aborted (SIGABRT)',
    9: 'was killed (SIGKILL), as happens when memory runs out',
    11: 'crashed with a segmentation fault',
    15: 'was terminated (SIGTERM)',
  };
  if (status >= 0) return `exited with status ${status}`;
  return names[-status] ?? `was ended by signal ${-status}`;
}
