import { Box, Braces, Columns2, X } from 'lucide-react';
import { useState } from 'react';
import { baseName, isInside } from '../client/paths';
import { useCase } from '../stores/case';
import { closeDocument, isDirty, openDocument, saveDocument } from '../stores/documents';
import { showViewport, useDocuments } from '../stores/documents';
import { useLayout } from '../stores/layout';
import { attempt } from '../stores/toasts';
import { ActionButton } from './action-button';
import { Button, IconButton } from './controls/button';
import { Modal } from './dialogs/modal';
import './center-tabs.css';

const tabId = (path: string | null) => `view-tab-${encodeURIComponent(path ?? '')}`;

function UnsavedDialog({ path, onClose }: { path: string; onClose(): void }) {
  function finish(saving: Promise<void>) {
    onClose();
    attempt(saving.then(() => closeDocument(path)));
  }
  return (
    <Modal title={`Save ${baseName(path)}?`} onClose={onClose}>
      <p className="soft">Your changes are lost if you close it without saving.</p>
      <footer>
        <Button onPress={() => finish(Promise.resolve())}>Discard changes</Button>
        <Button variant="primary" autoFocus onPress={() => finish(saveDocument(path))}>
          Save
        </Button>
      </footer>
    </Modal>
  );
}

/** The case's JSON files always have a tab; any other file has one while it is open. */
export function CenterTabs() {
  const description = useCase((state) => state.description);
  const documents = useDocuments((state) => state.documents);
  const activePath = useDocuments((state) => state.activePath);
  const isSplit = useLayout((state) => state.isSplit);
  const [closingPath, setClosingPath] = useState<string | null>(null);
  const casePaths = description?.json_files ?? [];
  const paths = [...new Set([...casePaths, ...documents.map(({ path }) => path)])];

  function renderTab(path: string) {
    const isUnsaved = documents.some((document) => document.path === path && isDirty(document));
    const isOwn = isInside(description?.case_dir ?? '', path);
    const name = isOwn ? baseName(path) : path.split(/[\\/]/).slice(-2).join('/');
    return (
      <div key={path} className="center-tab" data-active={path === activePath} title={path}>
        <button
          id={tabId(path)}
          role="tab"
          aria-selected={path === activePath}
          onClick={() => attempt(openDocument(path))}
        >
          <Braces size={13} aria-hidden />
          {name}
          {isUnsaved && <span className="unsaved-dot" role="img" aria-label="unsaved" />}
        </button>
        {(isUnsaved || !casePaths.includes(path)) && (
          <IconButton
            icon={X}
            label={`Close ${name}`}
            onPress={() => (isUnsaved ? setClosingPath(path) : closeDocument(path))}
          />
        )}
      </div>
    );
  }

  return (
    <div className="center-tabs">
      {/* A tab list may hold only tabs, and these have close buttons between them. */}
      <div role="tablist" aria-label="Views" aria-owns={[null, ...paths].map(tabId).join(' ')} />
      <div className="center-tab-row">
        <div className="center-tab" data-active={activePath === null}>
          <button
            id={tabId(null)}
            role="tab"
            aria-selected={activePath === null}
            onClick={showViewport}
          >
            <Box size={13} aria-hidden />
            Viewport
          </button>
        </div>
        {paths.map(renderTab)}
      </div>
      <ActionButton id="toggleSplit" icon={Columns2} isSelected={isSplit && activePath !== null} />
      {closingPath && <UnsavedDialog path={closingPath} onClose={() => setClosingPath(null)} />}
    </div>
  );
}
