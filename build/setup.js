// Runs before anything is installed, so it uses only Node itself.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';

export const ROOT = path.resolve(import.meta.dirname, '..');
export const CLI = path.join(ROOT, 'out/main/cli.js');

const IS_WINDOWS = process.platform === 'win32';

/**
 * Runs a program in the checkout, and ends this process if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function run(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { cwd: ROOT, stdio: 'inherit', ...options });
  if (error) console.error(`Cannot run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * The command that runs an installed package's program.
 * @param {string} name
 * @param {string[]} args
 * @returns {[string, string[]]}
 */
export function packageCommand(name, args) {
  const folder = path.join(ROOT, 'node_modules', name);
  const { bin } = JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));
  const script = typeof bin === 'string' ? bin : Object.values(bin)[0];
  return [process.execPath, [path.join(folder, script), ...args]];
}

/** @param {string} program */
export function findOnPath(program) {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return folders
    .map((folder) => path.join(folder, IS_WINDOWS ? `${program}.exe` : program))
    .find(existsSync);
}

/**
 * Does some set-up unless it was done before for the same `inputs`.
 * @param {string} stampFile
 * @param {string | Buffer} inputs
 * @param {() => void} work
 */
function once(stampFile, inputs, work) {
  const stamp = createHash('sha256').update(inputs).digest('hex');
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) return;
  work();
  writeFileSync(stampFile, stamp);
}

export function install() {
  console.log('Installing packages...');
  // Without scripts, since `prepare` would build too. Here, even within a global installation.
  const flags = ['--include=dev', '--ignore-scripts', '--global=false', '--loglevel=error'];
  run('npm', ['ci', ...flags], { shell: IS_WINDOWS });
}

export function build() {
  run(...packageCommand('electron-vite', ['build', '--logLevel', 'error']));
}

export function installAndBuild() {
  const lock = readFileSync(path.join(ROOT, 'package-lock.json'));
  once(path.join(ROOT, 'node_modules/.installed'), lock, install);
  console.log('Building...');
  build();
}

/**
 * The interpreter of a Python environment in .cache, made from a requirements file.
 * @param {string} name
 * @param {string} requirements
 */
export function pythonEnvironment(name, requirements) {
  const folder = path.join(ROOT, '.cache', name);
  const python = path.join(folder, IS_WINDOWS ? 'Scripts/python.exe' : 'bin/python');
  once(path.join(folder, 'installed'), readFileSync(path.join(ROOT, requirements)), () => {
    console.log(`Installing ${requirements}...`);
    if (findOnPath('uv')) {
      run('uv', ['venv', '-q', '--clear', '--no-project', folder]);
      run('uv', ['pip', 'install', '-q', '--compile-bytecode', '-p', python, '-r', requirements]);
    } else {
      run(findOnPath('python3') ?? 'python', ['-m', 'venv', '--clear', folder]);
      run(python, [
        '-m',
        'pip',
        'install',
        '-q',
        '--disable-pip-version-check',
        '-r',
        requirements,
      ]);
    }
  });
  return python;
}

export function testPython() {
  return pythonEnvironment('python', 'workers/requirements-test.txt');
}
