import { AsyncLocalStorage } from 'node:async_hooks';
import type { Command, CommandContext } from './command';
import type { JsonObject } from './json';

export interface Call {
  command: Command;
  input: JsonObject;
  context: CommandContext;
}

const storage = new AsyncLocalStorage<Call>();

export function runAsCall<Result>(call: Call, work: () => Result): Result {
  return storage.run(call, work);
}

/** The call on whose behalf this code runs, so that a write deep inside it can be attributed. */
export function currentCall(): Call | undefined {
  return storage.getStore();
}
