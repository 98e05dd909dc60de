import type { meshCommands } from '../meshes/commands';
import type { topologyCommands } from '../meshes/topology/commands';
import type { Command, CommandContext, CommandTypes } from '../platform/command';
import type { resultCommands } from '../results/commands';
import type { extremesCommand } from '../results/derived/commands';
import type { integrateCommand } from '../results/integrals/commands';
import type { modesCommand } from '../results/modes/commands';

type Tools = CommandTypes<
  [
    ...ReturnType<typeof meshCommands>,
    ...ReturnType<typeof topologyCommands>,
    ...ReturnType<typeof resultCommands>,
    ReturnType<typeof integrateCommand>,
    ReturnType<typeof extremesCommand>,
    ReturnType<typeof modesCommand>,
  ]
>;

type Signatures = Record<string, { input: unknown; output: unknown }>;

export type CallTool<Known extends Signatures = Tools> = <Name extends keyof Known & string>(
  name: Name,
  input: Known[Name]['input'],
) => Promise<Known[Name]['output']>;

/** A report's numbers come from the tools themselves, so the two cannot disagree. */
export function toolCaller<Known extends Signatures = Tools>(
  commands: readonly Command[],
  context: CommandContext,
): CallTool<Known> {
  return async (name, input) => {
    const command = commands.find((candidate) => candidate.name === name);
    if (!command) throw new Error(`${name} is not listed.`);
    const output = await command.handler(command.input.parse(input), context);
    return output as Known[typeof name]['output'];
  };
}
