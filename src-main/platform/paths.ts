import { readlinkSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { errorCode, WorkbenchError } from './errors';

export function isInside(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative !== '..' && !relative.startsWith(`..${path.sep}`) && !path.isAbsolute(relative);
}

function linkTarget(file: string): string | undefined {
  try {
    return path.resolve(path.dirname(file), readlinkSync(file));
  } catch {
    return undefined;
  }
}

/** Where a path leads, or would lead once created, with every symbolic link followed. */
export function realPath(file: string): string {
  try {
    return realpathSync.native(file);
  } catch (error) {
    const parent = path.dirname(file);
    if (errorCode(error) !== 'ENOENT' || parent === file) throw error;
    const inRealParent = path.join(realPath(parent), path.basename(file));
    const danglingTarget = linkTarget(inRealParent);
    return danglingTarget ? realPath(danglingTarget) : inRealParent;
  }
}

// In the home folder: what callers may always reach, and what would give an agent the engineer's say.
const PRODUCED = ['jobs', 'studies', 'sessions', 'cases', 'meshes', 'pictures', 'pipelines/work'];
const PRIVATE = [
  'credentials.json',
  'permissions.json',
  'service.json',
  'service.log',
  'service.lock',
  'service.tmp',
  'history',
  'workers',
  'python',
  'python-tools',
  'window',
];

/** Makes callers' paths absolute and keeps them inside the roots, when there are any. */
export class PathPolicy {
  readonly roots: readonly string[];
  private readonly allowed: readonly string[];
  private readonly forbidden: readonly string[];

  constructor(roots: readonly string[] = [], home?: string) {
    const inHome = (names: string[]) =>
      home ? names.map((name) => realPath(path.join(home, name))) : [];
    this.roots = roots.map((root) => realpathSync.native(root));
    this.allowed = [...this.roots, ...inHome(PRODUCED)];
    this.forbidden = inHome(PRIVATE);
  }

  allows(file: string): boolean {
    const real = realPath(file);
    if (this.forbidden.some((own) => isInside(own, real))) return false;
    return this.roots.length === 0 || this.allowed.some((root) => isInside(root, real));
  }

  /** A relative path needs a `base`: the service's own working folder means nothing to callers. */
  resolve(given: string, base?: string): string {
    const expanded = given.replace(/^~(?=$|[\\/])/, () => homedir());
    if (given.includes('\0') || (!path.isAbsolute(expanded) && !base)) {
      throw new WorkbenchError('InvalidPath', `"${given}" is not an absolute path.`, {
        hint: 'Give the whole path; ~ stands for the home folder.',
      });
    }
    const file = path.resolve(base ?? '', expanded);
    if (!this.allows(file)) {
      throw new WorkbenchError('PathOutsideRoot', `${file} is outside the allowed folders.`, {
        status: 403,
        hint: `Use a path ${this.roots.length > 0 ? `inside ${this.roots.join(' or ')}` : "outside the workbench's own data"}.`,
      });
    }
    return file;
  }
}
