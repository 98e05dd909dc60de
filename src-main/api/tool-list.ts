import { z } from 'zod';
import { TOOLSETS, type Command } from '../platform/command';
import { WorkbenchError } from '../platform/errors';
import type { JsonObject } from '../platform/json';
import { alternativesHint } from '../platform/suggest';

const SELECTIONS: readonly string[] = ['core', 'all', ...TOOLSETS];
const FULL_ARRAYS = z.boolean().default(false).describe('Give long arrays whole');

/** The core tools, and those of a comma-separated list of toolsets. */
export function selectTools(commands: Command[], toolsets: string | undefined): Command[] {
  const wanted = (toolsets ?? '').split(/[,\s]+/).filter(Boolean);
  const unknown = wanted.find((name) => !SELECTIONS.includes(name));
  if (unknown) {
    throw new WorkbenchError('UnknownToolset', `There is no toolset "${unknown}".`, {
      status: 400,
      hint: alternativesHint(unknown, SELECTIONS, 'toolsets'),
    });
  }
  const isAll = wanted.includes('all');
  return commands.filter(
    ({ core, toolset, engineerOnly }) =>
      !engineerOnly && (isAll || core || wanted.includes(toolset)),
  );
}

export function inputSchemaOf({ input, hasArrays }: Command): JsonObject & { type: 'object' } {
  const advertised = hasArrays ? input.extend({ full_arrays: FULL_ARRAYS }) : input;
  const { $schema: _dialect, ...schema } = z.toJSONSchema(advertised, {
    io: 'input',
    // Bounds that no caller meets by accident would only cost an agent's context.
    override({ jsonSchema }) {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      delete jsonSchema.minLength;
      delete jsonSchema.maxLength;
      delete jsonSchema.propertyNames;
      // Several clients reject an array without `items`, which is how a tuple comes out.
      if (jsonSchema.prefixItems) jsonSchema.items = jsonSchema.prefixItems.at(-1);
    },
  });
  return { ...schema, type: 'object', additionalProperties: false };
}

export function describeTool(command: Command) {
  return {
    name: command.name,
    description: command.description,
    inputSchema: inputSchemaOf(command),
    annotations:
      command.effect === 'read'
        ? { readOnlyHint: true }
        : { readOnlyHint: false, destructiveHint: command.effect === 'destructive' },
  };
}
