import type { Actor, Command, CommandContext } from '../platform/command';
import { toFailure, WorkbenchError, type Failure } from '../platform/errors';
import { isObject } from '../platform/json';
import type { PathPolicy } from '../platform/paths';
import { nearestName } from '../platform/suggest';
import { MAX_CALLS_AT_ONCE } from './limits';
import { readArguments } from './read-arguments';
import { shapeReply } from './reply';

export type Outcome = { ok: true; result: unknown; asJson(): unknown } | Failure;

export interface CallRecord {
  actor: Actor;
  command: Command;
  input: unknown;
  outcome: Outcome;
  seconds: number;
}

export interface CallObserver {
  noteAgent(actor: Actor): void;
  record(call: CallRecord): void;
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
    const started = performance.now();
    let command: Command | undefined;
    let outcome: Outcome;
    this.observer.noteAgent(context.actor);
    this.calls++;
    try {
      this.refuseIfFlooded();
      command = this.find(name);
      const { input, fullArrays } = readArguments(command, given, this.paths);
      if (name === CALL_TOOL) {
        // The inner call is the one that is checked, shaped and recorded.
        const inner = { ...(isObject(input.arguments) && input.arguments) };
        if (fullArrays) inner.full_arrays = true;
        return await this.call(String(input.name), inner, context);
      }
      const result = await command.handler(input, context);
      const { verbatim } = command;
      outcome = { ok: true, result, asJson: () => shapeReply(result, { fullArrays, verbatim }) };
    } catch (error) {
      outcome = toFailure(error);
      if (outcome.error.type === 'InternalError') console.error(`${name} failed:`, error);
    } finally {
      this.calls--;
    }
    const seconds = (performance.now() - started) / 1000;
    if (command)
      this.observer.record({ actor: context.actor, command, input: given, outcome, seconds });
    return outcome;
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
