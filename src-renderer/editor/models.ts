// Monaco's models mirror the documents store. They outlive an editor, and so does their undo.
import { editDocument, useDocuments, type TextDocument } from '../stores/documents';
import { monaco } from './monaco';

interface Mirror {
  model: monaco.editor.ITextModel;
  /** The store's text that the model stands for. Monaco evens out mixed line ends. */
  text: string;
  viewState: monaco.editor.ICodeEditorViewState | null;
}

const mirrors = new Map<string, Mirror>();
let isMirroring = false;

export function mirrorOf({ path, text }: TextDocument): Mirror {
  const known = mirrors.get(path);
  if (known) return known;
  const model = monaco.editor.createModel(text, path.endsWith('.json') ? 'json' : 'plaintext');
  const mirror = { model, text, viewState: null };
  model.onDidChangeContent(() => {
    if (isMirroring) return;
    mirror.text = model.getValue();
    editDocument(path, mirror.text);
  });
  mirrors.set(path, mirror);
  return mirror;
}

/** As an edit, so that Undo brings back what was there. */
function replaceText(mirror: Mirror, text: string) {
  const { model } = mirror;
  const { CRLF, LF } = monaco.editor.EndOfLineSequence;
  isMirroring = true;
  model.pushStackElement();
  model.pushEOL(text.includes('\r\n') ? CRLF : LF);
  model.pushEditOperations([], [{ range: model.getFullModelRange(), text }], () => null);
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
