import { z } from 'zod';
import { objectAt, type JsonObject } from '../../platform/json';
import type { UnitSystem } from '../../platform/unit-systems';
import { DEFAULT_PARAMETERS_FILE } from '../case-folder';
import { lookUp, TEMPLATES } from '../templates/registry';
import { renderTemplate } from '../templates/render';
import { plainName } from './cosim-schema';
import type { CasePlan, Rendered } from './plan';
import { refuse, refuseRepeats } from './refusals';

const stageSchema = z.strictObject({
  name: plainName.nullish(),
  template: z.string(),
  overrides: z.record(z.string(), z.unknown()).nullish(),
});

export const multistageRequest = z.object({
  stages: z.array(stageSchema).min(1).max(100),
  name: z.string().min(1).default('case'),
  stage_checkpoints: z.boolean().default(false).describe('Save the model after each stage'),
  create_demo_mesh: z.boolean().default(false),
});

type MultistageRequest = z.infer<typeof multistageRequest>;

export function stageNames({ stages }: MultistageRequest): string[] {
  return stages.map(({ name }, index) => name ?? `stage_${index + 1}`);
}

/** Kratos erases a stage's output folder as it starts, so each has its own. */
function renderStage(
  request: MultistageRequest,
  index: number,
  mesh: JsonObject,
  units?: UnitSystem,
) {
  const { template, overrides } = request.stages[index];
  const name = stageNames(request)[index];
  const { placeholders } = lookUp(TEMPLATES, template, 'template');
  const usual = Object.entries({
    ...mesh,
    problem_name: request.name,
    materials_filename: `Materials_${name}.json`,
    output_path: `vtk_output_${name}`,
  }).filter(([key]) => key in placeholders);
  return renderTemplate(template, { ...Object.fromEntries(usual), ...overrides }, { units });
}

/** Variables cannot be added to a mesh once it is read, so the stage that reads it adds all. */
function shareMesh(first: Rendered, later: Rendered, name: string): void {
  if (
    later.values.mdpa_basename !== first.values.mdpa_basename ||
    later.dimension !== first.dimension
  ) {
    refuse(
      `Stage ${name} has the model part of an earlier stage, so it cannot have another mesh.`,
      'Leave its mdpa_basename and domain_size out.',
    );
  }
  const settings = objectAt(later.parameters, 'solver_settings');
  settings.model_import_settings = { input_type: 'use_input_model_part' };
  if (/^dynamic$/i.test(String(settings.solver_type))) {
    const reader = objectAt(first.parameters, 'solver_settings');
    const listed = [reader.auxiliary_variables_list ?? []].flat();
    const turning = settings.rotation_dofs ? ['ANGULAR_VELOCITY', 'ANGULAR_ACCELERATION'] : [];
    reader.auxiliary_variables_list = [
      ...new Set([...listed, 'VELOCITY', 'ACCELERATION', ...turning]),
    ];
  }
}

export function planMultistage(request: MultistageRequest, units?: UnitSystem): CasePlan {
  const names = stageNames(request);
  refuseRepeats(names, 'stage');
  const stages: JsonObject = {};
  const orchestrator = {
    name: 'Orchestrators.KratosMultiphysics.SequentialOrchestrator',
    settings: {
      echo_level: 0,
      execution_list: names,
      stage_checkpoints: request.stage_checkpoints,
    },
  };
  const documents: [string, unknown][] = [[DEFAULT_PARAMETERS_FILE, { orchestrator, stages }]];
  const plan: CasePlan = { documents: {}, meshes: {}, units: 'SI', warnings: [] };
  const readers = new Map<string, Rendered>();
  for (const [index, name] of names.entries()) {
    const root = lookUp(TEMPLATES, request.stages[index].template, 'template').model_part_name;
    const first = readers.get(root);
    const mesh = first
      ? { mdpa_basename: first.values.mdpa_basename, domain_size: first.dimension }
      : { mdpa_basename: index === 0 ? 'mesh' : `mesh_${name}` };
    const rendered = renderStage(request, index, mesh, units);
    const { values, parameters, materials } = rendered;
    if (first) shareMesh(first, rendered, name);
    else readers.set(root, rendered);
    if (!first && request.create_demo_mesh)
      plan.meshes[`${values.mdpa_basename}.mdpa`] = { demoOf: rendered };
    if (materials) documents.push([String(values.materials_filename), materials]);
    if (!rendered.units) plan.units = null;
    stages[name] = { stage_settings: parameters };
  }
  refuseRepeats([...documents.map(([file]) => file), 'workbench.json'], 'file');
  return { ...plan, documents: Object.fromEntries(documents) };
}
