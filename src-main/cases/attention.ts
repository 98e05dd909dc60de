import type { Actor } from '../platform/command';
import { WorkbenchError } from '../platform/errors';
import type { EventLog } from '../platform/events';
import { Glances } from '../platform/glances';
import type { OpenCase } from './schema';

/** The case that the engineer has open, which is what an omitted `case_dir` means. */
export class Attention {
  private open: OpenCase | null = null;
  private readonly glances = new Glances();

  constructor(private readonly events: EventLog) {}

  get current(): OpenCase | null {
    return this.open;
  }

  set(actor: Actor, open: OpenCase | null): void {
    const isChange = keyOf(open) !== keyOf(this.open);
    this.open = open && { case_dir: open.case_dir, parameters_file: open.parameters_file };
    this.look(actor);
    if (isChange) this.events.emit('case.opened', this.open, actor);
  }

  /** The open case, noting that the actor now knows which it is. */
  look(actor: Actor): OpenCase | null {
    if (this.open) this.glances.note(actor, keyOf(this.open));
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
    if (!this.open || !this.glances.hasMissed(actor, keyOf(this.open)))
      return this.forReading(actor);
    const { case_dir, parameters_file } = this.open;
    const message = `The open case has changed: it is now ${parameters_file} in ${case_dir}.`;
    throw new WorkbenchError('OpenCaseChanged', message, {
      status: 409,
      hint: 'Call case_describe to look at it, or name the case that you mean.',
    });
  }
}

function keyOf(open: OpenCase | null): string {
  return `${open?.case_dir}\0${open?.parameters_file}`;
}
