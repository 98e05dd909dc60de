import { useRef, type KeyboardEvent } from 'react';

/** Tab indents, but straight after Escape it is kept from the editor, and so moves the focus on. */
export function useTabExit() {
  const followsEscape = useRef(false);
  return (event: KeyboardEvent) => {
    if (event.key === 'Tab' && followsEscape.current) event.stopPropagation();
    if (event.key !== 'Shift') followsEscape.current = event.key === 'Escape';
  };
}
