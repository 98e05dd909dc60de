import path from 'node:path';
import { app, BrowserWindow, dialog, Menu } from 'electron';
import { OFFSCREEN_SWITCH } from '../pictures/browsers';
import { toFailure } from '../platform/errors';
import { homeFolder } from '../platform/home';
import { connectBackend } from './backend';
import { openOffscreenWindow } from './offscreen';
import { OpenRequests, pathsInArguments } from './open-requests';
import { askBeforeLosingSessions, openWindow } from './window';

const home = homeFolder();

// The default menu's shortcuts would shadow the window's own. macOS needs one to copy and paste.
function setMenu(): void {
  const view = (
    ['zoomIn', 'zoomOut', 'resetZoom', 'togglefullscreen', 'toggleDevTools'] as const
  ).map((role) => ({ role }));
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      { role: process.platform === 'darwin' ? 'appMenu' : 'fileMenu' },
      { role: 'editMenu' },
      { label: 'View', submenu: view },
    ]),
  );
}

async function start(requests: OpenRequests): Promise<void> {
  const [backend] = await Promise.all([connectBackend(home), app.whenReady()]);
  const { hosted } = backend;
  if (hosted) {
    void hosted.stopped.then(() => app.exit());
    app.on('will-quit', (event) => {
      event.preventDefault();
      void hosted.stop();
    });
  }
  setMenu();
  const window = await openWindow(backend, requests);
  if (hosted) askBeforeLosingSessions(window, hosted.countLiveSessions);
}

function raiseWindow(): void {
  const window = BrowserWindow.getAllWindows().at(0);
  if (window?.isMinimized()) window.restore();
  window?.focus();
}

/** Listens from the very start, since macOS tells of a file before the app is ready. */
function collectOpenRequests(atStart: string[]): OpenRequests {
  const requests = new OpenRequests();
  requests.add(atStart);
  app.on('second-instance', (_event, _arguments, _folder, paths) => {
    requests.add(Array.isArray(paths) ? paths : []);
    raiseWindow();
  });
  app.on('open-file', (event, file) => {
    event.preventDefault();
    requests.add([file]);
    raiseWindow();
  });
  return requests;
}

function runWorkbench(): void {
  // Electron keeps one instance for each of these folders, and so one window for each home.
  app.setPath('userData', path.join(home, 'window'));
  // Without it, a machine with no usable graphics driver has no WebGL at all.
  app.commandLine.appendSwitch('enable-unsafe-swiftshader');
  // Where SwiftShader is forced, compositing through it takes a third of a core from the solver.
  if (app.commandLine.getSwitchValue('use-angle') === 'swiftshader') {
    app.commandLine.appendSwitch('disable-gpu-compositing');
  }
  app.on('window-all-closed', () => app.quit());

  // Outside a package, the first one is the app's own folder.
  const paths = pathsInArguments(process.argv.slice(1)).slice(process.defaultApp ? 1 : 0);
  if (app.requestSingleInstanceLock(paths)) {
    start(collectOpenRequests(paths)).catch((error: unknown) => {
      const { message, hint } = toFailure(error).error;
      console.error(`${message}\n${hint}`);
      dialog.showErrorBox('Kratos Workbench cannot start', `${message}\n\n${hint}`);
      app.exit(1);
    });
  } else {
    app.quit();
  }
}

// A packaged app has this one entry, whatever script it is given.
if (app.commandLine.hasSwitch(OFFSCREEN_SWITCH)) void openOffscreenWindow();
else runWorkbench();
