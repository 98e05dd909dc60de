import { FolderInput } from 'lucide-react';
import { useEffect, useState } from 'react';
import { openCase } from '../stores/case-actions';
import { showDialog } from '../stores/layout';
import { attempt, showToast } from '../stores/toasts';
import { EmptyState } from './controls/feedback';
import './drop-target.css';

function carriesFiles(event: DragEvent): boolean {
  return event.dataTransfer?.types.includes('Files') ?? false;
}

function openDropped(file: File | undefined) {
  const path = file && window.desktop?.pathOfFile(file);
  if (path) return attempt(openCase(path));
  showToast({
    tone: 'info',
    message: 'A browser hides where a dropped folder is. Choose it here.',
  });
  showDialog('open-folder');
}

/** Opens a case folder, or a file in one, that is dropped anywhere on the window. */
export function DropTarget() {
  const [isOver, setOver] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };

    function onDrag(event: DragEvent) {
      if (!carriesFiles(event)) return;
      event.preventDefault();
      event.stopPropagation();
      setOver(event.type === 'dragover');
      if (event.type === 'drop') openDropped(event.dataTransfer?.files[0]);
    }

    addEventListener('dragover', onDrag, options);
    addEventListener('drop', onDrag, options);
    addEventListener('dragleave', (event) => event.relatedTarget ?? setOver(false), options);
    return () => listening.abort();
  }, []);

  if (!isOver) return null;
  return (
    <div className="drop-target">
      <EmptyState icon={FolderInput} title="Drop a case folder to open it" />
    </div>
  );
}
