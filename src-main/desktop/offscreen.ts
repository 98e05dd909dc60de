import { app, BrowserWindow } from 'electron';

/** An empty window, which the service that started this process drives over the DevTools pipe. */
export async function openOffscreenWindow(): Promise<void> {
  app.dock?.hide();
  await app.whenReady();
  // With no display, a window that is only hidden crashes.
  const window = new BrowserWindow({
    show: false,
    webPreferences: { offscreen: true, sandbox: true, spellcheck: false },
  });
  await window.loadURL('about:blank');
}
