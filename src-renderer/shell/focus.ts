import { useEffect } from 'react';

const MOST_REMEMBERED = 20;
const PASSING = '.modal-overlay, .setup-panel, [data-trigger]';

/** Where the focus has been outside dialogs, forms and menus, the latest first. */
let visited: WeakRef<HTMLElement>[] = [];

export function rememberFocus() {
  addEventListener('focusin', ({ target }) => {
    if (!(target instanceof HTMLElement) || target.closest(PASSING)) return;
    visited = [new WeakRef(target), ...visited].slice(0, MOST_REMEMBERED);
  });
}

function returnLostFocus() {
  for (const place of visited) {
    if (document.activeElement !== document.body) return;
    place.deref()?.focus({ preventScroll: true });
  }
}

/** Gives the focus back on closing, even if what opened the component has gone since. */
export function useFocusReturn() {
  useEffect(() => () => void requestAnimationFrame(returnLostFocus), []);
}

/** Waits for what has just been asked to show. */
export function focusSoon(selector: string) {
  requestAnimationFrame(() => document.querySelector<HTMLElement>(selector)?.focus());
}
