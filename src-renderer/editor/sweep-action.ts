import { ACTIONS, perform } from '../shell/actions';
import type { TextDocument } from '../stores/documents';
import { mirrorOf } from './models';
import { monaco } from './monaco';

export function cursorOffset(document: TextDocument): number {
  const { model, viewState } = mirrorOf(document);
  const position = viewState?.cursorState.at(0)?.position;
  if (!position) return 0;
  // By line, since the editor evens out mixed line ends and the document's text may not.
  const above = document.text.split('\n').slice(0, position.lineNumber - 1);
  const lineStart = above.reduce((length, line) => length + line.length + 1, 0);
  return lineStart + model.validatePosition(position).column - 1;
}

export function offerSweep(editor: monaco.editor.IStandaloneCodeEditor): monaco.IDisposable {
  return editor.addAction({
    id: 'sweep-value',
    label: ACTIONS.sweepValue.title,
    keybindings: [monaco.KeyMod.CtrlCmd | monaco.KeyMod.Shift | monaco.KeyCode.KeyS],
    contextMenuGroupId: 'navigation',
    run: () => perform(ACTIONS.sweepValue),
  });
}
