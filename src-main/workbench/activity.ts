import type { History } from '../history/history';
import { nowSeconds } from '../platform/clock';
import type { Actor } from '../platform/command';
import type { Call } from '../platform/current-call';
import type { Failure } from '../platform/errors';
import type { EventLog } from '../platform/events';
import { stringAt, type JsonObject } from '../platform/json';
import type { ActivityEntry, Agent } from './schema';

const KEPT_ENTRIES = 1000;
const MAX_ARGUMENT_CHARACTERS = 1000;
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
  'session_id',
  'example',
  'pipeline',
];

/** Who has called what. */
export class Activity {
  private readonly entries: ActivityEntry[] = [];
  private readonly lastSeen = new Map<string, number>();
  private lastId = 0;

  constructor(
    private readonly events: EventLog,
    private readonly history: History,
  ) {}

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

  record(call: Call, outcome: { ok: true; result: unknown } | Failure, seconds: number): void {
    const { command, input } = call;
    const { actor } = call.context;
    // What the window does to draw, or to follow an agent, is not the engineer's doing.
    if (actor.kind === 'engineer' && (command.effect === 'read' || input.unprompted)) return;
    const subjects = [input, outcome.ok && outcome.result].flatMap((source) =>
      SUBJECT_KEYS.flatMap((key) => stringAt(source, key) ?? []),
    );
    const edit = this.history.editOf(call);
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
      arguments: describeArguments(input),
      edit_id: edit?.id ?? null,
      files: [...(edit?.files ?? [])],
    };
    this.entries.push(entry);
    if (this.entries.length > KEPT_ENTRIES) this.entries.shift();
    this.events.emit('activity.added', entry, actor);
  }
}

/** As JSON. Long texts and lists are shortened: a diff or the tool itself tells those. */
function describeArguments(input: JsonObject): string | null {
  const text = JSON.stringify(input, (_key, value: unknown) => {
    if (typeof value === 'string' && value.length > 300) return `${value.slice(0, 300)}…`;
    return Array.isArray(value) && value.length > 20 ? [...value.slice(0, 20), '…'] : value;
  });
  return text === '{}' || text.length > MAX_ARGUMENT_CHARACTERS ? null : text;
}
