import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Dialog, Heading, Modal as AriaModal, ModalOverlay } from 'react-aria-components';
import { IconButton } from '../controls/button';
import { useFocusReturn } from '../focus';
import './modal.css';

interface ModalProps {
  title: string;
  width?: number;
  /** No heading and no padding. */
  isBare?: boolean;
  /** A stray click beside it must not lose what was typed. */
  holdsInput?: boolean;
  onClose(): void;
  children: ReactNode;
}

export function Modal({ title, width = 480, isBare, holdsInput, onClose, children }: ModalProps) {
  useFocusReturn();
  return (
    <ModalOverlay
      className="modal-overlay"
      isOpen
      isDismissable={!holdsInput}
      onOpenChange={onClose}
    >
      <AriaModal className="modal" style={{ width }}>
        <Dialog className={isBare ? 'modal-bare' : 'modal-body'} aria-label={title}>
          {!isBare && (
            <header>
              <Heading>{title}</Heading>
              <IconButton icon={X} label="Close" onPress={onClose} />
            </header>
          )}
          {children}
        </Dialog>
      </AriaModal>
    </ModalOverlay>
  );
}
