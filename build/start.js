import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { findElectron, hasDisplay, ROOT_FLAGS } from './screen.js';
import { CLI, installAndBuild, ROOT } from './setup.js';

// An app that ends this soon, and badly, never got to show its window.
const START_UP_MS = 10_000;

/**
 * @param {string} program
 * @param {string[]} args
 * @returns {Promise<number>}
 */
async function runInForeground(program, args) {
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const child = spawn(program, args, { stdio: 'inherit', env });
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM'])) {
    process.once(signal, () => {
      child.once('exit', () => process.exit(0));
      child.kill(signal);
    });
  }
  const [status] = await once(child, 'close');
  return status ?? 1;
}

/** Why the desktop app cannot be used. If it can, this process ends with it. */
async function tryDesktop() {
  if (!hasDisplay()) return 'There is no display';
  const electron = findElectron();
  if (!electron) return "Electron's binary cannot be downloaded or run here";
  const started = Date.now();
  const status = await runInForeground(electron, [ROOT, ...ROOT_FLAGS]);
  if (status === 0 || Date.now() - started > START_UP_MS) process.exit(status);
  return 'The desktop app did not start';
}

installAndBuild();
console.log(`${await tryDesktop()}, so the same workbench is served for a browser.`);
process.exit(await runInForeground(process.execPath, [CLI, 'serve', ...process.argv.slice(2)]));
