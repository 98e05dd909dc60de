import { buildFingerprint } from './fingerprint';
import {
  LauncherProcess,
  type LauncherCommand,
  type Worker,
  type WorkerRequest,
} from './launcher-process';
import type { KratosLocation } from './locate';

/** A Kratos that imports, kept warm so that a worker starts in milliseconds. */
export class KratosBuild {
  readonly fingerprint: string;
  private readonly launchers = new Set<LauncherProcess>();

  private constructor(
    readonly location: KratosLocation,
    readonly command: LauncherCommand,
    private warm: LauncherProcess,
    readonly moduleDir: string,
    private readonly forks: boolean,
  ) {
    this.fingerprint = buildFingerprint(command.python, moduleDir);
  }

  /** Fails with Python's own message if Kratos does not import there. */
  static async probe(location: KratosLocation, command: LauncherCommand): Promise<KratosBuild> {
    const launcher = new LauncherProcess(command);
    const { moduleDir, forks } = await launcher.ready;
    return new KratosBuild(location, command, launcher, moduleDir, forks);
  }

  get hasChanged(): boolean {
    return buildFingerprint(this.command.python, this.moduleDir) !== this.fingerprint;
  }

  async launch(request: WorkerRequest): Promise<Worker> {
    if (!this.warm.isUsable) this.warm = new LauncherProcess(this.command);
    const launcher = this.warm;
    if (!this.forks) this.warm = new LauncherProcess(this.command);
    await launcher.ready;
    const worker = await launcher.launch(request);
    if (launcher !== this.warm) {
      this.launchers.add(launcher);
      void worker.ended.then(() => this.launchers.delete(launcher));
    }
    return worker;
  }

  /** Lets running workers finish, but starts no more. */
  retire(): void {
    this.warm.retire();
  }

  dispose(): void {
    for (const launcher of [this.warm, ...this.launchers]) launcher.dispose();
  }
}
