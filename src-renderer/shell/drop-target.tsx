import { FolderInput } from 'lucide-react';
import { useEffect, useState } from 'react';
import { importFile } from '../meshing/import-source';
import { openCase } from '../stores/case-actions';
import { showDialog } from '../stores/layout';
import { attempt, showToast } from '../stores/toasts';
import { EmptyState } from './controls/feedback';
import { CASE_FILE, sayOnlyOneIsTaken } from './open-requests';
import './drop-target.css';

function carriesFiles(event: DragEvent): boolean {
  return event.dataTransfer?.types.includes('Files') ?? false;
}

function openDropped({ files, items }: DataTransfer) {
  const file = files.item(0);
  if (!file) return;
  sayOnlyOneIsTaken(files.length, file.name);
  const isFolder = [...items].find(({ kind }) => kind === 'file')?.webkitGetAsEntry()?.isDirectory;
  if (!isFolder && !CASE_FILE.test(file.name)) return attempt(importFile(file));
  const path = window.desktop?.pathOfFile(file);
  if (path) return attempt(openCase(path));
  showToast({
    tone: 'info',
    message: 'A browser hides where a dropped folder is. Choose it here.',
  });
  showDialog('open-folder');
}

/** Opens a case, or imports a mesh or CAD file, that is dropped anywhere on the window. */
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
      if (event.type === 'drop' && event.dataTransfer) openDropped(event.dataTransfer);
    }

    addEventListener('dragover', onDrag, options);
    addEventListener('drop', onDrag, options);
    addEventListener('dragleave', (event) => event.relatedTarget ?? setOver(false), options);
    return () => listening.abort();
  }, []);

  if (!isOver) return null;
  return (
    <div className="drop-target">
      <EmptyState
        icon={FolderInput}
        title="Drop a case folder to open it, or a mesh or CAD file to import it"
      />
    </div>
  );
}
