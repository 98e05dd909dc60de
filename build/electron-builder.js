import { copyFile, rename } from 'node:fs/promises';
import path from 'node:path';

const EXECUTABLE = 'kratos-workbench';

/**
 * On Linux one name starts both the window and the command line, since an AppImage has only one.
 * @param {import('electron-builder').AfterPackContext} context
 */
async function installLinuxLauncher({ electronPlatformName, appOutDir }) {
  if (electronPlatformName !== 'linux') return;
  const executable = path.join(appOutDir, EXECUTABLE);
  await rename(executable, `${executable}-app`);
  await copyFile(path.join(import.meta.dirname, 'launchers/linux'), executable);
}

/** @type {import('electron-builder').Configuration} */
export default {
  appId: 'org.kratos-workbench.app',
  artifactName: '${name}-${version}-${os}-${arch}.${ext}',
  icon: 'src-renderer/icon.svg',
  files: ['out', '!out/*/.vite', 'LICENSE', 'THIRD-PARTY-NOTICES.md'],
  // The bundles are few files, and a Chromium that draws pictures cannot read an archive.
  asar: false,
  // Every library is in the bundles, so there is no node_modules to install or to copy.
  beforeBuild: async () => false,
  afterPack: installLinuxLauncher,
  electronLanguages: ['en-US', 'en'],
  publish: null,
  fileAssociations: [
    {
      ext: 'mdpa',
      name: 'Kratos mesh',
      description: 'Kratos mesh',
      mimeType: 'application/x-kratos-mdpa',
    },
  ],
  linux: {
    target: ['AppImage', 'deb', 'tar.gz'],
    executableName: EXECUTABLE,
    syncDesktopName: true,
    category: 'Science;Engineering',
    maintainer: 'the Kratos Workbench contributors',
  },
  deb: { recommends: ['python3', 'python3-venv', 'libglu1-mesa'] },
  win: {
    target: ['nsis', 'zip'],
    extraFiles: [{ from: 'build/launchers/windows.cmd', to: `bin/${EXECUTABLE}.cmd` }],
  },
  nsis: { oneClick: false, allowToChangeInstallationDirectory: true },
  mac: {
    target: ['dmg'],
    category: 'public.app-category.productivity',
    // Signed ad hoc, without which Apple silicon runs nothing.
    identity: '-',
    hardenedRuntime: false,
    extraResources: [{ from: 'build/launchers/macos', to: `bin/${EXECUTABLE}` }],
  },
};
