// The palette's entries that take the keyboard to a part of the window.
import { hasCase } from '../stores/case';
import { showViewport } from '../stores/documents';
import { useLayout } from '../stores/layout';
import type { Action } from './actions';
import { focusSoon } from './focus';

function focusAction(title: string, shortcut: string, selector: string, show: () => void): Action {
  function run() {
    show();
    focusSoon(selector);
  }
  return { title, shortcut, isAvailable: hasCase, run };
}

export const FOCUS_ACTIONS = {
  showViewport: focusAction('Show the viewport', 'Mod+Shift+E', '.viewport', showViewport),
  focusTree: focusAction(
    'Go to the case tree',
    'Mod+1',
    '.setup-panel input, .case-tree:not([inert] *)',
    () => useLayout.setState({ showsSidebar: true }),
  ),
  focusPanel: focusAction('Go to the bottom panel', 'Mod+2', '#dock .tab[data-selected]', () =>
    useLayout.setState({ showsPanel: true }),
  ),
} satisfies Record<string, Action>;
