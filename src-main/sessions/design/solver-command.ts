import { z } from 'zod';
import { defineCommand } from '../../platform/command';
import { invalid, WorkbenchError } from '../../platform/errors';
import type { JsonObject } from '../../platform/json';
import { alternativesHint } from '../../platform/suggest';
import { sessionArgument, timeoutArgument } from '../calls';
import { START, type LiveModel } from '../model';
import { designTurn, refuseWhileOptimizing, type DesignServices } from './calls';
import { SESSION_COMMANDS } from './schema';

type CommandName = (typeof SESSION_COMMANDS)[number];

const COMMANDS: Record<CommandName, (model: LiveModel) => Promise<JsonObject>> = {
  async residual({ link }) {
    const { solved, residual_norm } = await link.request('design_state', {});
    return { solved, residual_norm };
  },

  async reset(model) {
    refuseWhileOptimizing(model.design);
    await model.rewind(START);
    return { solved: false, inputs: model.design.inputs };
  },

  async write_output(model) {
    await model.design.requireSolved();
    const { files } = await model.link.request('write_output', {});
    return { files: files.map(({ file }) => file) };
  },
};

export function solverCommand(services: DesignServices) {
  return defineCommand({
    name: 'session_command',
    description:
      'Run a command of the solver. residual: the norm for the kept state. reset: back to the ' +
      "inputs of the start, with no solution. write_output: the case's own output of this state.",
    toolset: 'design',
    effect: 'write',
    input: z.object({
      ...sessionArgument,
      command: z.string().describe('One of the `commands` of session_status'),
      arguments: z.record(z.string(), z.unknown()).default({}),
      ...timeoutArgument,
    }),
    output: z.object({
      session_id: z.string(),
      command: z.string(),
      result: z.record(z.string(), z.unknown()),
    }),
    hasArrays: true,
    async handler(input, context) {
      const command = SESSION_COMMANDS.find((name) => name === input.command);
      if (!command) {
        throw new WorkbenchError(
          'UnknownCommand',
          `The solver has no command "${input.command}".`,
          {
            hint: alternativesHint(input.command, [...SESSION_COMMANDS], 'commands'),
          },
        );
      }
      const [unknown] = Object.keys(input.arguments);
      if (unknown !== undefined)
        throw invalid(`${command} has no argument "${unknown}".`, 'It takes none.');
      return designTurn(services, command, input, context, async (design, model) => {
        const result = await COMMANDS[command](model);
        design.counters.commands++;
        return { command, result };
      });
    },
  });
}
