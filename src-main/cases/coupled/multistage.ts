import { z } from 'zod';
import { objectAt, type JsonObject } from '../../platform/json';
import { DEFAULT_PARAMETERS_FILE } from '../case-folder';
import { fillTemplate, resolvePlaceholders } from '../templates/placeholders';
import { lookUp, templateFile, TEMPLATES } from '../templates/registry';
import { plainName } from './cosim-schema';
import type { CasePlan } from './plan';
import { refuseRepeats } from './refusals';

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

/** Each stage has its own materials and output folder: Kratos erases that folder as a stage starts. */
function renderStage(stage: z.infer<typeof stageSchema>, name: string, defaults: JsonObject) {
  const template = lookUp(TEMPLATES, stage.template, 'template');
  const values = resolvePlaceholders(template, {
    ...defaults,
    materials_filename: `Materials_${name}.json`,
    output_path: `vtk_output_${name}`,
    ...stage.overrides,
  });
  const render = (file: string) => fillTemplate(templateFile(stage.template, file), values);
  return {
    template,
    values,
    parameters: render('ProjectParameters.json'),
    materials: render('Materials.json'),
  };
}

export function planMultistage(request: MultistageRequest): CasePlan {
  const names = stageNames(request);
  refuseRepeats(names, 'stage');
  const plan: CasePlan = { documents: {}, grids: {}, warnings: [] };
  const stages: JsonObject = {};
  const meshOfRoot = new Map<string, JsonObject>();
  for (const [index, stage] of request.stages.entries()) {
    const name = names[index];
    const root = lookUp(TEMPLATES, stage.template, 'template').model_part_name;
    const shared = meshOfRoot.get(root);
    const mesh = shared ?? { mdpa_basename: index === 0 ? 'mesh' : `mesh_${name}` };
    const { template, values, parameters, materials } = renderStage(stage, name, {
      problem_name: request.name,
      ...mesh,
    });
    const { mdpa_basename, domain_size } = values;
    if (shared) {
      objectAt(parameters, 'solver_settings').model_import_settings = {
        input_type: 'use_input_model_part',
      };
    } else {
      meshOfRoot.set(root, { mdpa_basename, domain_size });
      const dimension = domain_size === 3 ? 3 : 2;
      if (request.create_demo_mesh)
        plan.grids[`${mdpa_basename}.mdpa`] = {
          kind: dimension === 3 ? 'box' : 'rectangle',
          size: [1, 0.2, 0.2].slice(0, dimension),
          divisions: [10, 2, 2].slice(0, dimension),
          elementName: template.mesh.element[dimension],
          conditionName: template.mesh.condition[dimension],
          triangles: template.mesh.simplices,
        };
    }
    stages[name] = { stage_settings: parameters };
    plan.documents[String(values.materials_filename)] = materials;
  }
  const orchestrator = {
    name: 'Orchestrators.KratosMultiphysics.SequentialOrchestrator',
    settings: {
      echo_level: 0,
      execution_list: names,
      stage_checkpoints: request.stage_checkpoints,
    },
  };
  return {
    ...plan,
    documents: { [DEFAULT_PARAMETERS_FILE]: { orchestrator, stages }, ...plan.documents },
  };
}
