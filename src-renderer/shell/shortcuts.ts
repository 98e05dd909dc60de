import { ACTIONS, perform, type Action } from './actions';

const IS_MAC = navigator.userAgent.includes('Mac');
const ALIASES: Record<string, string> = { 'Mod+Shift+P': 'Mod+K' };
const TAKES_TYPING =
  'input:not([type=range]), textarea, .monaco-editor, [role=listbox], .plot-area';

export function shortcutLabel({ shortcut }: Action): string | undefined {
  return shortcut?.replace('Mod+', IS_MAC ? '⌘' : 'Ctrl+');
}

function shortcutOf(event: KeyboardEvent): string {
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const mod = (IS_MAC ? event.metaKey : event.ctrlKey) ? 'Mod+' : '';
  const pressed = `${mod}${event.altKey ? 'Alt+' : ''}${event.shiftKey ? 'Shift+' : ''}${key}`;
  return ALIASES[pressed] ?? pressed;
}

function onKeyDown(event: KeyboardEvent) {
  // A form filled in by the browser sends key events without a key.
  if (!event.key || document.querySelector('.modal-overlay')) return;
  const pressed = shortcutOf(event);
  const isTyping = event.target instanceof Element && event.target.closest(TAKES_TYPING);
  if (isTyping && !/^(Mod\+|F\d)/.test(pressed)) return;
  const action = Object.values<Action>(ACTIONS).find(({ shortcut }) => shortcut === pressed);
  const isQuickFix =
    pressed === 'Mod+.' &&
    event.target instanceof Element &&
    event.target.closest('.monaco-editor');
  if (!action || isQuickFix) return;
  // Escape also closes tooltips and popovers, so it travels on.
  if (pressed === 'Escape') return perform(action);
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat || !pressed.startsWith('Mod+')) perform(action);
}

export function bindShortcuts() {
  // Captured, so that Run and Save work inside the editor too.
  addEventListener('keydown', onKeyDown, { capture: true });
}
