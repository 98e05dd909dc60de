import { Download, FileText, Printer } from 'lucide-react';
import { useRef } from 'react';
import { download } from '../client/download';
import { withoutToolAdvice } from '../client/hints';
import { Button } from '../shell/controls/button';
import { EmptyState } from '../shell/controls/feedback';
import { Modal } from '../shell/dialogs/modal';
import { closeDialog } from '../stores/layout';
import { createReport, useReport } from './report-actions';
import './report-dialog.css';

export function ReportDialog() {
  const { run, written, error } = useReport();
  const frame = useRef<HTMLIFrameElement>(null);
  const save = () => {
    const name = `report ${Object.values(run ?? {}).join('')}`;
    download(name, 'html', new Blob([written?.page ?? ''], { type: 'text/html' }));
  };
  return (
    <Modal title="Report" width={860} onClose={closeDialog}>
      <div className="report-preview">
        {written && (
          // Without allow-scripts. The same origin lets this page print it.
          <iframe
            ref={frame}
            title="Report"
            sandbox="allow-same-origin allow-modals"
            srcDoc={written.page}
          />
        )}
        {error && (
          <EmptyState title={error.message} hint={withoutToolAdvice(error.hint)}>
            <Button onPress={() => void createReport(run)}>Try again</Button>
          </EmptyState>
        )}
        {!written && !error && <EmptyState icon={FileText} title="Writing the report…" />}
      </div>
      <footer className="report-footer">
        <span className="truncate spacer selectable" title={written?.file}>
          {written?.file}
        </span>
        <Button
          icon={Printer}
          isDisabled={!written}
          onPress={() => frame.current?.contentWindow?.print()}
        >
          Print…
        </Button>
        <Button variant="primary" icon={Download} isDisabled={!written} onPress={save}>
          Download
        </Button>
      </footer>
    </Modal>
  );
}
