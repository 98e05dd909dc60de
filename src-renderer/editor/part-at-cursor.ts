import { highlightPart } from '../problems/reveal';
import { useView } from '../stores/view';
import { textValueAt } from './json-places';
import type { monaco } from './monaco';

/** Lights up the part whose name the cursor is in, until the cursor leaves it. */
export function followCursor(editor: monaco.editor.ICodeEditor): monaco.IDisposable {
  let lit: string | null = null;
  return editor.onDidChangeCursorPosition(({ position }) => {
    const model = editor.getModel();
    const name = model && textValueAt(model.getValue(), model.getOffsetAt(position));
    const wasLit = lit !== null && lit === useView.getState().highlightedPart;
    lit = name && highlightPart(name) ? useView.getState().highlightedPart : null;
    if (wasLit && lit === null) useView.setState({ highlightedPart: null });
  });
}
