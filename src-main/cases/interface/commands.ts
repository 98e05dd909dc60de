import { z } from 'zod';
import { defineCommand } from '../../platform/command';
import { toFailure, WorkbenchError } from '../../platform/errors';
import { objectAt, type JsonObject } from '../../platform/json';
import { alternativesHint } from '../../platform/suggest';
import { readCaseSettings, settingsFile, settingsText } from '../case-settings';
import type { Cases } from '../cases';
import { caseArguments } from '../commands';
import { checkInput, checkOutput } from './check';
import {
  declarationsSchema,
  inputDeclarationSchema,
  interfaceNameSchema,
  outputDeclarationSchema,
} from './declarations';
import { faultyDeclaration } from './places';
import { usableDeclarations } from './usable';

function merged<Term>(
  side: 'input' | 'output',
  stored: JsonObject,
  changes: Record<string, Term | null>,
  check: (term: Term) => void,
): JsonObject {
  const terms = { ...stored };
  for (const [name, term] of Object.entries(changes)) {
    if (term === null) {
      if (!Object.hasOwn(terms, name)) {
        throw new WorkbenchError('NotFound', `The case declares no ${side} "${name}".`, {
          status: 404,
          hint: alternativesHint(name, Object.keys(terms), `${side}s`),
        });
      }
      delete terms[name];
      continue;
    }
    try {
      const fault = interfaceNameSchema.safeParse(name).error?.issues[0].message;
      if (fault) throw faultyDeclaration('That is no name.', `${fault}.`);
      check(term);
    } catch (error) {
      const { message, hint = '' } = toFailure(error).error;
      throw faultyDeclaration(`The ${side} "${name}" cannot be declared. ${message}`, hint);
    }
    terms[name] = term;
  }
  return terms;
}

/** `updateSessions` gives the warnings of the case's live sessions. */
export function declareCommand(
  cases: Cases,
  updateSessions: (caseDir: string) => Promise<string[]>,
) {
  return defineCommand({
    name: 'case_declare',
    description:
      "Name inputs and outputs of a case for evaluations, gradients and optimising. Others stay; null removes one. The case's live sessions follow. With neither, lists them.",
    toolset: 'design',
    effect: 'write',
    approval: 'diff',
    input: z.object({
      ...caseArguments,
      inputs: z.record(z.string(), inputDeclarationSchema.nullable()).default({}),
      outputs: z.record(z.string(), outputDeclarationSchema.nullable()).default({}),
    }),
    output: declarationsSchema.extend({
      written_to: z.string().nullable(),
      warnings: z.array(z.string()),
    }),
    paths: ['case_dir'],
    async handler({ inputs, outputs, ...given }, { actor }) {
      const { files, paths } = cases.services;
      const inspected = await cases.inspect(await cases.locate(given, actor, 'write'));
      const file = paths.resolve(settingsFile(inspected.case_dir));
      const isChange = Object.keys({ ...inputs, ...outputs }).length > 0;
      if (isChange) {
        // Only the named entries change, so what others wrote meanwhile is not lost.
        const revision = await files.markRead(actor, file);
        const settings = await readCaseSettings(inspected.case_dir);
        const stored = (side: string) => objectAt(settings, 'interface', side);
        const declared = {
          ...objectAt(settings, 'interface'),
          inputs: merged('input', stored('inputs'), inputs, (one) => checkInput(one, inspected)),
          outputs: merged('output', stored('outputs'), outputs, (one) =>
            checkOutput(one, inspected),
          ),
        };
        const text = settingsText({ ...settings, interface: declared });
        await files.writeText(actor, file, text, { revision });
      }
      const { declarations, warnings } = await usableDeclarations(inspected);
      const ofSessions = await updateSessions(inspected.case_dir);
      return {
        ...declarations,
        written_to: isChange ? file : null,
        warnings: [...new Set([...warnings, ...ofSessions])],
      };
    },
  });
}
