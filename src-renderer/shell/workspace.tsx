import { useEffect } from 'react';
import { Group, Panel, Separator, usePanelRef } from 'react-resizable-panels';
import { ActivityPanel } from '../panels/activity-panel';
import { PanelDock } from '../panels/panel-dock';
import { PANELS } from '../panels/registry';
import { useCase } from '../stores/case';
import { useLayout } from '../stores/layout';
import { Center } from './center';
import { ErrorBoundary } from './controls/error-boundary';
import { Sidebar } from './tree/sidebar';
import { Welcome } from './welcome';
import './workspace.css';

const KEEPS_SIZE = { groupResizeBehavior: 'preserve-pixel-size' } as const;

function CaseArea() {
  const showsPanel = useLayout((state) => state.showsPanel);
  const leastHeight = useLayout(({ panel }) => PANELS.find(({ id }) => id === panel)?.leastHeight);
  const dock = usePanelRef();
  useEffect(() => {
    // The dock has no size until its group has been laid out.
    const request = requestAnimationFrame(() => {
      const height = dock.current?.getSize().inPixels ?? Infinity;
      if (leastHeight && height < leastHeight) dock.current?.resize(leastHeight);
    });
    return () => cancelAnimationFrame(request);
  }, [dock, leastHeight, showsPanel]);
  return (
    <Group orientation="vertical">
      <Panel id="center" minSize={200}>
        <Center />
      </Panel>
      {showsPanel && (
        <>
          <Separator className="separator" aria-label="Height of the bottom panel" />
          <Panel id="dock" panelRef={dock} defaultSize="23%" minSize={100} {...KEEPS_SIZE}>
            <PanelDock />
          </Panel>
        </>
      )}
    </Group>
  );
}

export function Workspace() {
  const caseDir = useCase((state) => state.description?.case_dir);
  const showsSidebar = useLayout((state) => state.showsSidebar);
  const showsActivity = useLayout((state) => state.showsActivity);
  return (
    <Group orientation="horizontal">
      {caseDir && showsSidebar && (
        <>
          <Panel id="sidebar" defaultSize={288} minSize={200} maxSize="40%" {...KEEPS_SIZE}>
            <ErrorBoundary>
              <Sidebar key={caseDir} />
            </ErrorBoundary>
          </Panel>
          <Separator className="separator" aria-label="Width of the tree" />
        </>
      )}
      <Panel id="main" minSize={400}>
        {caseDir ? <CaseArea key={caseDir} /> : <Welcome />}
      </Panel>
      {showsActivity && (
        <>
          <Separator className="separator" aria-label="Width of the activity feed" />
          <Panel id="activity" defaultSize={248} minSize={200} maxSize="35%" {...KEEPS_SIZE}>
            <ErrorBoundary>
              <ActivityPanel />
            </ErrorBoundary>
          </Panel>
        </>
      )}
    </Group>
  );
}
