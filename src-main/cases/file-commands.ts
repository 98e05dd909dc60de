import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { z } from 'zod';
import { describePage, pageArguments, pageSchema, pathArgument } from '../platform/arguments';
import { defineCommand } from '../platform/command';
import { MAX_TEXT_BYTES } from '../platform/text-file';
import { DEFAULT_PARAMETERS_FILE } from './case-folder';
import type { CaseServices } from './cases';

const CHARACTERS_FOR_AGENTS = 50_000;

async function describeEntry(folder: string, name: string) {
  const file = path.join(folder, name);
  const isFolder = (await stat(file).catch(() => undefined))?.isDirectory() ?? false;
  return {
    name,
    path: file,
    kind: isFolder ? ('folder' as const) : ('file' as const),
    is_case: isFolder && existsSync(path.join(file, DEFAULT_PARAMETERS_FILE)),
  };
}

export function fileCommands({ files, paths }: CaseServices) {
  const read = defineCommand({
    name: 'file_read',
    description: 'Read a text file of a case, such as its parameters, with its revision.',
    toolset: 'cases',
    core: true,
    effect: 'read',
    input: z.object({
      path: pathArgument,
      offset: z.int().min(0).default(0),
      limit: z.int().min(1).optional().describe(`Characters; ${CHARACTERS_FOR_AGENTS} for agents`),
    }),
    output: pageSchema.extend({ path: z.string(), text: z.string(), revision: z.string() }),
    paths: ['path'],
    async handler({ path: file, offset, limit }, { actor }) {
      const { text, revision } = await files.readText(actor, file);
      const length = limit ?? (actor.kind === 'engineer' ? text.length : CHARACTERS_FOR_AGENTS);
      const page = describePage(text.length, offset, length);
      if (!page.truncated) files.markReadWhole(actor, file, revision);
      return { path: file, text: text.slice(offset, offset + length), revision, ...page };
    },
  });

  const write = defineCommand({
    name: 'file_write',
    description:
      'Replace a text file that you have read, or create one. Refused if it has changed.',
    toolset: 'cases',
    core: true,
    effect: 'destructive',
    approval: 'diff',
    input: z.object({
      path: pathArgument,
      text: z.string().max(MAX_TEXT_BYTES),
      revision: z.string().optional().describe('By default the one that you last saw'),
      overwrite: z.boolean().default(false).describe('Replace a file that you have not read'),
    }),
    output: z.object({ path: z.string(), revision: z.string() }),
    paths: ['path'],
    async handler({ path: file, text, revision, overwrite }, { actor }) {
      const basedOn = revision ?? (overwrite ? undefined : files.textRevision(actor, file));
      const written = await files.writeText(actor, file, text, { revision: basedOn });
      files.markReadWhole(actor, file, written);
      return { path: file, revision: written };
    },
  });

  const list = defineCommand({
    name: 'list_directory',
    description: "A folder's entries on the service's machine, hidden ones left out.",
    toolset: 'cases',
    effect: 'read',
    input: z.object({ path: pathArgument.optional(), ...pageArguments(1000) }),
    output: pageSchema.extend({
      path: z.string(),
      parent: z.string().nullable(),
      entries: z.array(
        z.object({
          name: z.string(),
          path: z.string(),
          kind: z.enum(['folder', 'file']),
          is_case: z.boolean(),
        }),
      ),
    }),
    paths: ['path'],
    async handler({ path: folder = paths.roots[0] ?? homedir(), offset, limit }) {
      const names = (await readdir(folder)).filter((name) => !name.startsWith('.'));
      const page = names.sort(new Intl.Collator().compare).slice(offset, offset + limit);
      const parent = path.dirname(folder);
      return {
        path: folder,
        parent: parent !== folder && paths.allows(parent) ? parent : null,
        entries: await Promise.all(page.map((name) => describeEntry(folder, name))),
        ...describePage(names.length, offset, limit),
      };
    },
  });

  return [read, write, list] as const;
}
