// What a checkout of Kratos declares, compiled or not. Its files are only read.
import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { WorkbenchError } from '../../platform/errors';
import type { Component } from './types';

export type DeclaredKind = 'elements' | 'conditions' | 'laws';

const MACROS: Record<DeclaredKind, string> = {
  elements: 'ELEMENT',
  conditions: 'CONDITION',
  laws: 'CONSTITUTIVE_LAW',
};
const STRING_OR_COMMENT = /"(?:\\.|[^"\\\n])*"|\/\/.*|\/\*[\s\S]*?\*\//g;

export function declaredNames(source: string, kind: DeclaredKind): string[] {
  const code = source.replace(STRING_OR_COMMENT, (found) => (found.startsWith('"') ? found : ' '));
  const macro = new RegExp(String.raw`\bKRATOS_REGISTER_${MACROS[kind]}\s*\([\s\\]*"([^"]+)"`, 'g');
  return [...code.matchAll(macro)].map(([, name]) => name);
}

/** An application need not have every folder. */
export async function filesIn(folder: string, pattern: RegExp): Promise<string[]> {
  const names = await readdir(folder).catch(() => []);
  return names.filter((name) => pattern.test(name)).sort();
}

export class SourceTree {
  private constructor(
    private readonly root: string,
    readonly applications: string[],
  ) {}

  /** KRATOS_ROOT may hold only a build, but KRATOS_SOURCE must be a checkout. */
  static async find({ KRATOS_SOURCE, KRATOS_ROOT } = process.env): Promise<SourceTree | undefined> {
    const root = KRATOS_SOURCE || KRATOS_ROOT;
    if (!root) return undefined;
    if ((await filesIn(root, /^(kratos|applications)$/)).length > 0) {
      return new SourceTree(root, await filesIn(path.join(root, 'applications'), /Application$/));
    }
    if (!KRATOS_SOURCE) return undefined;
    throw new WorkbenchError(
      'NoSourceTree',
      `KRATOS_SOURCE (${root}) is not a checkout of Kratos.`,
      {
        hint: 'Set it to the folder that holds kratos/ and applications/, or unset it.',
      },
    );
  }

  declared(kind: DeclaredKind): Promise<Component[]> {
    return this.collect(async (application) => {
      const folder = path.join(this.folderOf(application), application === 'Core' ? 'sources' : '');
      const files = await filesIn(folder, /(application|regist).*\.(cpp|h)$/);
      const sources = await Promise.all(
        files.map((name) => readFile(path.join(folder, name), 'utf8')),
      );
      return sources.flatMap((source) => declaredNames(source, kind));
    });
  }

  /** The Python modules whose file names match. */
  modules(pattern: RegExp): Promise<Component[]> {
    return this.collect(async (application) => {
      const files = await filesIn(path.join(this.folderOf(application), 'python_scripts'), pattern);
      return files.map((name) => path.basename(name, '.py'));
    });
  }

  private folderOf(application: string): string {
    return path.join(
      this.root,
      ...(application === 'Core' ? ['kratos'] : ['applications', application]),
    );
  }

  private async collect(namesIn: (application: string) => Promise<string[]>): Promise<Component[]> {
    const found: Component[] = [];
    for (const application of ['Core', ...this.applications]) {
      found.push(...(await namesIn(application)).map((name) => ({ name, application })));
    }
    return found;
  }
}
