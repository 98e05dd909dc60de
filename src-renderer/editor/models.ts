// Monaco's models mirror the documents store. They outlive an editor, and so does their undo.
import { editDocument, useDocuments, type TextDocument } from '../stores/documents';
import { changeBetween, type Span } from './json-places';
import { monaco } from './monaco';

interface Mirror {
  model: monaco.editor.ITextModel;
  /** The store's text that the model stands for. Monaco evens out mixed line ends. */
  text: string;
  viewState: monaco.editor.ICodeEditorViewState | null;
}

const mirrors = new Map<string, Mirror>();
let isMirroring = false;
let lastModelId = 0;

export function rangeOf(model: monaco.editor.ITextModel, { start, end }: Span): monaco.Range {
  return monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
}

export function mirrorOf({ path, text }: TextDocument): Mirror {
  const known = mirrors.get(path);
  if (known) return known;
  // Schemas match by pattern, in which the characters of a real path could mean something.
  const uri = monaco.Uri.parse(`inmemory://case/document-${++lastModelId}.json`);
  const model = monaco.editor.createModel(text, path.endsWith('.json') ? 'json' : 'plaintext', uri);
  const mirror = { model, text, viewState: null };
  model.onDidChangeContent(() => {
    if (isMirroring) return;
    mirror.text = model.getValue();
    editDocument(path, mirror.text);
  });
  mirrors.set(path, mirror);
  return mirror;
}

/** As an edit, so that Undo brings back what was there, and the cursor stays. */
function replaceText(mirror: Mirror, text: string) {
  const { model } = mirror;
  const { CRLF, LF } = monaco.editor.EndOfLineSequence;
  isMirroring = true;
  model.pushStackElement();
  model.pushEOL(text.includes('\r\n') ? CRLF : LF);
  const change = changeBetween(model.getValue(), text);
  model.pushEditOperations([], [{ range: rangeOf(model, change), text: change.text }], () => null);
  model.pushStackElement();
  isMirroring = false;
  mirror.text = text;
}

useDocuments.subscribe(({ documents }) => {
  for (const [path, mirror] of mirrors) {
    const document = documents.find((each) => each.path === path);
    if (!document) {
      mirror.model.dispose();
      mirrors.delete(path);
    } else if (document.text !== mirror.text) {
      replaceText(mirror, document.text);
    }
  }
});
