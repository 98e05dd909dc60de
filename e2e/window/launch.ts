import { _electron, chromium, type ElectronApplication, type Page } from '@playwright/test';
import { environmentFor, REPOSITORY, startService } from '../support/service';

export const CHROMIUM_FLAGS = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  // As on a real machine without a GPU. Compositing through SwiftShader takes a third of a core.
  '--disable-gpu-compositing',
  '--disable-background-networking',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

export interface LaunchedWindow {
  page: Page;
  close(): Promise<void>;
  app?: ElectronApplication;
}

/** `packaged` is a package's executable, in place of the checkout. */
export async function launchDesktop(
  home: string,
  env: object,
  { packaged = '', args = [] as string[] } = {},
): Promise<LaunchedWindow> {
  const app = await _electron.launch({
    ...(packaged ? { executablePath: packaged, cwd: home } : { cwd: REPOSITORY }),
    args: [...(packaged ? [] : ['.']), ...CHROMIUM_FLAGS, ...args],
    env: environmentFor(home, env),
  });
  return { page: await app.firstWindow(), close: () => app.close(), app };
}

async function launchInBrowser(
  home: string,
  executable: string,
  env: object,
): Promise<LaunchedWindow> {
  const browser = await chromium.launch({
    executablePath: executable === 'playwright' ? undefined : executable,
    args: CHROMIUM_FLAGS,
  });
  const service = await startService({ home, env });
  const page = await browser.newPage({ permissions: ['clipboard-read', 'clipboard-write'] });
  await page.goto(service.guiUrl);
  return { page, close: () => browser.close().finally(() => service.stop()) };
}

/** The real Electron app, or the same page in the Chromium that the environment names. */
export function launchWindow(home: string, env = {}): Promise<LaunchedWindow> {
  const browser = process.env.KRATOS_WORKBENCH_TEST_BROWSER;
  return browser ? launchInBrowser(home, browser, env) : launchDesktop(home, env);
}
