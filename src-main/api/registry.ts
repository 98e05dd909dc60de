import type { Actor, Command, CommandContext } from '../platform/command';
import { runAsCall, type Call } from '../platform/current-call';
import { toFailure, WorkbenchError, type Failure } from '../platform/errors';
import { isObject } from '../platform/json';
import type { PathPolicy } from '../platform/paths';
import { nearestName } from '../platform/suggest';
import { MAX_CALLS_AT_ONCE } from './limits';
import { readArguments } from './read-arguments';
import { shapeReply } from './reply';

export type Outcome = { ok: true; result: unknown; asJson(): unknown } | Failure;

/** The features' say in every call, and their news of who is connected. */
export interface CallObserver {
  noteAgent(actor: Actor): void;
  /** Gives the function to call when that window has gone. */
  noteWindow(): () => void;
  /** Runs the call if its actor may make it. */
  guard(call: Call, run: () => Promise<unknown>): Promise<unknown>;
  record(call: Call, outcome: Outcome, seconds: number): void;
}

export const CALL_TOOL = 'call_tool';

/** The one path of every call, whoever makes it. The reply rules are enforced here. */
export class CommandRegistry {
  private readonly commands = new Map<string, Command>();
  private calls = 0;

  constructor(
    private readonly paths: PathPolicy,
    private readonly observer: CallObserver,
  ) {}

  get callsInFlight(): number {
    return this.calls;
  }

  add(commands: readonly Command[]): void {
    for (const command of commands) {
      if (this.commands.has(command.name)) throw new Error(`${command.name} is declared twice.`);
      this.commands.set(command.name, command);
    }
  }

  list(): Command[] {
    return [...this.commands.values()];
  }

  async call(name: string, given: unknown, context: CommandContext): Promise<Outcome> {
    this.observer.noteAgent(context.actor);
    this.calls++;
    try {
      this.refuseIfFlooded();
      return await this.run({ command: this.find(name), input: {}, context }, given);
    } catch (error) {
      return toFailure(error);
    } finally {
      this.calls--;
    }
  }

  private async run(call: Call, given: unknown): Promise<Outcome> {
    const { command, context } = call;
    const started = performance.now();
    let recorded: Outcome | undefined;
    const record = (outcome: Outcome) => {
      this.observer.record(call, outcome, (performance.now() - started) / 1000);
      return (recorded = outcome);
    };
    try {
      const { input, fullArrays } = readArguments(command, given, this.paths);
      if (command.name === CALL_TOOL) {
        // The inner call is the one that is checked, guarded, shaped and recorded.
        const inner = { ...(isObject(input.arguments) && input.arguments) };
        if (fullArrays) inner.full_arrays = true;
        return await this.call(String(input.name), inner, context);
      }
      call.input = input;
      const success = (result: unknown): Outcome => {
        const asJson = () => shapeReply(result, { fullArrays, verbatim: command.verbatim });
        return { ok: true, result, asJson };
      };
      const handle = () => {
        const work = runAsCall(call, async () => command.handler(input, context));
        // A call that waits for approval may end long after its caller was told so.
        const recordIfLate = (outcome: Outcome) => recorded && record(outcome);
        void work.then(
          (result) => recordIfLate(success(result)),
          (error) => recordIfLate(toFailure(error)),
        );
        return work;
      };
      return record(success(await this.observer.guard(call, handle)));
    } catch (error) {
      const failure = toFailure(error);
      if (failure.error.type === 'InternalError') console.error(`${command.name} failed:`, error);
      return record(failure);
    }
  }

  private find(name: string): Command {
    const command = this.commands.get(name);
    if (command) return command;
    const nearest = nearestName(name, [...this.commands.keys()]);
    throw new WorkbenchError('UnknownTool', `There is no tool "${name.slice(0, 100)}".`, {
      status: 404,
      hint: `${nearest ? `Did you mean ${nearest}? ` : ''}search_tools finds tools by what they do.`,
    });
  }

  private refuseIfFlooded(): void {
    if (this.calls <= MAX_CALLS_AT_ONCE) return;
    throw new WorkbenchError('TooManyCalls', `${MAX_CALLS_AT_ONCE} calls are under way already.`, {
      status: 429,
      hint: 'Wait for some of them to end, then try again.',
    });
  }
}
