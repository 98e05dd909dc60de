import { spawn } from 'node:child_process';
import { waitAtMost } from '../platform/clock';
import type { CommandContext } from '../platform/command';
import { cancelled, WorkbenchError } from '../platform/errors';
import { describeExit, exitStatus } from '../platform/processes';
import type { Progress } from '../platform/progress';
import { SerialQueue } from '../platform/serial-queue';
import { offerChannel } from './channel';
import { installPackage } from './installer';
import type { Kratos } from './kratos';
import { packageFolder, workerEnvironment } from './locate';
import { onMessage } from './messages';
import { unpackWorkers } from './worker-files';

/** Installed when first needed, by the name under which they are imported. */
const TOOL_PACKAGES: Record<string, string> = {
  gmsh: 'gmsh==4.15.2',
  meshio: 'meshio==5.3.5',
  h5py: 'h5py',
  netCDF4: 'netCDF4',
  // 1.10 is the last for Python 3.8, and 3.14 needs 1.16.
  scipy: 'scipy>=1.10,<2',
};
const DEFAULT_TIMEOUT_SECONDS = 300;

/** A function in workers/kratos_workbench/tools. */
export interface ToolCall {
  module: string;
  function: string;
  arguments: object;
  timeoutSeconds?: number;
}

interface Answer {
  progress?: string;
  result?: unknown;
  refusal?: { type: string; message: string; hint: string };
  missing?: string;
  error?: string;
}

/** Runs Gmsh and meshio, each call in a process of its own, with Kratos' interpreter. */
export class ToolWorkers {
  private readonly installs = new SerialQueue();
  private readonly buildsWithScipy = new WeakSet<object>();

  constructor(
    private readonly home: string,
    private readonly kratos: Kratos,
  ) {}

  async run<Result>(call: ToolCall, progress: Progress): Promise<Result> {
    const installed = new Set<string>();
    for (;;) {
      const { answer, log } = await this.attempt(call, progress);
      const { missing = '', refusal, error } = answer;
      if (Object.hasOwn(TOOL_PACKAGES, missing) && !installed.has(missing)) {
        installed.add(missing);
        await this.installs.run('tools', () => this.install(missing, progress));
        continue;
      }
      if (refusal) throw new WorkbenchError(refusal.type, refusal.message, refusal);
      if (error === undefined) return answer.result as Result;
      throw new WorkbenchError('WorkerFailed', `The worker for ${call.function} failed: ${error}`, {
        status: 500,
        hint: 'Other work is unaffected. The end of its log is in details.log_tail.',
        details: { log_tail: log },
      });
    }
  }

  /** Sessions and jobs import it for gradients, error estimates and optimising. */
  async requireScipy(context: CommandContext): Promise<void> {
    const { build } = await this.kratos.require(context);
    if (this.buildsWithScipy.has(build)) return;
    const report = (text: string) => context.reportProgress(() => text);
    const progress = { signal: context.signal, report };
    await this.installs.run('tools', async () => {
      const call = { module: 'packages', function: 'find', arguments: { name: 'scipy' } };
      const { found, numpy } = await this.run<{ found: boolean; numpy: string }>(call, progress);
      // The interpreter's own NumPy is the one that gets imported, so SciPy must suit it.
      if (!found) await this.install('scipy', progress, [`numpy==${numpy}`]);
    });
    this.buildsWithScipy.add(build);
  }

  /** A folder of ours, so that no interpreter of the user's is changed. */
  private get packageFolder(): string {
    return packageFolder(this.home);
  }

  private async install(name: string, { signal, report }: Progress, alongside: string[] = []) {
    const { python } = (await this.kratos.require()).build.location;
    report(`Installing ${name}`);
    await installPackage(python, TOOL_PACKAGES[name], {
      environment: process.env,
      signal,
      onLine: (line) => report(`Installing ${name}: ${line}`),
      reinstall: false,
      alongside,
      prefix: this.packageFolder,
    });
  }

  private async attempt(call: ToolCall, { signal, report }: Progress) {
    const { location } = (await this.kratos.require()).build;
    const folder = await unpackWorkers(this.home);
    const channel = await offerChannel();
    const child = spawn(location.python, ['-u', '-m', 'kratos_workbench.tools'], {
      cwd: folder,
      env: workerEnvironment(location, folder, process.env),
      windowsHide: true,
    });
    let log = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text: string) => (log = (log + text).slice(-2000)));
    }
    // A broken pipe means that the process ended, which `close` reports.
    child.stdin.on('error', () => {});
    const request = { ...call, channel: channel.address, packages: this.packageFolder };
    child.stdin.write(`${JSON.stringify(request)}\n`);
    const ended = new Promise<Answer>((resolve) => {
      child.on('error', (error) => resolve({ error: error.message }));
      child.on('close', (code, cause) => {
        resolve({ error: `it ${describeExit(exitStatus(code, cause) ?? -9)}.` });
      });
    });
    const answered = new Promise<Answer>((resolve) => {
      const hear = (message: Answer) =>
        message.progress === undefined ? resolve(message) : report(message.progress);
      void channel.connected.then((socket) => onMessage(socket, (said) => hear(said as Answer)));
    });
    try {
      const seconds = call.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS;
      if (!(await waitAtMost(Promise.race([answered, ended]), seconds, signal))) {
        throw signal.aborted ? cancelled() : timedOut(call, seconds);
      }
      // The news of its end can overtake its answer.
      return { answer: await ((await waitAtMost(answered, 1)) ? answered : ended), log };
    } finally {
      child.kill('SIGKILL');
      channel.close();
    }
  }
}

function timedOut(call: ToolCall, seconds: number): WorkbenchError {
  return new WorkbenchError('Timeout', `The worker for ${call.function} took over ${seconds} s.`, {
    status: 504,
    hint: 'Nothing was written. Ask for a coarser mesh, or allow more time.',
  });
}
