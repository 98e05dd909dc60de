import { existsSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { pathArgument } from '../../platform/arguments';
import { defineCommand, type CommandContext } from '../../platform/command';
import { invalid } from '../../platform/errors';
import { mapValues } from '../../platform/json';
import { temperatureScaleSchema } from '../../platform/unit-systems';
import { formatKratosJson } from '../format-json';
import type { ReadyCases } from '../presets/ready-cases';
import { unitSystemSchema } from '../schema';
import { claimFiles, createProject, type ProjectRequest } from './create-project';
import { createFromStoredMesh } from './from-stored-mesh';
import { resolvePlaceholders } from './placeholders';
import { TEMPLATES, type Template } from './registry';
import { renderTemplate } from './render';

const valuesSchema = z.record(z.string(), z.unknown());
const overwriteArgument = z
  .boolean()
  .default(false)
  .describe('Replace files that you have not read');
const RUN_STEP = 'Run it with run_simulation.';

const createArguments = z.object({
  directory: pathArgument.optional().describe("A new folder in the workbench's home by default"),
  template: z.string().optional(),
  preset: z.string().optional().describe('From list_presets, in place of template'),
  name: z.string().min(1).default('case'),
  overrides: valuesSchema
    .nullish()
    .describe('Placeholder values, which may have units ("210 GPa"); see list_templates'),
  create_demo_mesh: z.boolean().default(false).describe('1 x 0.2 (x 0.2) m, 10 x 2 (x 2) cells'),
  mesh: z
    .string()
    .optional()
    .describe('A name from list_meshes; the case then has no supports yet'),
  units: unitSystemSchema.optional().describe('Of plain numbers; defaults are converted into it'),
  temperature: temperatureScaleSchema.optional().describe('The scale of plain temperatures'),
  overwrite: overwriteArgument,
});

type CreateArguments = z.output<typeof createArguments>;

function describeTemplate(template: Template) {
  const { mesh, placeholders, next_step: _advice, ...facts } = template;
  const quantities = Object.entries(placeholders).filter(([, { quantity }]) => quantity);
  return {
    ...facts,
    dimensions: Object.keys(mesh.element).map(Number),
    default_element: mesh.element[2] ?? mesh.element[3],
    default_condition: mesh.condition[2] ?? mesh.condition[3],
    placeholders: resolvePlaceholders(template, {}),
    quantities: Object.fromEntries(quantities.map(([name, { quantity }]) => [name, quantity])),
    ...(mesh.element[3] && {
      default_element_3d: mesh.element[3],
      default_condition_3d: mesh.condition[3],
      placeholders_3d: resolvePlaceholders(template, { domain_size: 3 }),
    }),
  };
}

export function templateCommands(ready: ReadyCases) {
  const { services } = ready.cases;

  async function fromPreset(preset: string, given: CreateArguments, context: CommandContext) {
    if (given.mesh !== undefined || given.units === 'mm-N-t-s' || given.temperature === 'K') {
      const hint = 'Give overrides with units ("50 mm"), or use a template.';
      throw invalid('A preset has its own mesh, and is in SI and degrees Celsius.', hint);
    }
    const made = await ready.createPreset({ ...given, preset }, context);
    return { ...made, next_steps: [RUN_STEP], warnings: [] };
  }

  async function fromTemplate(name: string, given: CreateArguments, { actor }: CommandContext) {
    if (given.mesh !== undefined && given.create_demo_mesh) {
      throw invalid('A case takes one mesh.', 'Give either mesh or create_demo_mesh.');
    }
    const stored = given.mesh === undefined ? undefined : await ready.store.get(given.mesh);
    const folderName = path.parse(stored?.name ?? given.name).name || 'case';
    const request: ProjectRequest = {
      ...given,
      template: name,
      directory: given.directory ?? ready.newFolder(folderName),
      overrides: { problem_name: given.name, ...given.overrides },
      mesh: given.create_demo_mesh ? 'demo' : undefined,
    };
    const { template, created, meshFile, dimension, warnings } = await (stored
      ? createFromStoredMesh(request, stored, services, actor)
      : createProject(request, services, actor));
    const { element, condition, simplices, demo } = template.mesh;
    const meshStep =
      `Make ${meshFile} with ${demo ? 'the mesh tools' : 'mdpa_create_structured_mesh'} ` +
      `(element_name ${element[dimension]}, condition_name ${condition[dimension]}, ` +
      `triangles ${simplices}).`;
    return {
      case_dir: request.directory,
      created,
      required_applications: template.required_applications,
      next_steps: [
        ...(existsSync(meshFile) ? [] : [meshStep]),
        `Add ${stored ? 'supports and ' : ''}loads with add_boundary_condition.`,
        ...(template.next_step ? [template.next_step] : []),
        RUN_STEP,
      ],
      warnings,
    };
  }

  const listTemplates = defineCommand({
    name: 'list_templates',
    description: 'Case templates by name, with the placeholders that create_project can override.',
    toolset: 'cases',
    core: true,
    effect: 'read',
    input: z.object({}),
    output: z.record(z.string(), valuesSchema),
    handler: async () => mapValues(TEMPLATES, (template) => describeTemplate(template)),
  });

  const create = defineCommand({
    name: 'create_project',
    description:
      'Write a plain Kratos case. A template has supports but no loads, and overrides ' +
      '{domain_size: 3} gives its 3D form. A preset is ready to run.',
    toolset: 'cases',
    core: true,
    effect: 'destructive',
    approval: 'diff',
    input: createArguments,
    output: z.object({
      case_dir: z.string(),
      created: z.array(z.string()),
      required_applications: z.array(z.string()),
      next_steps: z.array(z.string()),
      warnings: z.array(z.string()),
    }),
    paths: ['directory'],
    async handler(given, context) {
      const { template, preset } = given;
      if (template && !preset) return fromTemplate(template, given, context);
      if (preset && !template) return fromPreset(preset, given, context);
      throw invalid(
        'Give either template or preset.',
        'list_templates and list_presets name them.',
      );
    },
  });

  const createParameters = defineCommand({
    name: 'create_project_parameters',
    description: "A template's ProjectParameters alone, written to a file if one is named.",
    toolset: 'cases',
    effect: 'destructive',
    approval: 'diff',
    input: z.object({
      template: z.string(),
      output_file: pathArgument.nullish(),
      ...createArguments.pick({ overrides: true, units: true, temperature: true }).shape,
      overwrite: overwriteArgument,
    }),
    output: z.object({ parameters: z.unknown(), written_to: z.string().optional() }),
    paths: ['output_file'],
    verbatim: ['parameters'],
    async handler({ template, output_file, overrides, overwrite, ...units }, { actor }) {
      const { parameters } = renderTemplate(template, overrides ?? {}, units);
      if (!output_file) return { parameters };
      await claimFiles(services, actor, [output_file], overwrite);
      await services.files.writeText(actor, output_file, formatKratosJson(parameters));
      return { parameters, written_to: output_file };
    },
  });

  return [listTemplates, create, createParameters] as const;
}
