import { LRUCache } from 'lru-cache';
import { actorKey, type Actor } from './command';

/** Which of several things, such as cases, each actor last saw the engineer to have open. */
export class Glances {
  private readonly seen = new LRUCache<string, string>({ max: 1000 });

  note(actor: Actor, open: string): void {
    this.seen.set(actorKey(actor), open);
  }

  hasMissed(actor: Actor, open: string): boolean {
    return (this.seen.get(actorKey(actor)) ?? open) !== open;
  }
}
