import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { generateAppRunScript } from 'app-builder-lib/out/targets/appimage/appImageUtil.js';
import { REPOSITORY, tempFolder } from './service';

/** The unpacked Linux build of what is in out/, outside the checkout. Gives its executable. */
export function buildUnpacked() {
  const output = tempFolder('package');
  const args = ['--config', 'build/electron-builder.js', '--linux', 'dir'];
  args.push(`-c.directories.output=${output}`);
  const electron = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (electron) {
    const version = readFileSync(path.join(electron, 'version'), 'utf8').trim();
    args.push(`-c.electronDist=${electron}`, `-c.electronVersion=${version}`);
  }
  const builder = path.join(REPOSITORY, 'node_modules/electron-builder/cli.js');
  execFileSync(process.execPath, [builder, ...args], { cwd: REPOSITORY, encoding: 'utf8' });
  const unpacked = readdirSync(output).find((name) => name.endsWith('-unpacked'));
  return path.join(output, unpacked, 'kratos-workbench');
}

/** A machine's own programs, without Node or any other browser that could draw. */
export function bareEnvironment() {
  const folder = tempFolder('bin');
  for (const name of readdirSync('/usr/bin')) {
    if (/^(node|npm|npx|chromium|google-chrome|microsoft-edge)/.test(name)) continue;
    symlinkSync(path.join('/usr/bin', name), path.join(folder, name));
  }
  return { PATH: folder, ELECTRON_OVERRIDE_DIST_PATH: '' };
}

// An AppImage's runtime, with hard links in place of the mount that needs FUSE.
const IMAGE = `#!/bin/sh
export APPIMAGE="$0" APPDIR="$(mktemp -d "$0.mount-XXXXXX")"
cp -al "$0.contents/." "$APPDIR"
(while ps -o stat= -p $$ | grep -qv Z; do sleep 0.2; done; rm -r "$APPDIR") <&- >&- 2>&- &
exec "$APPDIR/AppRun" "$@"
`;

/** Like an AppImage, it runs electron-builder's AppRun from a folder that ends with the process. */
export function imitateAppImage(executable) {
  const image = path.join(tempFolder('image'), 'Workbench.AppImage');
  mkdirSync(`${image}.contents`);
  cpSync(path.dirname(executable), `${image}.contents`, { recursive: true });
  const appRun = generateAppRunScript({ ExecutableName: path.basename(executable) });
  writeFileSync(`${image}.contents/AppRun`, appRun, { mode: 0o755 });
  writeFileSync(image, IMAGE, { mode: 0o755 });
  return image;
}
