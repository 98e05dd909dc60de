import path from 'node:path';
import { z } from 'zod';
import type { Actor, Command, CommandContext } from '../../platform/command';
import { WorkbenchError } from '../../platform/errors';
import { objectAt, type JsonObject } from '../../platform/json';
import { alternativesHint } from '../../platform/suggest';
import { addCondition } from '../conditions/add';
import { conditionSchema } from '../conditions/schema';
import type { Cases } from '../cases';
import { declarationsSchema } from '../interface/declarations';
import { createProject } from '../templates/create-project';
import { meshRecipeSchema } from '../templates/mesh-recipe';
import { fillTemplate, resolvePlaceholders } from '../templates/placeholders';
import { TEMPLATES } from '../templates/registry';
import type { CommandPreset, Preset, TemplatePreset } from './registry';

function refuseUnknown(overrides: JsonObject, names: string[]): void {
  const unknown = Object.keys(overrides).find((name) => !names.includes(name));
  if (unknown === undefined) return;
  throw new WorkbenchError('ValidationError', `The preset has no override "${unknown}".`, {
    hint: alternativesHint(unknown, names, 'overrides'),
  });
}

function parsed<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new WorkbenchError('ValidationError', z.prettifyError(result.error), {
    hint: 'list_presets shows the form of each override.',
  });
}

function dropConditions(parameters: JsonObject): void {
  const lists = objectAt(parameters, 'processes');
  for (const list of ['constraints_process_list', 'boundary_conditions_process_list']) {
    if (list in lists) lists[list] = [];
  }
}

export async function writeTemplatePreset(
  preset: TemplatePreset,
  given: JsonObject,
  directory: string,
  cases: Cases,
  actor: Actor,
): Promise<void> {
  const template = TEMPLATES[preset.template];
  const placeholders = { ...template.placeholders, ...preset.settings };
  refuseUnknown(
    given,
    Object.keys(placeholders).filter((name) => name !== 'domain_size'),
  );
  const isThermal = Object.values(placeholders).some(({ quantity }) => quantity === 'temperature');
  const units = { units: 'SI', temperature: isThermal ? 'degC' : undefined } as const;
  const overrides = { ...preset.overrides, ...given };
  const values = resolvePlaceholders({ ...template, placeholders }, overrides, units);
  const ofTemplate = Object.entries(values).filter(([name]) => name in template.placeholders);
  const request = {
    ...units,
    directory,
    template: preset.template,
    overrides: Object.fromEntries(ofTemplate),
    mesh: parsed(meshRecipeSchema, fillTemplate(preset.mesh, values)),
    adapt: preset.replaces_conditions ? dropConditions : undefined,
    interface:
      preset.interface && parsed(declarationsSchema, fillTemplate(preset.interface, values)),
    overwrite: false,
  };
  await createProject(request, cases.services, actor);
  const location = await cases.locate({ case_dir: directory }, actor, 'write');
  for (const condition of preset.conditions) {
    const filled = parsed(conditionSchema, fillTemplate(condition, values));
    await addCondition(cases, location, filled, actor);
  }
}

function commandNamed(name: string, commands: readonly Command[]): Command {
  const command = commands.find((candidate) => candidate.name === name);
  if (!command) throw new Error(`No command ${name} makes presets.`);
  return command;
}

export async function runSteps(
  steps: Preset['steps'],
  directory: string,
  commands: readonly Command[],
  context: CommandContext,
): Promise<void> {
  for (const step of steps) {
    const command = commandNamed(step.command, commands);
    const paths = (command.paths ?? [])
      .filter((key) => key in step.arguments)
      .map((key) => [key, path.join(directory, String(step.arguments[key]))]);
    const input = parsed(command.input, { ...step.arguments, ...Object.fromEntries(paths) });
    await command.handler(input, context);
  }
}

export async function writeCommandPreset(
  preset: CommandPreset,
  given: JsonObject,
  directory: string,
  commands: readonly Command[],
  context: CommandContext,
): Promise<void> {
  const { input, paths = [] } = commandNamed(preset.command, commands);
  refuseUnknown(
    given,
    Object.keys(input.shape).filter((name) => !paths.includes(name)),
  );
  const step = {
    command: preset.command,
    arguments: { ...preset.arguments, ...given, directory: '.' },
  };
  await runSteps([step], directory, commands, context);
}
