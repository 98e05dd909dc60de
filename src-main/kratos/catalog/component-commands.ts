import { z } from 'zod';
import { pageArguments, pageSchema } from '../../platform/arguments';
import { defineCommand } from '../../platform/command';
import { nearestName } from '../../platform/suggest';
import type { Kratos } from '../kratos';
import { PUBLISHED_APPLICATIONS } from '../wheels';
import { applicationTest, listArguments, nameFilter, nameMatches, pageOf } from './listing';
import { SourceTree, type DeclaredKind } from './source-tree';

const VARIABLE_TYPES = [
  'double',
  'array_1d_3',
  'bool',
  'int',
  'unsigned_int',
  'vector',
  'matrix',
  'string',
  'flags',
  'array_1d_4',
  'array_1d_6',
  'array_1d_9',
  'other',
] as const;
const MAX_SIMILAR = 10;

const componentSchema = z.object({
  name: z.string(),
  application: z.string(),
  compiled: z.boolean().describe('False if only the source tree has it'),
  dimension: z.number().nullish().describe('Of a law'),
  strain_size: z.number().nullish().describe('Of a law'),
});

function listCommand<const Key extends string>(kratos: Kratos, key: Key, kind: DeclaredKind) {
  return defineCommand({
    name: `kratos_list_${key}`,
    description: `The ${key.replace('_', ' ')} of the installed Kratos, and of a source tree if one is set.`,
    toolset: 'environment',
    effect: 'read',
    input: z.object(listArguments),
    output: z.looseObject({ ...pageSchema.shape, [key]: z.array(componentSchema) }),
    async handler(input, context) {
      await kratos.require(context);
      const source = await SourceTree.find();
      const isOfApplication = applicationTest(input.application, kratos, source);
      const built = (await kratos.catalog.components())[kind];
      const declared = (await source?.declared(kind)) ?? [];
      const unbuilt = new Map(
        declared
          .filter(({ name }) => !built.has(name))
          .map((found) => [`${found.application}.${found.name}`, found]),
      );
      const matching = [
        ...[...built.values()].map((found) => ({ ...found, compiled: true })),
        ...[...unbuilt.values()].map((found) => ({ ...found, compiled: false })),
      ].filter(
        ({ name, application }) =>
          isOfApplication(application) && nameMatches(name, input.name_filter),
      );
      const [rows, page] = pageOf(matching, input);
      return { [key]: rows, ...page };
    },
  });
}

function similarNames(name: string, known: string[]): string[] {
  const nearest = nearestName(name, known);
  const containing = known.filter((candidate) => nameMatches(candidate, name));
  return [...new Set([...(nearest ? [nearest] : []), ...containing])].slice(0, MAX_SIMILAR);
}

export function componentCommands(kratos: Kratos) {
  const applications = defineCommand({
    name: 'kratos_list_applications',
    description:
      'The applications that are installed, that have a wheel, or that a source tree has.',
    toolset: 'environment',
    effect: 'read',
    input: z.object({}),
    output: z.object({
      applications: z.array(
        z.object({ name: z.string(), compiled: z.boolean(), has_wheel: z.boolean() }),
      ),
      num_compiled: z.number(),
      num_source: z.number(),
    }),
    async handler(_input, context) {
      const compiled = (await kratos.require(context)).facts.compiled_applications;
      const inSource = (await SourceTree.find())?.applications ?? [];
      const names = [...new Set([...compiled, ...inSource, ...PUBLISHED_APPLICATIONS])].sort();
      return {
        applications: names.map((name) => ({
          name,
          compiled: compiled.includes(name),
          has_wheel: PUBLISHED_APPLICATIONS.includes(name),
        })),
        num_compiled: compiled.length,
        num_source: inSource.length,
      };
    },
  });

  const variables = defineCommand({
    name: 'kratos_list_variables',
    description: 'The names of the variables that the installed Kratos has, under their types.',
    toolset: 'environment',
    effect: 'read',
    input: z.object({
      type_filter: z.enum(VARIABLE_TYPES).nullish(),
      name_filter: nameFilter,
      ...pageArguments(500),
    }),
    output: z.looseObject(pageSchema.shape),
    async handler(input, context) {
      await kratos.require(context);
      const types = input.type_filter ? [input.type_filter] : VARIABLE_TYPES;
      const all = [...(await kratos.catalog.components()).variables.values()];
      const matching = all.filter(
        ({ name, type }) =>
          types.some((wanted) => wanted === type) && nameMatches(name, input.name_filter),
      );
      const [rows, page] = pageOf(matching, input);
      const groups = types.map(
        (type) => [type, rows.filter((row) => row.type === type).map(({ name }) => name)] as const,
      );
      return { ...Object.fromEntries(groups), ...page };
    },
  });

  const variableInfo = defineCommand({
    name: 'kratos_get_variable_info',
    description:
      'For each name, whether Kratos has such a variable and of which type, or similar names.',
    toolset: 'environment',
    effect: 'read',
    input: z.object({ names: z.array(z.string().min(1).max(200)).max(200) }),
    output: z.record(
      z.string(),
      z.object({
        exists: z.boolean(),
        type: z.string().nullable(),
        application: z.string().optional().describe('If it does not exist, the wheel that has it'),
        component_of: z.string().optional(),
        similar: z.array(z.string()).optional(),
      }),
    ),
    async handler({ names }, context) {
      await kratos.require(context);
      const known = (await kratos.catalog.components()).variables;
      const describe = (name: string) => {
        const found = known.get(name);
        if (found)
          return {
            exists: true,
            type: found.type,
            application: found.application,
            component_of: found.component_of,
          };
        const application = kratos.catalog.wheelWith('variables', name);
        return {
          exists: false,
          type: null,
          application,
          similar: similarNames(name, [...known.keys()]),
        };
      };
      return Object.fromEntries(names.map((name) => [name, describe(name)]));
    },
  });

  return [
    applications,
    listCommand(kratos, 'elements', 'elements'),
    listCommand(kratos, 'conditions', 'conditions'),
    listCommand(kratos, 'constitutive_laws', 'laws'),
    variables,
    variableInfo,
  ] as const;
}
