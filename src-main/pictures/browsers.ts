import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { findOnPath } from '../platform/processes';

/** Makes the desktop entry open an offscreen window and nothing else. */
export const OFFSCREEN_SWITCH = 'draw-pictures';

const CHROMIUM_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'microsoft-edge'];

const SHARED_FLAGS = [
  '--remote-debugging-pipe',
  // The same pixels on every machine, with or without a graphics card.
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-gpu-compositing',
  '--force-device-scale-factor=1',
  '--allow-file-access-from-files',
  '--disable-background-networking',
  '--disable-dev-shm-usage',
  // Chromium's sandbox refuses to start as root.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

const CHROMIUM_FLAGS = [
  '--headless',
  '--no-first-run',
  '--disable-component-update',
  '--disable-extensions',
  '--password-store=basic',
  '--use-mock-keychain',
];

export interface Browser {
  program: string;
  args: string[];
}

/** Loading the electron package would download its binary, so this only looks. */
function electronBinary(): string | undefined {
  if (process.versions.electron) return process.execPath;
  const pathFile = createRequire(import.meta.url)
    .resolve.paths('electron')
    ?.map((modules) => path.join(modules, 'electron', 'path.txt'))
    .find((file) => existsSync(file));
  const folder =
    process.env.ELECTRON_OVERRIDE_DIST_PATH ||
    (pathFile && path.join(path.dirname(pathFile), 'dist'));
  const binary =
    folder && path.join(folder, pathFile ? readFileSync(pathFile, 'utf8') : 'electron');
  return binary && existsSync(binary) ? binary : undefined;
}

/** What can draw on this machine, the best first. */
export function findBrowsers(desktopScript: string): Browser[] {
  const electron = electronBinary();
  const chromium = CHROMIUM_NAMES.map((name) => findOnPath(name)).find(Boolean);
  const offscreen = [desktopScript, `--${OFFSCREEN_SWITCH}`, '--ozone-platform=headless'];
  return [
    { program: electron, args: [...offscreen, ...SHARED_FLAGS] },
    { program: chromium, args: [...CHROMIUM_FLAGS, ...SHARED_FLAGS, 'about:blank'] },
  ].flatMap(({ program, args }) => (program ? { program, args } : []));
}
