import { mkdir, readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import type { EntryChoice } from '../cases/analysis-entry';
import { settingsFile } from '../cases/case-settings';
import type { CaseArguments, Cases } from '../cases/cases';
import { preflight } from '../jobs/preflight';
import type { Staleness } from '../jobs/staleness';
import { threadsFor } from '../kratos/threads';
import { nowSeconds, timestampedId, waitAtMost } from '../platform/clock';
import { SYSTEM_ACTOR, type Actor, type CommandContext } from '../platform/command';
import { errorMessage, WorkbenchError } from '../platform/errors';
import { Glances } from '../platform/glances';
import type { Blueprint } from './blueprint';
import { LiveModel } from './model';
import { SessionRecords } from './records';
import { isLive, type SessionStatus } from './schema';
import { Session } from './session';
import { prepareBlueprint, refuseUnsupported } from './start';
import { BEFORE_START } from './status';
import { WorkerLink } from './worker-link';

export interface StartRequest extends CaseArguments, EntryChoice {
  isolate: boolean;
  force: boolean;
  omp_threads?: number;
}

const IDLE_CHECK_MS = 250;
const FOLLOW_SECONDS = 10;

function numberFromEnvironment(name: string, usual: number): number {
  const given = Number(process.env[name] || usual);
  return given >= 0 ? given : usual;
}

/** This service's live sessions, and the records of ended ones. */
export class Sessions {
  private readonly all = new Map<string, Session>();
  private readonly glances = new Glances();
  private readonly folder: string;
  private readonly limit = numberFromEnvironment('KRATOS_MCP_MAX_SESSIONS', 4);
  private readonly idleTimeout = numberFromEnvironment('KRATOS_MCP_SESSION_IDLE_TIMEOUT', 3600);
  private readonly timer = setInterval(() => this.closeIdle(), IDLE_CHECK_MS).unref();

  constructor(
    private readonly cases: Cases,
    private readonly staleness: Staleness,
    /** The one that an open window shows. */
    private readonly shownId: () => string | undefined,
  ) {
    this.folder = path.join(cases.services.home, 'sessions');
    // An undo or an edit by hand changes the declarations too.
    cases.services.events.subscribe((event) => {
      if (event.type !== 'file.changed') return;
      const caseDir = path.dirname(event.data.path);
      if (event.data.path === settingsFile(caseDir)) void this.followDeclarations(caseDir);
    });
  }

  get live(): Session[] {
    return [...this.all.values()].filter((session) => session.isLive);
  }

  async load(): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    for (const id of await readdir(this.folder)) {
      const records = new SessionRecords(path.join(this.folder, id));
      const status = await records.load().catch((error) => console.error(errorMessage(error)));
      if (status) this.track(status, records);
      if (status?.state === 'lost') await records.close();
    }
  }

  /** Newest first. */
  list(): SessionStatus[] {
    const statuses = [...this.all.values()].map(({ status }) => status);
    return statuses.sort((first, second) => second.created_at - first.created_at);
  }

  /** The session with that id, or else the one that the engineer has open, or else the only one. */
  find(id: string | undefined, actor: Actor, purpose: 'read' | 'write'): Session {
    if (id === undefined) return this.findOpen(actor, purpose);
    const session = this.all.get(id);
    if (session) return session;
    throw new WorkbenchError('SessionNotFound', `There is no session "${id}".`, {
      status: 404,
      hint: 'session_list gives the ids.',
    });
  }

  noteSeen(actor: Actor, id: string): void {
    this.glances.note(actor, id);
  }

  async start(request: StartRequest, context: CommandContext) {
    const { cases } = this;
    const { actor } = context;
    const location = await cases.locate(request, actor, 'write');
    const { build } = await cases.services.kratos.require(context);
    const inspected = await cases.validate(location, request);
    refuseUnsupported(inspected);
    const warnings = await preflight(inspected, { hasScript: false, force: request.force }, cases);
    this.refuseIfFull();

    const records = new SessionRecords(path.join(this.folder, timestampedId()));
    const session_id = path.basename(records.folder);
    const entry = cases.claims.enter(inspected.case_dir, `session ${session_id}`, request.isolate);
    let blueprint: Blueprint;
    try {
      await mkdir(records.folder, { recursive: true });
      await this.staleness.record(records.folder, inspected, null);
      blueprint = await prepareBlueprint(inspected, records, entry.isolate, cases.services);
      // Another may have started meanwhile.
      this.refuseIfFull();
    } catch (error) {
      entry.release();
      await rm(records.folder, { recursive: true, force: true });
      throw error;
    }
    const status: SessionStatus = {
      ...BEFORE_START,
      session_id,
      actor,
      case_dir: blueprint.loaded.case_dir,
      original_case_dir: inspected.case_dir,
      parameters_file: inspected.parameters_file,
      isolated: entry.isolate,
      created_at: nowSeconds(),
      log_file: records.logFile,
      warnings: [...entry.warnings, ...warnings],
    };
    const session = this.track(status, records, entry.release);
    this.noteSeen(actor, session.id);
    cases.services.events.emit('session.created', status, actor);

    const threads = request.omp_threads ?? threadsFor(inspected.nodeCount);
    const { case_dir, log_file } = status;
    const started = session.start(
      () =>
        WorkerLink.start(build, {
          kind: 'session',
          entry: inspected.entry,
          case_dir,
          log_file,
          threads,
        }),
      async (link) => {
        const [summary] = await Promise.all([
          link.request('build', { parameters: blueprint.document.text }),
          blueprint.keepInputs(),
        ]);
        const model = new LiveModel(link, blueprint, summary, threads, inspected);
        await model.design.follow();
        return model;
      },
    );
    void session.inputs.check();
    return { session, started };
  }

  /** Gives the warnings of the case's sessions. A busy one follows when its turn comes. */
  async followDeclarations(caseDir: string): Promise<string[]> {
    const warnings: string[] = [];
    const follow = async ({ design }: LiveModel) => {
      await design.follow();
      warnings.push(...design.warnings);
    };
    const turns = this.live
      .filter(({ status }) => status.original_case_dir === caseDir)
      .map((session) => session.change({ type: 'declarations' }, follow));
    await waitAtMost(Promise.allSettled(turns), FOLLOW_SECONDS);
    return [...warnings];
  }

  async dispose(): Promise<void> {
    clearInterval(this.timer);
    await Promise.all(this.live.map((session) => session.abandon()));
  }

  private findOpen(actor: Actor, purpose: 'read' | 'write'): Session {
    const { live } = this;
    const session = this.all.get(this.shownId() ?? '') ?? (live.length === 1 ? live[0] : undefined);
    if (!session) {
      const ids = live.map(({ id }) => id).join(', ');
      throw new WorkbenchError(
        'NoOpenSession',
        'No session is named, and the engineer has none open.',
        {
          status: 409,
          hint: ids ? `Give one of these as session_id: ${ids}.` : 'Start one with session_start.',
        },
      );
    }
    if (purpose === 'write' && this.glances.hasMissed(actor, session.id)) {
      throw new WorkbenchError('OpenSessionChanged', `The open session is now ${session.id}.`, {
        status: 409,
        hint: 'Look at it with session_status, or name the session_id that you mean.',
      });
    }
    this.noteSeen(actor, session.id);
    return session;
  }

  private refuseIfFull(): void {
    const { live } = this;
    if (live.length < this.limit) return;
    throw new WorkbenchError(
      'TooManySessions',
      `${this.limit} sessions are open, which is the limit.`,
      {
        status: 429,
        hint: `End one with session_close (${live.map(({ id }) => id).join(', ')}), or raise KRATOS_MCP_MAX_SESSIONS.`,
      },
    );
  }

  private track(status: SessionStatus, records: SessionRecords, release = () => {}): Session {
    const { events } = this.cases.services;
    const inputs = this.staleness.follow(records.folder, () =>
      events.emit('session.updated', session.status, SYSTEM_ACTOR),
    );
    const session: Session = new Session(status, records, inputs, (changed) => {
      if (!isLive(changed.state)) release();
      events.emit('session.updated', changed, changed.advancing ?? SYSTEM_ACTOR);
    });
    this.all.set(session.id, session);
    return session;
  }

  private closeIdle(): void {
    for (const session of this.live) {
      if (session.id === this.shownId()) session.touch();
      if (this.idleTimeout === 0 || session.idleSeconds < this.idleTimeout) continue;
      void session.close(SYSTEM_ACTOR, true, `It was idle for ${this.idleTimeout} s.`);
    }
  }
}
