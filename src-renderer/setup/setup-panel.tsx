import { X } from 'lucide-react';
import type { KeyboardEvent } from 'react';
import { IconButton } from '../shell/controls/button';
import { FramedForm, type FormProps } from '../shell/controls/form-dialog';
import { useFocusReturn } from '../shell/focus';
import { closeForm } from '../stores/setup';
import './setup-panel.css';

function closeOnEscape(event: KeyboardEvent<HTMLElement>, close: () => void) {
  // React also brings the keys of an open list here, from outside the panel.
  const isInside = event.target instanceof Node && event.currentTarget.contains(event.target);
  if (event.key === 'Escape' && isInside) close();
}

/** A form in the tree's place, so that the model stays in sight and can be picked. */
export function SetupPanel({ title, ...props }: FormProps & { title: string }) {
  useFocusReturn();
  return (
    <FramedForm
      {...props}
      closeLabel="Cancel"
      onClose={closeForm}
      frame={(form, close) => (
        <section
          className="column setup-panel"
          aria-label={title}
          onKeyDown={(event) => closeOnEscape(event, close)}
        >
          <header className="section-title">
            <h2 className="truncate spacer">{title}</h2>
            <IconButton icon={X} label="Close the form" onPress={close} />
          </header>
          {form}
        </section>
      )}
    />
  );
}
