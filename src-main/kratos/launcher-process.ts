import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { createInterface } from 'node:readline';
import { exitStatus } from '../platform/processes';

export interface WorkerRequest {
  kind: 'operation' | 'job' | 'session';
  log_file: string;
  [setting: string]: unknown;
}

export interface Worker {
  pid: number;
  /** The exit code or minus the signal; null if the launcher went first and cannot tell. */
  ended: Promise<number | null>;
}

export interface LauncherCommand {
  python: string;
  folder: string;
  environment: NodeJS.ProcessEnv;
  fork: boolean;
  /** The only kind of worker that it will start, which spares importing the others. */
  only?: WorkerRequest['kind'];
}

type Message =
  | { type: 'ready'; module_dir: string; forks: boolean }
  | { type: 'failed'; message: string }
  | { type: 'started'; id: number; pid: number }
  | { type: 'ended'; id: number; status: number };

interface Launch {
  started(pid: number): void;
  ended(status: number | null): void;
  failed(error: Error): void;
}

const IMPORT_TIMEOUT_MS = 120_000;

// What nearly every run imports. Anything else is imported by the worker that needs it.
const PRELOAD = [
  'LinearSolversApplication',
  'StructuralMechanicsApplication.structural_mechanics_analysis',
  'StructuralMechanicsApplication.structural_mechanics_static_solver',
  'ConvectionDiffusionApplication.convection_diffusion_analysis',
  'ConvectionDiffusionApplication.convection_diffusion_stationary_solver',
  'FluidDynamicsApplication.fluid_dynamics_analysis',
  'FluidDynamicsApplication.navier_stokes_monolithic_solver',
  'assign_vector_variable_process',
  'assign_vector_by_direction_to_condition_process',
  'vtk_output_process',
].map((module) => `KratosMultiphysics.${module}`);

/** One Python process that has imported Kratos: a fork server, or a spare for one worker. */
export class LauncherProcess {
  readonly ready: Promise<{ moduleDir: string; forks: boolean }>;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly launches = new Map<number, Launch>();
  private lastId = 0;
  private forks = false;
  private retired = false;
  private exited = false;
  private printed = '';

  constructor({ python, folder, environment, fork, only }: LauncherCommand) {
    const mode = fork ? 'fork' : 'spare';
    const args = [mode, PRELOAD.join(','), ...(only ? [only] : [])];
    // -u: the log is live, and a worker that skips the interpreter's shutdown loses no output.
    this.child = spawn(python, ['-u', '-m', 'kratos_workbench', ...args], {
      cwd: folder,
      env: environment,
      detached: true,
      windowsHide: true,
    });
    // A broken pipe means that the process ended, which `exit` reports.
    this.child.stdin.on('error', () => {});
    this.child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.printed = (this.printed + text).slice(-2000);
    });
    this.ready = new Promise((resolve, reject) => {
      const timeout = setTimeout(() => this.child.kill('SIGKILL'), IMPORT_TIMEOUT_MS).unref();
      createInterface({ input: this.child.stdout }).on('line', (line) => {
        // Start-up scripts of the interpreter may print before the channel is made private.
        if (!line.startsWith('{"type"')) return;
        clearTimeout(timeout);
        const message = JSON.parse(line) as Message;
        if (message.type === 'failed') reject(new Error(message.message));
        else if (message.type === 'ready') {
          this.forks = message.forks;
          resolve({ moduleDir: message.module_dir, forks: message.forks });
        } else this.track(message);
      });
      this.child.on('error', (error) => reject(error));
      this.child.on('close', () => reject(this.exitError()));
    });
    this.ready.catch(() => (this.exited = true));
    this.child.on('exit', (code, signal) => this.handleExit(exitStatus(code, signal)));
  }

  get isUsable(): boolean {
    return !this.exited && !this.retired;
  }

  launch(request: WorkerRequest): Promise<Worker> {
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      const ended = new Promise<number | null>((end) => {
        const started = (pid: number) => resolve({ pid, ended });
        this.launches.set(id, { started, ended: end, failed: reject });
      });
      this.child.stdin.write(`${JSON.stringify({ ...request, id })}\n`);
    });
  }

  /** Takes no more requests, and ends once its workers have. */
  retire(): void {
    this.retired = true;
    if (this.launches.size === 0) this.dispose();
  }

  /** Closing its input ends it and its workers, all but the jobs. */
  dispose(): void {
    this.child.stdin.end();
  }

  private track(message: Extract<Message, { id: number }>): void {
    const launch = this.launches.get(message.id);
    if (message.type === 'started') return launch?.started(message.pid);
    launch?.ended(message.status);
    this.launches.delete(message.id);
    if (this.retired) this.retire();
  }

  private handleExit(status: number | null): void {
    this.exited = true;
    for (const launch of this.launches.values()) {
      // A spare is its own worker.
      if (this.forks) launch.failed(this.exitError());
      else launch.started(this.child.pid ?? 0);
      launch.ended(this.forks ? null : status);
    }
    this.launches.clear();
  }

  private exitError(): Error {
    const lastLine = this.printed.trim().split('\n').at(-1);
    const cause = this.child.signalCode ?? `status ${this.child.exitCode}`;
    return new Error(`Python ended with ${cause}${lastLine ? `: ${lastLine}` : ''}`);
  }
}
