import { lazy, Suspense } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { SessionNotice } from '../session/session-notice';
import { useDocuments } from '../stores/documents';
import { useLayout } from '../stores/layout';
import { Viewer } from '../viewer/viewer';
import { CaseNotices } from './case-notices';
import { CenterTabs } from './center-tabs';
import { ErrorBoundary } from './controls/error-boundary';
import { EmptyState } from './controls/feedback';
import { RunNotice } from './run-notice';

// Monaco is larger than all the rest, so it loads with the first file.
const EditorPane = lazy(() => import('../editor/editor-pane'));

export function Center() {
  const activePath = useDocuments((state) => state.activePath);
  const isSplit = useLayout((state) => state.isSplit);
  const editor = activePath && (
    <ErrorBoundary>
      <Suspense fallback={<EmptyState title="Loading the editor…" />}>
        <EditorPane path={activePath} />
      </Suspense>
    </ErrorBoundary>
  );
  const isCovered = Boolean(editor) && !isSplit;
  return (
    <div className="column">
      <CenterTabs />
      <CaseNotices />
      <RunNotice place="banner" />
      <SessionNotice />
      <div className="fill">
        {/* The viewer stays mounted behind the editor, so that it keeps its geometry. */}
        <Group orientation="horizontal" inert={isCovered}>
          <Panel id="viewer" minSize={240}>
            <ErrorBoundary>
              <Viewer />
            </ErrorBoundary>
          </Panel>
          {editor && isSplit && (
            <>
              <Separator className="separator" aria-label="Width of the editor" />
              <Panel id="editor" defaultSize="45%" minSize={200}>
                {editor}
              </Panel>
            </>
          )}
        </Group>
        {isCovered && <div className="cover">{editor}</div>}
      </div>
    </div>
  );
}
