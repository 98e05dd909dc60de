import { ArrowUp, File, Folder } from 'lucide-react';
import { useState } from 'react';
import { describeError } from '../../client/call';
import type { ErrorDescription } from '../../client/types';
import { useQuery } from '../../client/use-query';
import { openCase } from '../../stores/case-actions';
import { closeDialog } from '../../stores/layout';
import { Button, IconButton } from '../controls/button';
import { EmptyState, Notice } from '../controls/feedback';
import { Modal } from './modal';
import './folder-picker.css';

/** Browses the service's disk, which a browser's own dialog cannot. */
export function FolderPicker() {
  const [folder, setFolder] = useState<string>();
  const [typed, setTyped] = useState<string | null>(null);
  const [openError, setOpenError] = useState<ErrorDescription | null>(null);
  const { data: listing, error: listError } = useQuery('list_directory', { path: folder });
  const path = typed ?? folder ?? listing?.path ?? '';
  const error = openError ?? listError;

  function browse(to: string) {
    setFolder(to);
    setTyped(null);
    setOpenError(null);
  }

  function open(casePath: string) {
    openCase(casePath).then(closeDialog, (failure) => {
      // A typed folder that holds no case is still a good place to look from.
      if (casePath === typed?.trim()) browse(casePath);
      setOpenError(describeError(failure));
    });
  }

  return (
    <Modal title="Open a case folder" width={620} onClose={closeDialog}>
      <div className="folder-address">
        <IconButton
          icon={ArrowUp}
          label="Parent folder"
          isDisabled={!listing?.parent}
          onPress={() => listing?.parent && browse(listing.parent)}
        />
        <input
          className="input"
          aria-label="Folder path"
          autoFocus
          spellCheck={false}
          // The first folder arrives late, and as a value it would run into what is being typed.
          placeholder={listing?.path}
          value={typed ?? folder ?? ''}
          onChange={(event) => setTyped(event.target.value)}
          onKeyDown={(event) => event.key === 'Enter' && open(path.trim())}
        />
      </div>
      <div className="folder-entries">
        {listing?.entries.length === 0 && <EmptyState title="This folder is empty" />}
        {listing?.entries.map((entry) => (
          <button
            key={entry.path}
            className="row-button"
            disabled={entry.kind === 'file'}
            onClick={() => browse(entry.path)}
          >
            {entry.kind === 'file' ? (
              <File size={14} aria-hidden />
            ) : (
              <Folder size={14} aria-hidden />
            )}
            <span className="truncate spacer">{entry.name}</span>
            {entry.is_case && <span className="badge tone-busy">Kratos case</span>}
          </button>
        ))}
      </div>
      {error && <Notice tone="error" title={error.message} hint={error.hint} />}
      <footer>
        <Button onPress={closeDialog}>Cancel</Button>
        <Button variant="primary" isDisabled={!path.trim()} onPress={() => open(path.trim())}>
          Open
        </Button>
      </footer>
    </Modal>
  );
}
