import { readdir } from 'node:fs/promises';
import path from 'node:path';

const MODULE_FILE = /^(?!__)(\w+)(\.pyc?|(\..+)?\.(so|pyd))?$/;

/** Tells from the files alone what a run could import, so that no code runs. */
export class PythonModules {
  private readonly folders: string[];
  private readonly listings = new Map<string, Promise<string[]>>();

  constructor(caseDir: string, kratosDir: string) {
    const extra = (process.env.PYTHONPATH ?? '').split(path.delimiter).filter(Boolean);
    this.folders = [caseDir, path.dirname(kratosDir), ...extra];
  }

  /** The modules of a dotted package; "" gives those at the top. */
  in(packageName: string): Promise<string[]> {
    const listing = this.listings.get(packageName) ?? this.list(packageName);
    this.listings.set(packageName, listing);
    return listing;
  }

  async has(module: string): Promise<boolean> {
    const names = module.split('.');
    return (await this.in(names.slice(0, -1).join('.'))).includes(names[names.length - 1]);
  }

  private async list(packageName: string): Promise<string[]> {
    if (!/^[\w.]*$/.test(packageName)) return [];
    const folders = this.folders.map((folder) => path.join(folder, ...packageName.split('.')));
    const files = await Promise.all(folders.map((folder) => readdir(folder).catch(() => [])));
    return files.flat().flatMap((file) => MODULE_FILE.exec(file)?.[1] ?? []);
  }
}
