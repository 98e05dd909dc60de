import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import { waitAtMost } from '../platform/clock';
import type { Actor } from '../platform/command';
import { WorkbenchError } from '../platform/errors';
import type { EventLog } from '../platform/events';
import type { Annotation, viewOutcomeSchema, ViewState } from './schema';

export interface WindowAnswer {
  outcome?: z.infer<typeof viewOutcomeSchema>;
  message?: string;
  image?: string;
}

const ANSWER_SECONDS = 20;
const MAX_ANNOTATIONS = 200;

/** What the engineer's window shows, as it last reported, and the pins in it. */
export class SharedView {
  private reported?: ViewState;
  private windows = 0;
  private readonly questions = new Map<string, (answer: WindowAnswer) => void>();
  private pins: Annotation[] = [];
  private lastPinId = 0;

  constructor(private readonly events: EventLog) {}

  get isOpen(): boolean {
    return this.windows > 0;
  }

  /** Undefined while no window is open. */
  get state(): ViewState | undefined {
    return this.isOpen ? this.reported : undefined;
  }

  /** Counts a window as open until the returned function is called. */
  attachWindow(): () => void {
    this.windows++;
    return () => this.windows--;
  }

  selectedPart(): string | null {
    const selection = this.state?.selection;
    return selection?.kind === 'part' ? selection.model_part : null;
  }

  report(state: ViewState, requestId: string | undefined, answer: WindowAnswer): void {
    this.reported = state;
    this.questions.get(requestId ?? '')?.(answer);
  }

  /** `announce` emits the event that the window is to answer. */
  async ask(announce: (requestId: string) => void): Promise<WindowAnswer> {
    if (!this.isOpen) {
      throw new WorkbenchError('NoWindow', 'No window is open.', {
        status: 409,
        hint: 'Ask the engineer to open the workbench. All other tools work without it.',
      });
    }
    const id = randomUUID();
    const answer = new Promise<WindowAnswer>((resolve) => this.questions.set(id, resolve));
    announce(id);
    const isAnswered = await waitAtMost(answer, ANSWER_SECONDS);
    this.questions.delete(id);
    if (isAnswered) return answer;
    throw new WorkbenchError('WindowBusy', `The window did not answer in ${ANSWER_SECONDS} s.`, {
      status: 504,
      hint: 'It may be loading a large model. view_get tells what it shows.',
    });
  }

  /** `isShown`: the window shows the model that is asked about, so its ids mean the same. */
  selected(kind: 'node' | 'element', isShown: boolean): { id: number; model_part?: string } {
    const selection = isShown ? this.state?.selection : undefined;
    if (selection?.kind === kind && selection.id !== null) {
      return { id: selection.id, model_part: selection.model_part ?? undefined };
    }
    const picked = selection
      ? `has selected a ${selection.kind}`
      : 'has selected nothing in this model';
    throw new WorkbenchError('NoSelection', `No ${kind} is named, and the engineer ${picked}.`, {
      status: 409,
      hint: `Give ${kind}_id. view_get tells what is selected.`,
    });
  }

  annotationsOf(caseDir: string | undefined): Annotation[] {
    return this.pins.filter(({ case_dir }) => case_dir === caseDir);
  }

  /** The oldest give way once there are too many. */
  pin(annotation: Omit<Annotation, 'id'>): Annotation {
    const pinned = { id: ++this.lastPinId, ...annotation };
    this.setPins([...this.pins, pinned].slice(-MAX_ANNOTATIONS), annotation.actor);
    return pinned;
  }

  unpin(annotations: Annotation[], actor: Actor): void {
    this.setPins(
      this.pins.filter((pin) => !annotations.includes(pin)),
      actor,
    );
  }

  private setPins(annotations: Annotation[], actor: Actor): void {
    this.pins = annotations;
    this.events.emit('annotations.changed', { annotations }, actor);
  }
}
