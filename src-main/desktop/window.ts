import path from 'node:path';
import {
  BrowserWindow,
  dialog,
  ipcMain,
  nativeTheme,
  shell,
  type IpcMainInvokeEvent,
} from 'electron';
import { windowUrl } from '../api/service-files';
import type { Backend } from './backend';
import type { OpenRequests } from './open-requests';

function originOf(url: string): string | undefined {
  return URL.canParse(url) ? new URL(url).origin : undefined;
}

function answerBridge(window: BrowserWindow, backend: Backend, requests: OpenRequests): void {
  const handle = (channel: string, answer: () => unknown) =>
    ipcMain.handle(channel, (event: IpcMainInvokeEvent) => {
      if (originOf(event.senderFrame?.url ?? '') !== backend.url) throw new Error('Foreign page');
      return answer();
    });
  handle('get-token', () => backend.token);
  handle('next-open-request', () => requests.next());
  window.webContents.on('did-navigate', () => requests.forgetListener());
  handle('choose-folder', async () => {
    const choice = await dialog.showOpenDialog(window, {
      title: 'Open a Kratos case',
      properties: ['openDirectory'],
    });
    return choice.filePaths.at(0) ?? null;
  });
}

function confine(window: BrowserWindow, backend: Backend): void {
  const { webContents } = window;
  webContents.setWindowOpenHandler(({ url }) => {
    // The Help's links to the web belong in the user's own browser.
    if (/^https?:\/\//.test(url)) shell.openExternal(url).catch(console.error);
    return { action: 'deny' };
  });
  webContents.on('will-navigate', (event) => {
    if (originOf(event.url) !== backend.url) event.preventDefault();
  });
  webContents.session.setPermissionRequestHandler((_contents, permission, answer) =>
    answer(permission.startsWith('clipboard')),
  );
}

function askBeforeLosingEdits(window: BrowserWindow): void {
  window.webContents.on('will-prevent-unload', (event) => {
    const choice = dialog.showMessageBoxSync(window, {
      type: 'warning',
      message: 'Some files have unsaved changes.',
      buttons: ['Keep editing', 'Discard them'],
    });
    if (choice === 1) event.preventDefault();
  });
}

/** Live sessions end with the service that this process hosts. */
export function askBeforeLosingSessions(window: BrowserWindow, count: () => number): void {
  window.on('close', (event) => {
    const live = count();
    if (live === 0) return;
    const choice = dialog.showMessageBoxSync(window, {
      type: 'warning',
      message: `Quitting ends ${live === 1 ? 'a live session' : `${live} live sessions`}.`,
      detail: 'Their state is lost. Running jobs go on.',
      buttons: ['Stay', 'Quit'],
    });
    if (choice === 0) event.preventDefault();
  });
}

export async function openWindow(backend: Backend, requests: OpenRequests): Promise<BrowserWindow> {
  const window = new BrowserWindow({
    title: 'Kratos Workbench',
    width: 1440,
    height: 900,
    minWidth: 900,
    minHeight: 560,
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#16181d' : '#ffffff',
    webPreferences: {
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
      // A remote service gets the page as a browser shows it, with its own folder picker.
      preload: backend.isLocal ? path.join(import.meta.dirname, '../preload/index.cjs') : undefined,
    },
  });
  answerBridge(window, backend, requests);
  confine(window, backend);
  askBeforeLosingEdits(window);
  await window.loadURL(backend.isLocal ? backend.url : windowUrl(backend.url, backend.token));
  return window;
}
