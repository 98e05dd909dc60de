import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { errorMessage, WorkbenchError } from '../platform/errors';
import { findOnPath } from '../platform/processes';
import { privateEnvironment, systemPython } from './locate';

export const NO_WHEELS_HINT =
  'Kratos has wheels for Linux x86_64 (glibc 2.28 or later) and Windows x86_64 with CPython 3.8 ' +
  'to 3.14, and for macOS with CPython 3.14. Set KRATOS_WORKBENCH_PYTHON to such an interpreter, ' +
  'or build Kratos from source and set KRATOS_ROOT, or connect to a service on another machine.';

const NO_SUCH_WHEEL = /No matching distribution|No solution found|no wheels? with/i;
const NO_NETWORK = /connect|resolve host|dns|timed out|proxy|certificate/i;
const PYTHON_VERSIONS = process.platform === 'darwin' ? '3.14' : '>=3.8,<3.15';

export interface InstallerOptions {
  environment: NodeJS.ProcessEnv;
  signal: AbortSignal;
  /** Each line that the installer prints. */
  onLine(line: string): void;
}

function run(program: string, args: string[], options: InstallerOptions): Promise<void> {
  const { environment: env, signal, onLine } = options;
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { env, signal, stdio: 'pipe', windowsHide: true });
    const lines: string[] = [];
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on('line', (line) => {
        if (!line.trim()) return;
        lines.push(line);
        onLine(line.trim());
      });
    }
    child.on('error', (error) => reject(installFailed([errorMessage(error)], null)));
    child.on('close', (code) => (code === 0 ? resolve() : reject(installFailed(lines, code))));
  });
}

function installFailed(lines: string[], returncode: number | null): WorkbenchError {
  const output = lines.slice(-20).join('\n');
  const cause = lines.find((line) => /error|×/i.test(line)) ?? lines.at(-1) ?? 'no output';
  let hint = 'Read details.stderr_tail, mend the cause and call kratos_install again.';
  if (NO_SUCH_WHEEL.test(output)) hint = NO_WHEELS_HINT;
  if (NO_NETWORK.test(output)) hint = 'Check the network or proxy settings, then try again.';
  if (/ensurepip/.test(output)) hint = 'Install uv, or the python3-venv package, then try again.';
  return new WorkbenchError('InstallFailed', `The install failed: ${cause.trim()}`, {
    status: 502,
    hint,
    details: { returncode, stderr_tail: output },
  });
}

/** Creates the private environment unless it is whole, and gives its interpreter. */
export async function ensurePrivateEnvironment(home: string, options: InstallerOptions) {
  const { folder, python, marker } = privateEnvironment(home);
  if (existsSync(marker) && existsSync(python)) return python;
  const uv = findOnPath('uv', options.environment);
  const base = systemPython(options.environment);
  if (uv) {
    await run(
      uv,
      ['venv', '--clear', '--no-project', '--python', PYTHON_VERSIONS, folder],
      options,
    );
  } else if (base) {
    await run(base, ['-m', 'venv', '--clear', folder], options);
  } else {
    throw new WorkbenchError('PythonNotFound', 'Kratos needs Python, and none is on the PATH.', {
      status: 424,
      hint: 'Install uv, or Python 3.8 to 3.14, then try again.',
    });
  }
  return python;
}

export async function installPackage(
  python: string,
  requirement: string,
  options: InstallerOptions & { reinstall: boolean; prefix?: string; alongside?: string[] },
): Promise<void> {
  const uv = findOnPath('uv', options.environment);
  const common = ['--only-binary', ':all:', requirement, ...(options.alongside ?? [])];
  // With --target, pip leaves out Gmsh's library.
  if (options.prefix) common.push('--prefix', options.prefix);
  if (options.reinstall) common.push('--force-reinstall');
  // Compiling now keeps it out of the first runs.
  if (uv)
    return run(uv, ['pip', 'install', '--compile-bytecode', '-p', python, ...common], options);
  // Or else pip would uninstall the interpreter's own version of a package.
  if (options.prefix) common.push('--ignore-installed');
  return run(python, ['-m', 'pip', 'install', '--disable-pip-version-check', ...common], options);
}
