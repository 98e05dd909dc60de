import { useEffect, useRef, useState } from 'react';
import { baseName } from '../client/paths';
import { Button } from '../shell/controls/button';
import { Notice } from '../shell/controls/feedback';
import { revertDocument, saveDocument, useDocuments } from '../stores/documents';
import { useLayout } from '../stores/layout';
import { attempt } from '../stores/toasts';
import { useCaseProblems } from '../stores/validation';
import { underlineProblems } from './diagnostics';
import { mirrorOf } from './models';
import { monaco } from './monaco';
import { followCursor } from './part-at-cursor';
import { followSchemas } from './schemas';
import { offerSweep } from './sweep-action';
import { useTabExit } from './use-tab-exit';

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  model: null,
  ariaLabel: 'File text. To leave it, press Escape and then Tab.',
  automaticLayout: true,
  // A blinking cursor repaints the window for ever.
  cursorBlinking: 'solid',
  fontFamily: '"JetBrains Mono Variable", monospace',
  fontSize: 13,
  minimap: { enabled: false },
  padding: { top: 8 },
  quickSuggestions: { strings: true, other: true },
  wordBasedSuggestions: 'off',
  scrollBeyondLastLine: false,
  fixedOverflowWidgets: true,
};

function findDocument(path: string) {
  return useDocuments.getState().documents.find((document) => document.path === path);
}

function useProblemMarkers(path: string) {
  const problems = useCaseProblems();
  useEffect(() => {
    const document = findDocument(path);
    const own = problems.filter(({ file }) => file === path);
    if (document) underlineProblems(mirrorOf(document).model, own);
  }, [path, problems]);
}

function ConflictNotice({ path }: { path: string }) {
  return (
    <Notice
      tone="warning"
      title={`${baseName(path)} changed on disk while you were editing.`}
      hint="Your typing is kept here, unsaved."
    >
      <Button onPress={() => attempt(revertDocument(path))}>Load from disk</Button>
      <Button onPress={() => attempt(saveDocument(path, { overwrite: true }))}>Overwrite</Button>
    </Notice>
  );
}

export default function EditorPane({ path }: { path: string }) {
  const container = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<monaco.editor.IStandaloneCodeEditor | null>(null);
  const theme = useLayout((state) => state.theme);
  const reveal = useDocuments((state) => state.reveal);
  const isConflicted = useDocuments(() => findDocument(path)?.isConflicted);

  useEffect(() => {
    if (!container.current) return undefined;
    const created = monaco.editor.create(container.current, OPTIONS);
    setEditor(created);
    return () => created.dispose();
  }, []);

  useEffect(() => monaco.editor.setTheme(`workbench-${theme}`), [theme]);

  useEffect(() => {
    const document = findDocument(path);
    if (!editor || !document) return undefined;
    const mirror = mirrorOf(document);
    editor.setModel(mirror.model);
    editor.restoreViewState(mirror.viewState);
    editor.focus();
    const remember = () => (mirror.viewState = editor.saveViewState());
    const listeners = [
      editor.onDidScrollChange(remember),
      editor.onDidChangeCursorPosition(remember),
      followCursor(editor),
      offerSweep(editor),
    ];
    return () => listeners.forEach((listener) => listener.dispose());
  }, [editor, path]);

  useEffect(() => {
    if (!editor || reveal?.path !== path) return;
    editor.setPosition({ lineNumber: reveal.line, column: 1 });
    editor.revealLineNearTop(reveal.line, monaco.editor.ScrollType.Immediate);
    editor.focus();
  }, [editor, path, reveal]);

  useEffect(followSchemas, []);
  useProblemMarkers(path);
  const exitOnTab = useTabExit();

  return (
    <section className="column" aria-label="Editor" onKeyDownCapture={exitOnTab}>
      {isConflicted && <ConflictNotice path={path} />}
      {/* The class gives the context menu, which lies beside the editor, the theme's colours. */}
      <div ref={container} className="fill monaco-component" style={{ overflow: 'hidden' }} />
    </section>
  );
}
