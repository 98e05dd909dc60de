import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { call, describeError, ServiceError } from '../client/call';
import { baseName } from '../client/paths';

const BYTE_ORDER_MARK = '\uFEFF';

export interface TextDocument {
  path: string;
  /** What the editor holds, without the byte order mark. */
  text: string;
  /** The file as it was when the typing began, and its revision. */
  savedText: string;
  revision: string;
  hasByteOrderMark: boolean;
  /** The file has changed under unsaved typing. */
  isConflicted: boolean;
}

interface DocumentsState {
  documents: TextDocument[];
  /** Null while the viewport is in front. */
  activePath: string | null;
  /** A new object for every request, so that the same line can be revealed twice. */
  reveal: { path: string; line: number } | null;
}

export function isDirty(document: TextDocument): boolean {
  return document.text !== document.savedText;
}

// Unsaved typing is kept in the page's storage, so it outlives a crash.
export const useDocuments = create<DocumentsState>()(
  persist((): DocumentsState => ({ documents: [], activePath: null, reveal: null }), {
    name: 'unsaved-documents',
    version: 1,
    partialize: ({ documents }) => ({ documents: documents.filter(isDirty) }),
  }),
);

/** Asks before the page closes on unsaved typing, and forgets it if the person agrees. */
export function guardUnsavedTyping() {
  // oxlint-disable-next-line prefer-add-event-listener -- there is one guard, and it can be lifted
  window.onbeforeunload = (event) => {
    if (useDocuments.getState().documents.some(isDirty)) event.preventDefault();
  };
  addEventListener('pagehide', () => useDocuments.persist.clearStorage());
}

function find(path: string): TextDocument | undefined {
  return useDocuments.getState().documents.find((document) => document.path === path);
}

function update(path: string, change: Partial<TextDocument>) {
  useDocuments.setState(({ documents }) => ({
    documents: documents.map((old) => (old.path === path ? { ...old, ...change } : old)),
  }));
}

async function read(path: string): Promise<TextDocument> {
  const file = await call('file_read', { path });
  const hasByteOrderMark = file.text.startsWith(BYTE_ORDER_MARK);
  const text = hasByteOrderMark ? file.text.slice(1) : file.text;
  const { revision } = file;
  return { path, text, savedText: text, revision, hasByteOrderMark, isConflicted: false };
}

// Reads and writes take turns. Otherwise the event for our own save could look like a conflict.
let lastOperation: Promise<unknown> = Promise.resolve();

function inTurn(operation: () => Promise<void>): Promise<void> {
  const result = lastOperation.then(operation);
  lastOperation = result.catch(() => undefined);
  return result;
}

export function openDocument(path: string, line?: number): Promise<void> {
  return inTurn(async () => {
    if (!find(path)) {
      const document = await read(path);
      useDocuments.setState(({ documents }) => ({ documents: [...documents, document] }));
    }
    useDocuments.setState({ activePath: path, reveal: line ? { path, line } : null });
  });
}

export function showViewport() {
  useDocuments.setState({ activePath: null });
}

export function editDocument(path: string, text: string) {
  update(path, { text });
}

export function closeDocument(path: string) {
  const { documents, activePath } = useDocuments.getState();
  useDocuments.setState({
    documents: documents.filter((document) => document.path !== path),
    activePath: activePath === path ? null : activePath,
  });
}

export function closeCleanDocuments() {
  const documents = useDocuments.getState().documents.filter(isDirty);
  useDocuments.setState({ documents, activePath: null });
}

/** Takes in a change on disk, unless that would destroy unsaved typing. */
export function refreshDocument(path: string): Promise<void> {
  return inTurn(async () => {
    if (!find(path)) return;
    const onDisk = await read(path);
    const current = find(path);
    if (!current || current.revision === onDisk.revision) return;
    const losesTyping = isDirty(current) && current.text !== onDisk.text;
    update(path, losesTyping ? { isConflicted: true } : onDisk);
  });
}

export function revertDocument(path: string): Promise<void> {
  return inTurn(async () => update(path, await read(path)));
}

export function saveDocument(path: string, { overwrite = false } = {}): Promise<void> {
  return inTurn(async () => {
    const document = find(path);
    if (!document || (!isDirty(document) && !overwrite)) return;
    const { revision } = overwrite ? await read(path) : document;
    const text = (document.hasByteOrderMark ? BYTE_ORDER_MARK : '') + document.text;
    try {
      const written = await call('file_write', { path, text, revision });
      update(path, { savedText: document.text, revision: written.revision, isConflicted: false });
    } catch (error) {
      useDocuments.setState({ activePath: path });
      if (describeError(error).type !== 'StaleRevision') throw error;
      update(path, { isConflicted: true });
      throw new ServiceError({
        type: 'StaleRevision',
        message: `${baseName(path)} was not saved: it has changed on disk.`,
        hint: 'Choose above the editor which version to keep.',
      });
    }
  });
}

export async function saveAllDocuments() {
  for (const { path } of useDocuments.getState().documents) await saveDocument(path);
}
