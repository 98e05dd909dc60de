import { z } from 'zod';

export const actorSchema = z.object({
  kind: z.enum(['engineer', 'agent', 'system']),
  name: z.string(),
});

export type Actor = z.infer<typeof actorSchema>;

export const SYSTEM_ACTOR: Actor = { kind: 'system', name: 'Workbench' };

export function actorKey(actor: Actor): string {
  return `${actor.kind}:${actor.name}`;
}

export const TOOLSETS = ['workbench', 'environment', 'cases', 'meshes', 'jobs', 'results'] as const;

export type Toolset = (typeof TOOLSETS)[number];

export interface CommandContext {
  actor: Actor;
  /** Aborts when the caller hangs up or the service stops. */
  signal: AbortSignal;
  /** Tells a waiting caller how far the work is. */
  reportProgress(message: string): void;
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
  /** `read` changes nothing; `destructive` may replace or end something. */
  effect: 'read' | 'write' | 'destructive';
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
