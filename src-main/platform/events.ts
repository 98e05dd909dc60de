import { randomBytes } from 'node:crypto';
import type { Actor } from './command';

/** Payloads by event type. Each feature adds its own by declaration merging. */
export interface EventPayloads {
  'file.changed': { path: string; revision: string };
}

export type WorkbenchEvent = {
  [Type in keyof EventPayloads]: {
    sequence: number;
    time: string;
    actor: Actor;
    type: Type;
    data: EventPayloads[Type];
  };
}[keyof EventPayloads];

type Listener = (event: WorkbenchEvent) => void;

const KEPT_EVENTS = 2000;

/** Numbers events and keeps the latest, so that a client can resume after a drop. */
export class EventLog {
  /** Tells this service's numbers from those of one that ran before it. */
  readonly epoch = randomBytes(4).toString('hex');
  private sequence = 0;
  private readonly recent: WorkbenchEvent[] = [];
  private readonly listeners = new Set<Listener>();

  get lastSequence(): number {
    return this.sequence;
  }

  emit<Type extends keyof EventPayloads>(type: Type, data: EventPayloads[Type], actor: Actor) {
    const time = new Date().toISOString();
    const event = { sequence: ++this.sequence, time, actor, type, data } as WorkbenchEvent;
    this.recent.push(event);
    if (this.recent.length > KEPT_EVENTS) this.recent.shift();
    for (const listener of this.listeners) listener(event);
  }

  /** The events after a number, or undefined if some of them are no longer kept. */
  after(sequence: number): WorkbenchEvent[] | undefined {
    const missed = this.sequence - sequence;
    if (!Number.isInteger(missed) || missed < 0 || missed > this.recent.length) return undefined;
    return this.recent.slice(this.recent.length - missed);
  }

  subscribe(listener: Listener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}
