import { realPath } from '../platform/paths';

export interface Entry {
  /** Whether the solver must run in a copy of the case. */
  isolate: boolean;
  warnings: string[];
  release(): void;
}

/** Who is running in which case folder. A second solver there would erase the first's output. */
export class FolderClaims {
  private readonly holders = new Map<string, string>();

  enter(folder: string, name: string, isolate: boolean): Entry {
    const inCopy = { isolate: true, warnings: [], release() {} };
    if (isolate) return inCopy;
    const key = realPath(folder);
    const holder = this.holders.get(key);
    if (holder) {
      const warning = `The folder is in use by ${holder}, so this runs in a copy: see case_dir.`;
      return { ...inCopy, warnings: [warning] };
    }
    this.holders.set(key, name);
    const release = () => void (this.holders.get(key) === name && this.holders.delete(key));
    return { isolate: false, warnings: [], release };
  }
}
