import { LRUCache } from 'lru-cache';
import { actorKey, type Actor } from '../platform/command';
import { WorkbenchError } from '../platform/errors';
import type { EventLog } from '../platform/events';
import type { OpenCase } from './schema';

/** The case that the engineer has open, which is what an omitted `case_dir` means. */
export class Attention {
  private open: OpenCase | null = null;
  private readonly lastSeen = new LRUCache<string, OpenCase>({ max: 1000 });

  constructor(private readonly events: EventLog) {}

  get current(): OpenCase | null {
    return this.open;
  }

  set(actor: Actor, open: OpenCase | null): void {
    const isChange = !isSameCase(open, this.open);
    this.open = open && { case_dir: open.case_dir, parameters_file: open.parameters_file };
    this.look(actor);
    if (isChange) this.events.emit('case.opened', this.open, actor);
  }

  /** The open case, noting that the actor now knows which it is. */
  look(actor: Actor): OpenCase | null {
    if (this.open) this.lastSeen.set(actorKey(actor), this.open);
    return this.open;
  }

  forReading(actor: Actor): OpenCase {
    const open = this.look(actor);
    if (open) return open;
    throw new WorkbenchError('NoOpenCase', 'No case is named, and the engineer has none open.', {
      status: 409,
      hint: 'Name the case, or call case_open.',
    });
  }

  /** Refuses if the engineer has moved to another case since the actor last looked. */
  forWriting(actor: Actor): OpenCase {
    const seen = this.lastSeen.get(actorKey(actor));
    if (!seen || !this.open || isSameCase(seen, this.open)) return this.forReading(actor);
    const { case_dir, parameters_file } = this.open;
    const message = `The open case has changed: it is now ${parameters_file} in ${case_dir}.`;
    throw new WorkbenchError('OpenCaseChanged', message, {
      status: 409,
      hint: `Call case_describe to look at it, or name the one that you mean (${seen.case_dir}).`,
    });
  }
}

function isSameCase(first: OpenCase | null, second: OpenCase | null): boolean {
  return first?.case_dir === second?.case_dir && first?.parameters_file === second?.parameters_file;
}
