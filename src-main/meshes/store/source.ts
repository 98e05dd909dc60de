import { copyFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { WorkbenchError } from '../../platform/errors';
import { withScratchFolder } from '../../platform/home';
import { isCadFile } from '../cad/import';
import { meshName } from './names';
import type { meshSourceArguments } from './schema';

type SourceArguments = z.infer<z.ZodObject<typeof meshSourceArguments>>;

export interface Source {
  name: string;
  file: string;
}

function decode(content: string, encoding: string): Buffer {
  if (encoding === 'text') return Buffer.from(content);
  const compact = content.replace(/\s+/g, '');
  // Node's decoder skips what it cannot read, which would store a damaged file.
  if (z.base64().safeParse(compact).success) return Buffer.from(compact, 'base64');
  throw new WorkbenchError('InvalidEncoding', 'content is not valid base64.', {
    hint: 'Encode the whole file as padded base64, or send a text file with encoding "text".',
  });
}

function refuseOtherEncoding(name: string, { encoding, content }: SourceArguments): void {
  const hint = 'Use "text" for a text file, and "base64" for a binary one.';
  if (encoding !== 'text' && encoding !== 'base64') {
    throw new WorkbenchError('InvalidEncoding', `There is no encoding "${encoding}".`, { hint });
  }
  if (content !== undefined && encoding === 'text' && /\.(?:npz|med)$/i.test(name)) {
    throw new WorkbenchError('InvalidEncoding', `${name} is binary, so it is no text.`, { hint });
  }
}

/** Checks the arguments at once, and gives a way to have them as a file for a while. */
export function sourceOf(given: SourceArguments, home: string) {
  const name = meshName(given.name);
  refuseOtherEncoding(name, given);
  const { content, path: local } = given;
  if ((content === undefined) === (local === undefined)) {
    throw new WorkbenchError('ValidationError', 'Give either content or path.', {
      hint: "path is a file on the service's machine; content is the file itself.",
    });
  }
  const bytes = content === undefined ? '' : decode(content, given.encoding);
  const use = <Result>(work: (source: Source) => Promise<Result>): Promise<Result> => {
    // Gmsh goes by the extension of the file itself.
    const isMisnamed = isCadFile(name) && path.extname(name) !== path.extname(local ?? '');
    if (local && !isMisnamed) return work({ name, file: local });
    return withScratchFolder(home, async (folder) => {
      const file = path.join(folder, name);
      await (local ? copyFile(local, file) : writeFile(file, bytes));
      return work({ name, file });
    });
  };
  return { name, use };
}
