import { z } from 'zod';
import type { JsonObject } from './json';

export const actorSchema = z.object({
  kind: z.enum(['engineer', 'agent', 'system']),
  name: z.string(),
  instance: z.string().optional().describe('Tells agents of one name apart'),
});

export type Actor = z.infer<typeof actorSchema>;

export const SYSTEM_ACTOR: Actor = { kind: 'system', name: 'Workbench' };

export function actorKey(actor: Actor): string {
  return `${actor.kind}:${actor.name}:${actor.instance}`;
}

export const TOOLSETS = [
  'workbench',
  'environment',
  'cases',
  'meshes',
  'jobs',
  'studies',
  'pipelines',
  'results',
  'sessions',
  'design',
  'view',
  'history',
] as const;

export type Toolset = (typeof TOOLSETS)[number];

/** `show` changes only what the window shows; `destructive` may replace or end something. */
export const effectSchema = z.enum(['read', 'show', 'write', 'destructive']);

export type Effect = z.infer<typeof effectSchema>;

/** `diff`: each write to a file. `none`: the call edits nothing. Its writes are still reviewed. */
export type Approval = 'call' | 'diff' | 'none';

export interface CommandContext {
  actor: Actor;
  /** Aborts when the caller hangs up or the service stops. */
  signal: AbortSignal;
  /** Tells a waiting caller how far the work is. `describe` runs only if the caller listens. */
  reportProgress(describe: () => string): void;
}

/** An operation, declared once. The MCP tool, REST route, CLI call and docs derive from it. */
export interface Command<
  Name extends string = string,
  Input extends z.ZodObject = z.ZodObject,
  Output extends z.ZodType = z.ZodType,
> {
  name: Name;
  description: string;
  toolset: Toolset;
  /** Listed to agents by default. */
  core?: boolean;
  effect: Effect;
  /** What the engineer reviews when agents must ask; by default the call with its arguments. */
  approval?: Approval | ((input: JsonObject) => Approval);
  /** Whether this call of a reading command runs a user's program or writes a file, and so counts as a write. */
  runsCode?: (input: JsonObject) => boolean;
  engineerOnly?: boolean;
  input: Input;
  output: Output;
  /** Arguments that are paths: they reach the handler absolute and inside the allowed roots. */
  paths?: readonly (keyof z.output<Input> & string)[];
  /** The reply can hold long numeric arrays, so the tool advertises `full_arrays`. */
  hasArrays?: boolean;
  /** Reply keys, at any depth, whose arrays are lists or documents and never summarised. */
  verbatim?: readonly string[];
  handler(input: z.output<Input>, context: CommandContext): Promise<z.output<Output>>;
}

export function defineCommand<
  const Name extends string,
  Input extends z.ZodObject,
  Output extends z.ZodType,
>(command: Command<Name, Input, Output>): Command<Name, Input, Output> {
  return command;
}

/** Input and output types by command name, for typed clients. */
export type CommandTypes<Commands extends readonly { name: string }[]> = {
  [C in Commands[number] as C['name']]: C extends { input: infer Input; output: infer Output }
    ? { input: z.input<Input>; output: z.output<Output> }
    : never;
};
