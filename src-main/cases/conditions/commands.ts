import { z } from 'zod';
import { pathArgument } from '../../platform/arguments';
import { defineCommand } from '../../platform/command';
import { WorkbenchError } from '../../platform/errors';
import { temperatureScaleSchema, unitSystemSchema } from '../../platform/unit-systems';
import { readCaseSettings } from '../case-settings';
import type { Cases } from '../cases';
import { caseArguments } from '../commands';
import { fileArgument, locateParameters } from '../editing/parameters-file';
import { loadCase } from '../loaded-case';
import { CaseUnits } from '../quantities/case-units';
import { DIMENSIONS, dimensionOf, type Dimension } from '../quantities/dimensions';
import { addCondition, removeCondition } from './add';
import { listConditions } from './list';
import { caseConditionSchema, conditionSchema, quantitySchema } from './schema';

const stage = z.string().nullish().describe('For a multi-stage case');
const written = { written_to: z.string(), changed_files: z.array(z.string()) };
const editing = {
  toolset: 'cases',
  effect: 'write',
  approval: 'diff',
  paths: ['parameters_file'],
} as const;

/** `selectedPart` gives the part that the engineer has selected in the open case. */
export function conditionCommands(cases: Cases, selectedPart: () => string | null | undefined) {
  const add = defineCommand({
    ...editing,
    name: 'add_boundary_condition',
    description:
      'Add a support, load, tie, heat load, wall or inlet, and any conditions that the mesh lacks ' +
      'for it. Values take units ("5 kN") and formulas in x, y, z, t. total_force is spread over ' +
      'the part; line_load is per length and surface_load per area. A positive pressure pushes; ' +
      'a positive pressure_load pulls in 2D and pushes in 3D.',
    core: true,
    input: z.object({
      ...fileArgument,
      ...conditionSchema.shape,
      model_part: z
        .string()
        .min(1)
        .optional()
        .describe('As in Structure.right; by default the selected part'),
      stage,
      replace: z.string().optional().describe('The id of one to take out, from case_conditions'),
    }),
    output: z.object({
      ...written,
      process_list: z.string(),
      added: z.record(z.string(), z.unknown()),
      notes: z.array(z.string()).describe('What else was changed'),
      warnings: z.array(z.string()),
    }),
    async handler({ parameters_file, ...request }, { actor }) {
      const location = await locateParameters(cases, { parameters_file }, actor, 'write');
      const isOpen = location.case_dir === cases.attention.current?.case_dir;
      const model_part = request.model_part ?? (isOpen ? selectedPart() : undefined);
      if (model_part) return addCondition(cases, location, { ...request, model_part }, actor);
      throw new WorkbenchError(
        'NoSelection',
        'No part is named, and none is selected in this case.',
        {
          status: 409,
          hint: 'Give model_part. For picked faces, first call mdpa_create_part_from_selection.',
        },
      );
    },
  });

  const remove = defineCommand({
    ...editing,
    name: 'remove_boundary_condition',
    description:
      'Remove a support, load or other condition, with the helpers that were added for it.',
    input: z.object({ ...fileArgument, id: z.string().describe('From case_conditions'), stage }),
    output: z.object({
      ...written,
      removed: z.object({ kind: z.string(), model_part: z.string() }),
    }),
    async handler(input, { actor }) {
      return removeCondition(
        cases,
        await locateParameters(cases, input, actor, 'write'),
        input,
        actor,
      );
    },
  });

  const list = defineCommand({
    name: 'case_conditions',
    description:
      "A case's supports, loads, ties, heat loads, walls and inlets, with units and resultant forces.",
    toolset: 'cases',
    effect: 'read',
    input: z.object({
      ...caseArguments,
      glyphs: z
        .int()
        .min(0)
        .max(200)
        .default(0)
        .describe('At most this many anchor points for each'),
    }),
    output: z.object({
      units: unitSystemSchema.nullable(),
      temperature: temperatureScaleSchema.nullable(),
      conditions: z.array(caseConditionSchema),
    }),
    paths: ['case_dir'],
    verbatim: ['points', 'normals', 'directions'],
    async handler(input, { actor }) {
      const location = await cases.locate(input, actor, 'read');
      await cases.markRead(location, actor);
      return listConditions(await cases.inspect(location), cases.services, input.glyphs);
    },
  });

  const convert = defineCommand({
    name: 'convert_quantity',
    description:
      'Check a quantity or formula, such as "210 GPa", and give it in the units of a case.',
    toolset: 'cases',
    effect: 'read',
    input: z.object({
      value: quantitySchema,
      dimension: z.enum(Object.keys(DIMENSIONS) as Dimension[]).optional(),
      variable: z.string().optional().describe('Or a Kratos variable of that dimension'),
      case_dir: pathArgument.optional().describe('By default the open case'),
      units: unitSystemSchema.optional().describe('In place of a case; temperatures are then in K'),
    }),
    output: z.object({ value: quantitySchema, unit: z.string() }),
    paths: ['case_dir'],
    async handler(
      { value, variable = '', dimension = dimensionOf(variable), ...given },
      { actor },
    ) {
      const ofCase = async () => {
        const loaded = await loadCase(
          await cases.locate(given, actor, 'read'),
          cases.services.paths,
        );
        return new CaseUnits(await readCaseSettings(loaded.case_dir), [
          ...loaded.settings,
          ...loaded.materials,
        ]);
      };
      const units = given.units
        ? new CaseUnits({ version: 1, units: given.units }, [])
        : await ofCase();
      return { value: units.value(value, dimension), unit: units.unit(dimension) };
    },
  });

  return [add, remove, list, convert] as const;
}
