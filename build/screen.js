// Finds what can show the window on this machine.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findOnPath, packageCommand, ROOT, run } from './setup.js';

const DOWNLOAD_TIMEOUT_MS = 300_000;
const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome', 'microsoft-edge'];

// Chromium's sandbox refuses to start as root.
export const ROOT_FLAGS = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

export function hasDisplay() {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  return process.platform !== 'linux' || Boolean(DISPLAY || WAYLAND_DISPLAY);
}

/** Electron's binary, which its package downloads on first use; undefined if it cannot run. */
export function findElectron() {
  const options = { cwd: ROOT, timeout: DOWNLOAD_TIMEOUT_MS };
  const lookUp = spawnSync(process.execPath, ['-p', 'require("electron")'], options);
  const binary = String(lookUp.stdout).trim().split('\n').at(-1) ?? '';
  if (lookUp.status !== 0 || !existsSync(binary)) return undefined;
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
  return spawnSync(binary, ['--version'], { env }).status === 0 ? binary : undefined;
}

function findBrowser() {
  const installed = BROWSERS.map(findOnPath).find(Boolean);
  if (installed) return installed;
  run(...packageCommand('@playwright/test', ['install', 'chromium']));
  return 'playwright';
}

/**
 * Runs a command that drives the window: in Electron where that can be had, else in Chromium.
 * @param {string} program
 * @param {string[]} args
 */
export function runWithWindow(program, args) {
  const xvfb = findOnPath('xvfb-run');
  if (!process.env.KRATOS_WORKBENCH_TEST_BROWSER && (hasDisplay() || xvfb) && findElectron()) {
    if (hasDisplay() || !xvfb) run(program, args);
    else run(xvfb, ['-a', '-s', '-screen 0 1600x1000x24', program, ...args]);
    return;
  }
  if (process.env.KRATOS_WORKBENCH_TEST_ELECTRON) {
    console.error("Electron's binary or a display cannot be had, and this run demands them.");
    process.exit(1);
  }
  console.log('Driving the window in Chromium, not Electron.');
  process.env.KRATOS_WORKBENCH_TEST_BROWSER ||= findBrowser();
  run(program, args);
}
