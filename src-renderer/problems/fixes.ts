import { call } from '../client/call';
import type { CommandName, Fix, Input } from '../client/types';
import { refreshDescription } from '../stores/case';
import { editDocument, openDocument, saveAllDocuments, useDocuments } from '../stores/documents';
import { showDialog } from '../stores/layout';
import { unsavedTexts } from '../stores/validation';

type Edits = NonNullable<Fix['edits']>;

async function editInEditor(edits: Edits) {
  for (const file of new Set(edits.map((edit) => edit.file))) await openDocument(file);
  const { documents } = useDocuments.getState();
  const drafts = Object.fromEntries(documents.map(({ path, text }) => [path, text]));
  const { texts } = await call('project_preview_edits', { edits, drafts });
  // Typing that came meanwhile would be lost.
  if (useDocuments.getState().documents !== documents) return;
  for (const [path, text] of Object.entries(texts)) editDocument(path, text);
}

/** Edits join the typing if they come from the editor or a file has some; else they are saved. */
export async function applyFix({ edits, call: request }: Fix, { fromEditor = false } = {}) {
  if (edits) {
    const isTyped = edits.some(({ file }) => file in unsavedTexts());
    await (fromEditor || isTyped ? editInEditor(edits) : call('project_apply_edits', { edits }));
    return;
  }
  if (!request) return;
  await saveAllDocuments();
  if (request.tool === 'upgrade_case') return showDialog('upgrade');
  await call(request.tool as CommandName, request.arguments as Input<CommandName>);
  refreshDescription();
}
