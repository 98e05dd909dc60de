import { KeyRound } from 'lucide-react';
import { useEffect } from 'react';
import { Proposals } from '../sharing/proposals';
import { useCase } from '../stores/case';
import { useWorkbench } from '../stores/workbench';
import { ErrorBoundary } from './controls/error-boundary';
import { EmptyState, Notice } from './controls/feedback';
import { Dialogs } from './dialogs/dialogs';
import { DropTarget } from './drop-target';
import { KratosNotice } from './kratos-notice';
import { StatusBar } from './status-bar';
import { TitleBar } from './title-bar';
import { Toasts } from './toasts';
import { Workspace } from './workspace';

function Refused() {
  return (
    <EmptyState
      icon={KeyRound}
      title="This page needs the workbench's token"
      hint="The token is missing or was refused. Open the whole address that the workbench printed when it started, including the part after #token=."
    />
  );
}

export function App() {
  const connection = useWorkbench((state) => state.connection);
  const isLoaded = useWorkbench((state) => state.isLoaded);
  const caseName = useCase((state) => state.description?.name);

  useEffect(() => {
    document.title = caseName ? `${caseName} – Kratos Workbench` : 'Kratos Workbench';
  }, [caseName]);

  if (connection === 'refused') return <Refused />;
  return (
    <div className="column">
      <TitleBar />
      {connection === 'reconnecting' && (
        <Notice
          tone="warning"
          title="Reconnecting to the service…"
          hint="What you see may be out of date. Running jobs go on, and unsaved typing is kept."
        />
      )}
      <KratosNotice />
      <main className="fill">
        <ErrorBoundary>{isLoaded ? <Workspace /> : <EmptyState title="Loading…" />}</ErrorBoundary>
      </main>
      <StatusBar />
      <Proposals />
      <Dialogs />
      <Toasts />
      <DropTarget />
    </div>
  );
}
