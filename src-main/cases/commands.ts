import { z } from 'zod';
import { pathArgument } from '../platform/arguments';
import { defineCommand, type Approval } from '../platform/command';
import type { JsonObject } from '../platform/json';
import { temperatureScaleSchema } from '../platform/unit-systems';
import { ANALYSIS_TYPES } from './analysis-entry';
import { settingsFile, settingsTextWithUnits } from './case-settings';
import type { Cases } from './cases';
import { caseDescriptionSchema, recentCaseSchema, unitSystemSchema } from './schema';

export const caseArguments = {
  case_dir: pathArgument.optional().describe('By default the case that the engineer has open'),
  parameters_file: pathArgument
    .optional()
    .describe("By default ProjectParameters.json, or the folder's only one"),
};

/** For those who run a case. */
export const entryArguments = {
  analysis_type: z.enum(ANALYSIS_TYPES).optional(),
  analysis_class: z
    .string()
    .regex(/^[\w.]+:\w+$/, 'must be module:Class')
    .optional(),
  omp_threads: z.int().min(1).max(1024).optional(),
  force: z.boolean().default(false).describe('Run despite errors, unless data would be lost'),
};

/** Running a case edits nothing, but running other code or overriding its checks needs a say. */
export function approvalToRun({ analysis_class, script, force }: JsonObject): Approval {
  return analysis_class || script || force ? 'call' : 'none';
}

const unpromptedArgument = {
  unprompted: z.boolean().optional().describe('From the window, when the engineer did not ask'),
};

const quickArgument = {
  quick: z.boolean().optional().describe('Skip the checks of meshes, Kratos and the physics'),
};

export function caseCommands(cases: Cases) {
  const describe = defineCommand({
    name: 'case_describe',
    description:
      "A case's solver, meshes, materials, conditions, needed applications and problems. " +
      'Runs none of its code.',
    toolset: 'cases',
    core: true,
    effect: 'read',
    input: z.object({ ...caseArguments, ...quickArgument }),
    output: caseDescriptionSchema,
    paths: ['case_dir'],
    verbatim: ['parameters', 'variables'],
    handler: async (input, { actor }) =>
      cases.describe(await cases.locate(input, actor, 'read'), actor, input.quick),
  });

  const open = defineCommand({
    name: 'case_open',
    description: "Open a case in the engineer's window, and describe it.",
    toolset: 'cases',
    effect: 'write',
    approval: 'none',
    input: z.object({
      ...caseArguments,
      case_dir: pathArgument.describe('Or a file in it'),
      ...unpromptedArgument,
      ...quickArgument,
    }),
    output: caseDescriptionSchema,
    paths: ['case_dir'],
    verbatim: ['parameters', 'variables'],
    handler: async (input, { actor }) =>
      cases.open(await cases.locate(input, actor, 'read'), actor, input.quick),
  });

  const close = defineCommand({
    name: 'case_close',
    description: 'Close the open case. Its jobs go on.',
    toolset: 'cases',
    effect: 'write',
    approval: 'none',
    input: z.object(unpromptedArgument),
    output: z.object({ closed: z.boolean() }),
    async handler(_input, { actor }) {
      const closed = cases.attention.current !== null;
      cases.close(actor);
      return { closed };
    },
  });

  const listRecent = defineCommand({
    name: 'list_recent_cases',
    description: 'The cases that were opened last, newest first.',
    toolset: 'cases',
    effect: 'read',
    input: z.object({}),
    output: z.object({ cases: z.array(recentCaseSchema) }),
    async handler() {
      const recent = await cases.recent.list();
      return { cases: recent.filter(({ case_dir }) => cases.services.paths.allows(case_dir)) };
    },
  });

  const setUnits = defineCommand({
    name: 'case_set_units',
    description: "Record which unit system a case's numbers are in. Converts nothing.",
    toolset: 'cases',
    effect: 'write',
    approval: 'diff',
    input: z.object({
      case_dir: caseArguments.case_dir,
      units: unitSystemSchema,
      temperature: temperatureScaleSchema.optional().describe('The scale of its temperatures'),
    }),
    output: z.object({ written_to: z.string(), units: unitSystemSchema }),
    paths: ['case_dir'],
    async handler({ case_dir, units, temperature }, { actor }) {
      const { files, paths } = cases.services;
      const location = await cases.locate({ case_dir }, actor, case_dir ? 'read' : 'write');
      const file = paths.resolve(settingsFile(location.case_dir));
      await files.writeText(
        actor,
        file,
        await settingsTextWithUnits(location.case_dir, units, temperature),
      );
      return { written_to: file, units };
    },
  });

  return [describe, open, close, listRecent, setUnits] as const;
}
