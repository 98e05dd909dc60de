// The service's side of a coordinator.
import { spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { tmpdir } from 'node:os';
import type { KratosBuild } from '../../kratos/build';
import { lastingCommand } from '../../platform/lasting-command';
import type { StudyFiles } from '../study-files';

/** The first line of its input. Not an argument, since it holds the environment. */
export interface Briefing {
  folder: string;
  jobsFolder: string;
  /** Absent when there is only a cancel to carry out. */
  recipe?: Pick<KratosBuild, 'location' | 'command'>;
}

/** It imports Kratos at once, and begins when its input closes: by `begin`, or by our death. */
export class CoordinatorProcess {
  readonly exited: Promise<void>;
  isAlive = true;
  private readonly child;

  constructor(script: string, files: StudyFiles, jobsFolder: string, build?: KratosBuild) {
    const log = openSync(files.log, 'w');
    const { command, args, env } = lastingCommand(script, [files.folder]);
    this.child = spawn(command, args, {
      cwd: tmpdir(),
      detached: true,
      windowsHide: true,
      stdio: ['pipe', log, log],
      env: { ...process.env, ...env },
    });
    closeSync(log);
    this.exited = new Promise((resolve) => {
      const end = () => {
        this.isAlive = false;
        resolve();
      };
      this.child.on('exit', end).on('error', end);
    });
    this.child.unref();
    const recipe = build && {
      location: build.location,
      command: { ...build.command, only: 'job' as const },
    };
    const briefing: Briefing = { folder: files.folder, jobsFolder, recipe };
    // A broken pipe means that the process ended, which `exit` reports.
    this.child.stdin?.on('error', () => {}).write(`${JSON.stringify(briefing)}\n`);
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  begin(): void {
    this.child.stdin?.end();
  }

  /** Only before it has begun. */
  dismiss(): Promise<void> {
    this.child.kill('SIGKILL');
    return this.exited;
  }
}
