import { ArrowLeft, ArrowRight, X } from 'lucide-react';
import { useRef, type KeyboardEvent } from 'react';
import { IconButton } from '../shell/controls/button';
import { Modal } from '../shell/dialogs/modal';
import { closeDialog } from '../stores/layout';
import { HelpContents } from './help-contents';
import { HelpPage } from './help-page';
import { travel, useHelp, visit } from './store';
import './help.css';

export function HelpDialog() {
  const { visits, position } = useHelp();
  const searchRef = useRef<HTMLInputElement>(null);
  const articleRef = useRef<HTMLElement>(null);
  const [openPage] = visits[position].address.split('#');

  function read(address: string) {
    visit(address);
    articleRef.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent) {
    const { key, altKey, ctrlKey, metaKey } = event;
    const isTyping = event.target === searchRef.current;
    if (key === 'F1' || (key === 'f' && (ctrlKey || metaKey))) searchRef.current?.select();
    else if (altKey && !isTyping && (key === 'ArrowLeft' || key === 'ArrowRight')) {
      articleRef.current?.focus();
      travel(key === 'ArrowLeft' ? -1 : 1);
    } else return;
    event.preventDefault();
  }

  return (
    <Modal title="Help" width={1160} isBare onClose={closeDialog}>
      <div className="help" onKeyDownCapture={onKeyDown}>
        <HelpContents openPage={openPage} searchRef={searchRef} onChoose={read} />
        <div className="column">
          <div className="help-bar">
            <IconButton
              icon={ArrowLeft}
              label="Back"
              shortcut="Alt+←"
              isDisabled={position === 0}
              onPress={() => travel(-1)}
            />
            <IconButton
              icon={ArrowRight}
              label="Forward"
              shortcut="Alt+→"
              isDisabled={position === visits.length - 1}
              onPress={() => travel(1)}
            />
            <span className="spacer" />
            <IconButton icon={X} label="Close" onPress={closeDialog} />
          </div>
          <HelpPage wanted={visits[position]} articleRef={articleRef} />
        </div>
      </div>
    </Modal>
  );
}
