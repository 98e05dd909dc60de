import type { DesktopBridge } from '../../src-preload/bridge';

declare global {
  interface Window {
    desktop?: DesktopBridge;
  }
}

const STORAGE_KEY = 'token';

let token: string | null = null;

function takeTokenFromAddress(): string | null {
  const given = new URLSearchParams(location.hash.slice(1)).get('token');
  if (given) {
    sessionStorage.setItem(STORAGE_KEY, given);
    // Keeps the credential out of the history, bookmarks and screenshots.
    history.replaceState(null, '', location.pathname + location.search);
  }
  return sessionStorage.getItem(STORAGE_KEY);
}

/** Finds the window's credential; false if there is none. */
export async function loadToken(): Promise<boolean> {
  // Pasting the full address over the bare one changes only the fragment, which loads nothing.
  addEventListener('hashchange', () => location.reload());
  token = window.desktop ? await window.desktop.getToken() : takeTokenFromAddress();
  return token !== null;
}

export function authorization(): { Authorization: string } {
  return { Authorization: `Bearer ${token}` };
}
