import { writeFile } from 'node:fs/promises';
import type { Actor } from '../../platform/command';
import { WorkbenchError } from '../../platform/errors';
import { toPointer, valueAt, type JsonPath } from '../../platform/json';
import { alternativesHint } from '../../platform/suggest';
import { readTextFile } from '../../platform/text-file';
import type { CaseServices } from '../cases';
import { JsonDocument } from '../json-document';
import { withoutTrailingCommas } from '../json-text';
import type { Drafts } from '../loaded-case';
import type { JsonEdit } from '../schema';

/** The value at a path, or an error that names what is there instead. */
export function requireValue(document: JsonDocument, path: JsonPath): unknown {
  const missing = path.findIndex(
    (_, i) => valueAt(document.value, path.slice(0, i + 1)) === undefined,
  );
  if (missing < 0) return valueAt(document.value, path);
  const parent = valueAt(document.value, path.slice(0, missing));
  const keys = typeof parent === 'object' && parent !== null ? Object.keys(parent) : [];
  const message = `${document.file} has nothing at ${toPointer(path.slice(0, missing + 1))}.`;
  throw new WorkbenchError('NotFound', message, {
    status: 404,
    hint: alternativesHint(String(path[missing]), keys, 'keys there'),
  });
}

export function applyEdit(document: JsonDocument, edit: Omit<JsonEdit, 'file'>): JsonDocument {
  const { op, pointer, value, to } = edit;
  const path = document.pathOf(pointer);
  if (op === 'set' && value !== undefined) return document.with(path, value);
  if (op === 'set' || (op === 'move' && !to) || path.length === 0) {
    throw new WorkbenchError('ValidationError', `The ${op} of "${pointer}" is incomplete.`, {
      hint: 'set takes a value, and move takes `to`. Only set can name the whole file.',
    });
  }
  requireValue(document, path);
  return op === 'move' && to ? document.moved(path, document.pathOf(to)) : document.without(path);
}

/** The texts that the edits give, by file. */
export async function editedTexts(edits: JsonEdit[], drafts: Drafts = {}): Promise<Drafts> {
  const texts: Drafts = {};
  for (const { file, ...edit } of edits) {
    const text = texts[file] ?? drafts[file] ?? (await readTextFile(file));
    texts[file] =
      edit.op === 'remove_trailing_commas'
        ? withoutTrailingCommas(text)
        : applyEdit(new JsonDocument(file, text), edit).text;
  }
  return texts;
}

export async function writeEdits(edits: JsonEdit[], { files }: CaseServices, actor: Actor) {
  const targets = [...new Set(edits.map(({ file }) => file))];
  await files.writeAll(actor, targets, async (drafts) => {
    const texts = await editedTexts(edits);
    await Promise.all(targets.map((file, index) => writeFile(drafts[index], texts[file])));
  });
  return targets;
}
