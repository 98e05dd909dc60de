import { nowSeconds } from '../platform/clock';
import type { Actor, Command } from '../platform/command';
import type { Failure } from '../platform/errors';
import type { EventLog } from '../platform/events';
import { stringAt } from '../platform/json';
import type { ActivityEntry, Agent } from './schema';

const KEPT_ENTRIES = 1000;
const KEPT_AGENTS = 50;
const AGENT_PRESENCE_SECONDS = 600;
const AGENT_ANNOUNCE_SECONDS = 30;
const SUBJECT_KEYS = [
  'path',
  'file',
  'case_dir',
  'directory',
  'parameters_file',
  'job_id',
  'example',
];

interface Call {
  actor: Actor;
  command: Command;
  input: unknown;
  outcome: { ok: true; result: unknown } | Failure;
  seconds: number;
}

/** Who has called what. */
export class Activity {
  private readonly entries: ActivityEntry[] = [];
  private readonly lastSeen = new Map<string, number>();
  private lastId = 0;

  constructor(private readonly events: EventLog) {}

  /** Newest first. */
  list(): ActivityEntry[] {
    return this.entries.toReversed();
  }

  agents(): Agent[] {
    return [...this.lastSeen]
      .map(([name, last_seen]) => ({ name, last_seen }))
      .filter(({ last_seen }) => nowSeconds() - last_seen < AGENT_PRESENCE_SECONDS);
  }

  noteAgent(actor: Actor): void {
    if (actor.kind !== 'agent') return;
    if (nowSeconds() - (this.lastSeen.get(actor.name) ?? 0) < AGENT_ANNOUNCE_SECONDS) return;
    this.lastSeen.delete(actor.name);
    this.lastSeen.set(actor.name, nowSeconds());
    const [oldest] = this.lastSeen.keys();
    if (this.lastSeen.size > KEPT_AGENTS) this.lastSeen.delete(oldest);
    this.events.emit('agents.changed', { agents: this.agents() }, actor);
  }

  record({ actor, command, input, outcome, seconds }: Call): void {
    // The window reads all the time, merely to draw.
    if (actor.kind === 'engineer' && command.effect === 'read') return;
    const subjects = [input, outcome.ok && outcome.result].flatMap((source) =>
      SUBJECT_KEYS.flatMap((key) => stringAt(source, key) ?? []),
    );
    const entry: ActivityEntry = {
      id: ++this.lastId,
      time: nowSeconds(),
      actor,
      command: command.name,
      effect: command.effect,
      subject: subjects.at(0)?.slice(0, 500) ?? null,
      ok: outcome.ok,
      error: outcome.ok ? null : outcome.error.message.slice(0, 500),
      seconds,
    };
    this.entries.push(entry);
    if (this.entries.length > KEPT_ENTRIES) this.entries.shift();
    this.events.emit('activity.added', entry, actor);
  }
}
