import { SYSTEM_ACTOR, type Actor, type CommandContext } from '../platform/command';
import { errorMessage, fromFailure, toFailure, WorkbenchError } from '../platform/errors';
import type { EventLog } from '../platform/events';
import { waitWithProgress } from '../platform/progress';
import { SerialQueue } from '../platform/serial-queue';
import { KratosBuild } from './build';
import { Catalog } from './catalog/catalog';
import {
  installApplications,
  type FoundKratos,
  type InstallOutcome,
  type InstallRequest,
} from './install';
import {
  isChosenByUser,
  kratosLocations,
  packageFolder,
  workerEnvironment,
  type KratosLocation,
} from './locate';
import { runOperation, type Limits, type Operations } from './operations';
import type { KratosStatus } from './schema';
import { releaseNumber } from './wheels';
import { unpackWorkers } from './worker-files';

const READY_WAIT_SECONDS = 45;

/** Finds Kratos, installs it where there is none, and notices when it changes. */
export class Kratos {
  status: KratosStatus = {
    state: 'checking',
    version: null,
    applications: [],
    progress: null,
    error: null,
  };
  readonly catalog: Catalog;
  private found?: FoundKratos;
  private readonly builds: KratosBuild[] = [];
  private readonly changes = new SerialQueue();
  private lastChange: Promise<unknown> = Promise.resolve();
  private lastSearch: Promise<unknown> = Promise.resolve();
  private readonly stopping = new AbortController();

  constructor(
    readonly home: string,
    private readonly events: EventLog,
    private readonly environment: NodeJS.ProcessEnv = process.env,
  ) {
    // Looking for a changed build is left to the start of each command, to keep look-ups cheap.
    const ready = () => (this.status.state === 'ready' ? this.found : undefined);
    this.catalog = new Catalog(home, async () => ready() ?? this.require());
  }

  start(): void {
    this.lastSearch = this.change(() => this.search());
    void this.change(async () => {
      const isChosen = kratosLocations(this.home, this.environment).some(isChosenByUser);
      if (!this.found && !isChosen) await this.installNow({ applications: [] }, SYSTEM_ACTOR);
    }).catch(() => {});
  }

  /** Kratos as it is now, once any search or install under way has ended. */
  async current(context?: CommandContext): Promise<FoundKratos | undefined> {
    const describe = () => this.status.progress?.message ?? 'Looking for Kratos';
    const wait = (work: Promise<unknown>) =>
      context ? waitWithProgress(work, READY_WAIT_SECONDS, context, describe) : work;
    if (this.status.state === 'missing' || this.isStale()) this.searchAgain();
    if (this.status.state !== 'ready') await wait(this.lastChange);
    return this.status.state === 'ready' ? this.found : undefined;
  }

  async require(context?: CommandContext): Promise<FoundKratos> {
    const found = await this.current(context);
    if (found) return found;
    const { state, error } = this.status;
    if (state === 'missing' && error) throw fromFailure({ ok: false, status: 424, error });
    throw new WorkbenchError('KratosNotReady', 'Kratos is still being installed.', {
      status: 503,
      hint: 'Call kratos_install to wait for it, then try again.',
    });
  }

  /** The applications, if they are known by now or within moments; never waits for an install. */
  async knownApplications(): Promise<string[] | undefined> {
    if (this.isStale()) this.searchAgain();
    if (this.status.state === 'checking') await this.lastSearch;
    return this.found?.facts.compiled_applications;
  }

  async run<Name extends keyof Operations>(
    name: Name,
    input: Operations[Name]['input'],
    limits?: Limits,
  ) {
    return runOperation((await this.require()).build, this.home, name, input, limits);
  }

  install(request: InstallRequest, actor: Actor): Promise<InstallOutcome> {
    return this.change(() => this.installNow(request, actor));
  }

  dispose(): void {
    this.stopping.abort();
    for (const build of this.builds) build.dispose();
  }

  private isStale(): boolean {
    return this.status.state === 'ready' && this.found?.build.hasChanged === true;
  }

  private searchAgain(): void {
    // The cause of a failed install says more than finding nothing again would.
    const { error } = this.status;
    this.publish({ state: 'checking' });
    this.lastSearch = this.change(async () => {
      await this.search();
      if (!this.found && error) this.publish({ error });
    });
  }

  private change<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.changes.run('kratos', work);
    this.lastChange = result.catch(() => {});
    return result;
  }

  private async search(): Promise<void> {
    let failure = new WorkbenchError('KratosNotFound', 'Kratos is not installed.', {
      hint: 'Call kratos_install.',
    });
    for (const location of kratosLocations(this.home, this.environment)) {
      try {
        return this.adopt(await this.probe(location));
      } catch (error) {
        if (isChosenByUser(location)) failure = notImportable(location, error);
      }
    }
    this.adopt(undefined);
    this.publish({ error: toFailure(failure).error });
  }

  private async probe(location: KratosLocation): Promise<FoundKratos> {
    const folder = await unpackWorkers(this.home);
    const build = await KratosBuild.probe(location, {
      python: location.python,
      folder,
      environment: {
        ...workerEnvironment(location, folder, this.environment),
        KRATOS_WORKBENCH_PACKAGES: packageFolder(this.home),
      },
      fork: process.platform === 'linux' && !this.environment.KRATOS_WORKBENCH_NO_FORK,
    });
    this.builds.push(build);
    return { build, facts: await runOperation(build, this.home, 'check', {}) };
  }

  private adopt(found: FoundKratos | undefined): void {
    this.found?.build.retire();
    this.found = found;
    this.publish({
      state: found ? 'ready' : 'missing',
      version: found ? releaseNumber(found.facts.version) : null,
      applications: found?.facts.compiled_applications ?? [],
      progress: null,
      error: null,
    });
  }

  private async installNow(request: InstallRequest, actor: Actor): Promise<InstallOutcome> {
    try {
      const outcome = await installApplications(request, {
        home: this.home,
        environment: this.environment,
        signal: this.stopping.signal,
        found: this.found,
        probe: (location) => this.probe(location),
        report: (progress) => this.publish({ state: 'installing', progress, error: null }, actor),
      });
      if (outcome.found !== this.found) this.adopt(outcome.found);
      return outcome;
    } catch (error) {
      const state = this.found ? 'ready' : 'missing';
      this.publish({ state, progress: null, error: toFailure(error).error }, actor);
      throw error;
    }
  }

  private publish(changes: Partial<KratosStatus>, actor = SYSTEM_ACTOR): void {
    this.status = { ...this.status, ...changes };
    this.events.emit('kratos.changed', this.status, actor);
  }
}

function notImportable(location: KratosLocation, error: unknown): WorkbenchError {
  const message = `Kratos does not import from ${location.source}: ${errorMessage(error)}`;
  return new WorkbenchError('KratosNotFound', message, {
    hint:
      location.source === 'KRATOS_WORKBENCH_PYTHON'
        ? `Call kratos_install to add it to ${location.python}, or unset KRATOS_WORKBENCH_PYTHON.`
        : `Check ${location.source} and KRATOS_LIBS, and set KRATOS_WORKBENCH_PYTHON to the ` +
          'interpreter that Kratos was built for. Unset them to use the wheels instead.',
  });
}
