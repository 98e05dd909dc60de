import { z } from 'zod';
import LINEAR_SOLVERS from '../../../templates/linear-solvers.json';
import { defineCommand } from '../../platform/command';
import { invalid } from '../../platform/errors';
import { isObject, objectAt, objectsIn, type JsonObject, type JsonPath } from '../../platform/json';
import type { Cases } from '../cases';
import type { JsonDocument } from '../json-document';
import { lookUp } from '../templates/registry';
import { editStage, objectSchema, stageArguments, type Stage } from './parameters-file';

const solverChanges = z.object({
  settings: objectSchema.nullish().describe('Merged into solver_settings'),
  linear_solver_preset: z.string().nullish().describe('From list_linear_solver_presets'),
  linear_solver_settings: objectSchema.nullish().describe('On top of the preset, if one is given'),
  time_step: z.number().positive().nullish(),
  start_time: z.number().nullish(),
  end_time: z.number().nullish(),
  domain_size: z.literal([2, 3]).nullish(),
  mesh_file: z.string().min(1).nullish(),
  materials_file: z.string().min(1).nullish(),
});

type SolverChanges = z.infer<typeof solverChanges>;

/** A coupled solver keeps a setting with each of the solvers inside it. */
function holdersOf({ at, settings }: Stage, key: string): JsonPath[] {
  const base = [...at, 'solver_settings'];
  const holders = [...objectsIn(settings.solver_settings, base)].filter(
    ([object]) => key in object,
  );
  return holders.length > 0 ? holders.map(([, path]) => path) : [base];
}

function onlyHolder(stage: Stage, key: string): JsonPath {
  const inner = Object.keys(objectAt(stage.settings, 'solver_settings')).filter((name) =>
    /^(fluid|structure|structural|thermal|solid_domain|fluid_domain)_solver_settings$/.test(name),
  );
  if (inner.length === 0) return [...stage.at, 'solver_settings', key];
  throw invalid(
    `This case couples several solvers, and each has its own ${key}.`,
    `Set it with project_set_setting, under /solver_settings/${inner.join(' or ')}.`,
  );
}

function linearSolverOf(changes: SolverChanges, present: JsonObject): JsonObject | undefined {
  const { linear_solver_preset: preset, linear_solver_settings: given } = changes;
  if (preset)
    return { ...lookUp(LINEAR_SOLVERS, preset, 'linear solver preset').settings, ...given };
  if (!given) return undefined;
  // Another solver would refuse the keys of this one.
  return (given.solver_type ?? present.solver_type) === present.solver_type
    ? { ...present, ...given }
    : given;
}

function updateSolver(
  stage: Stage,
  changes: SolverChanges,
): [JsonDocument, { changed: JsonObject }] {
  const { at, settings } = stage;
  const { time_step, domain_size, mesh_file, materials_file } = changes;
  let { document } = stage;
  const changed: JsonObject = {};
  const merge = (name: string, paths: JsonPath[], value: unknown) => {
    for (const path of paths) document = document.merged(path, value);
    changed[name] = value;
  };
  const everywhere = (key: string, ...inside: string[]) =>
    holdersOf(stage, key).map((path) => [...path, key, ...inside]);

  if (changes.settings) merge('solver_settings', [[...at, 'solver_settings']], changes.settings);
  const linear = linearSolverOf(
    changes,
    objectAt(settings, 'solver_settings', 'linear_solver_settings'),
  );
  if (linear) {
    document = document.with(onlyHolder(stage, 'linear_solver_settings'), linear);
    changed.linear_solver_settings = linear;
  }
  if (time_step) merge('time_step', everywhere('time_stepping', 'time_step'), time_step);
  if (domain_size) merge('domain_size', everywhere('domain_size'), domain_size);
  for (const key of ['start_time', 'end_time'] as const) {
    if (typeof changes[key] === 'number') merge(key, [[...at, 'problem_data', key]], changes[key]);
  }
  if (mesh_file) {
    const value = { input_type: 'mdpa', input_filename: mesh_file.replace(/\.mdpa$/, '') };
    merge('model_import_settings', [onlyHolder(stage, 'model_import_settings')], value);
  }
  if (materials_file) {
    const value = { materials_filename: materials_file };
    merge('material_import_settings', [onlyHolder(stage, 'material_import_settings')], value);
  }
  if (Object.keys(changed).length > 0 && isObject(settings.solver_settings))
    return [document, { changed }];
  throw invalid(
    'There is nothing to change.',
    'Give a setting, for a file that has solver_settings.',
  );
}

export function solverCommands(cases: Cases) {
  const update = defineCommand({
    name: 'project_update_solver',
    description: "Change a case's solver settings, linear solver, times, mesh or materials file.",
    toolset: 'cases',
    effect: 'write',
    approval: 'diff',
    input: z.object({ ...stageArguments, ...solverChanges.shape }),
    output: z.object({
      written_to: z.string(),
      stage: z.string().nullable(),
      changed: objectSchema,
    }),
    paths: ['parameters_file'],
    verbatim: ['changed'],
    async handler(input, { actor }) {
      const reply = await editStage(cases, input, actor, (stage) => updateSolver(stage, input));
      return { ...reply, stage: input.stage ?? null };
    },
  });

  const listPresets = defineCommand({
    name: 'list_linear_solver_presets',
    description: 'Ready linear solver settings by name, for project_update_solver.',
    toolset: 'cases',
    effect: 'read',
    input: z.object({}),
    output: z.record(z.string(), objectSchema),
    handler: async () => LINEAR_SOLVERS,
  });

  return [update, listPresets] as const;
}
