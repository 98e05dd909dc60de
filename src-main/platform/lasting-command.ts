import path from 'node:path';
import { isInside } from './paths';

interface Command {
  command: string;
  args: string[];
  env: Record<string, string>;
}

/** Other AppImages, such as an editor that starts the proxy, hand down these variables too. */
function ownAppImage(): string | undefined {
  const { APPIMAGE, APPDIR } = process.env;
  return APPDIR && isInside(APPDIR, process.execPath) ? APPIMAGE : undefined;
}

/**
 * Runs one of our bundles in a way that outlasts this process. An AppImage's files vanish with the
 * process that mounted them, so the image itself is started, and its launcher picks the bundle.
 */
export function lastingCommand(script: string, args: string[]): Command {
  const image = ownAppImage();
  if (image) {
    const bundle = path.basename(script, '.js');
    return { command: image, args: bundle === 'cli' ? args : [bundle, ...args], env: {} };
  }
  const env: Command['env'] = process.versions.electron ? { ELECTRON_RUN_AS_NODE: '1' } : {};
  return { command: process.execPath, args: [script, ...args], env };
}
