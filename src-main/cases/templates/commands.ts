import { existsSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import type { MeshStore } from '../../meshes/store/mesh-store';
import { pathArgument } from '../../platform/arguments';
import { defineCommand } from '../../platform/command';
import { WorkbenchError } from '../../platform/errors';
import { addCondition } from '../add-condition';
import type { Cases } from '../cases';
import { exampleSchema, unitSystemSchema } from '../schema';
import { createProject, type ProjectRequest } from './create-project';
import { createFromStoredMesh } from './from-stored-mesh';
import { resolvePlaceholders } from './placeholders';
import { EXAMPLES, lookUp, TEMPLATES, type Template } from './registry';

const valuesSchema = z.record(z.string(), z.unknown());

function describeTemplate(template: Template) {
  const { mesh, placeholders: _typed, ...facts } = template;
  return {
    ...facts,
    default_element: mesh.element[2],
    default_condition: mesh.condition[2],
    placeholders: resolvePlaceholders(template, {}),
    default_element_3d: mesh.element[3],
    default_condition_3d: mesh.condition[3],
    placeholders_3d: resolvePlaceholders(template, { domain_size: 3 }),
  };
}

function unusedFolder(parent: string, name: string): string {
  for (let copy = 1; ; copy++) {
    const folder = path.join(parent, copy === 1 ? name : `${name}-${copy}`);
    if (!existsSync(folder)) return folder;
  }
}

export function templateCommands(cases: Cases, store: MeshStore) {
  const newFolder = (name: string) => unusedFolder(path.join(cases.services.home, 'cases'), name);

  const listTemplates = defineCommand({
    name: 'list_templates',
    description: 'Case templates by name, with the placeholders that create_project can override.',
    toolset: 'cases',
    core: true,
    effect: 'read',
    input: z.object({}),
    output: z.record(z.string(), valuesSchema),
    handler: async () =>
      Object.fromEntries(
        Object.entries(TEMPLATES).map(([name, template]) => [name, describeTemplate(template)]),
      ),
  });

  const create = defineCommand({
    name: 'create_project',
    description:
      'Write a plain Kratos case from a template; overrides {domain_size: 3} gives its 3D form. ' +
      'It has supports but no loads.',
    toolset: 'cases',
    core: true,
    effect: 'destructive',
    approval: 'diff',
    input: z.object({
      directory: pathArgument
        .optional()
        .describe("A new folder in the workbench's home by default"),
      template: z.string(),
      name: z.string().min(1).default('case'),
      overrides: valuesSchema.default({}).describe('Placeholder values; see list_templates'),
      create_demo_mesh: z.boolean().default(false).describe('1 x 0.2 (x 0.2), 10 x 2 (x 2) cells'),
      mesh: z
        .string()
        .optional()
        .describe('A name from list_meshes; the case then has no supports yet'),
      units: unitSystemSchema
        .optional()
        .describe('A label: nothing is converted, and the defaults are in SI'),
      overwrite: z.boolean().default(false).describe('Replace files that you have not read'),
    }),
    output: z.object({
      case_dir: z.string(),
      created: z.array(z.string()),
      required_applications: z.array(z.string()),
      next_steps: z.array(z.string()),
      warnings: z.array(z.string()),
    }),
    paths: ['directory'],
    async handler({ name, create_demo_mesh, mesh, ...given }, { actor }) {
      if (mesh !== undefined && create_demo_mesh) {
        throw new WorkbenchError('ValidationError', 'A case takes one mesh.', {
          hint: 'Give either mesh or create_demo_mesh.',
        });
      }
      const stored = mesh === undefined ? undefined : await store.get(mesh);
      const request: ProjectRequest = {
        ...given,
        directory: given.directory ?? newFolder(path.parse(stored?.name ?? name).name || 'case'),
        overrides: { problem_name: name, ...given.overrides },
        mesh: create_demo_mesh ? 'demo' : undefined,
      };
      const { template, created, meshFile, dimension, warnings } = await (stored
        ? createFromStoredMesh(request, stored, cases.services, actor)
        : createProject(request, cases.services, actor));
      const { element, condition, simplices } = template.mesh;
      const meshStep =
        `Make ${meshFile} with mdpa_create_structured_mesh (element_name ${element[dimension]}, ` +
        `condition_name ${condition[dimension]}, triangles ${simplices}).`;
      return {
        case_dir: request.directory,
        created,
        required_applications: template.required_applications,
        next_steps: [
          ...(existsSync(meshFile) ? [] : [meshStep]),
          `Add ${stored ? 'supports and ' : ''}loads with add_boundary_condition.`,
          'Run it with run_simulation.',
        ],
        warnings,
      };
    },
  });

  const listExamples = defineCommand({
    name: 'list_examples',
    description: 'Small cases that are ready to run.',
    toolset: 'cases',
    effect: 'read',
    input: z.object({}),
    output: z.object({ examples: z.array(exampleSchema) }),
    handler: async () => ({
      examples: Object.entries(EXAMPLES).map(([name, { title, description, template }]) => {
        return { name, title, description, analysis_type: TEMPLATES[template].analysis_type };
      }),
    }),
  });

  const createExample = defineCommand({
    name: 'create_example',
    description: 'Write one of list_examples as a new case.',
    toolset: 'cases',
    effect: 'write',
    input: z.object({
      example: z.string(),
      directory: pathArgument
        .optional()
        .describe("A new folder in the workbench's home by default"),
    }),
    output: z.object({ case_dir: z.string() }),
    paths: ['directory'],
    async handler({ example, directory }, { actor }) {
      const { template, overrides, mesh, conditions } = lookUp(EXAMPLES, example, 'example');
      const case_dir = directory ?? newFolder(example);
      const named = { problem_name: example, ...overrides };
      await createProject(
        { directory: case_dir, template, overrides: named, mesh, units: 'SI', overwrite: false },
        cases.services,
        actor,
      );
      const location = await cases.locate({ case_dir }, actor, 'write');
      for (const condition of conditions) await addCondition(cases, location, condition, actor);
      return { case_dir };
    },
  });

  return [listTemplates, create, listExamples, createExample] as const;
}
