import { z } from 'zod';
import { defineCommand } from '../../platform/command';
import { objectAt, stringAt, type JsonObject } from '../../platform/json';
import type { MeshSummary } from '../../meshes/summary-schema';
import { analysisTypeOf, caseKind } from '../analysis-entry';
import type { Cases } from '../cases';
import {
  editStage,
  fileArgument,
  locateParameters,
  objectSchema,
  type Stage,
} from '../editing/parameters-file';
import { insertProcess, processesOf } from '../editing/processes';
import { refuse, refuseUnknown } from './refusals';

const PROCESS_LIST = 'mesh_adaptivity_process_list';
const LINEAR_SIMPLEX = /2D3N$|3D4N$/;

const remeshingRequest = z.object({
  strategy: z.enum(['hessian', 'levelset']).default('hessian'),
  variable: z.string().nullish().describe("A scalar that the mesh's NodalData holds"),
  model_part: z.string().nullish().describe("The solver's root part, which is the default"),
  min_size: z.number().positive().nullish().describe('With max_size; else both follow the mesh'),
  max_size: z.number().positive().nullish(),
  transition_distance: z
    .number()
    .positive()
    .nullish()
    .describe("levelset: where max_size is reached; a quarter of the mesh's diagonal by default"),
  freeze_sub_model_parts: z.array(z.string()).nullish().describe('Their nodes stay'),
});

type RemeshingRequest = z.infer<typeof remeshingRequest>;

function refuseUnsuited(stage: Stage, mesh: MeshSummary, request: RemeshingRequest): void {
  const other = Object.keys(mesh.elements_by_type).find((type) => !LINEAR_SIMPLEX.test(type));
  if (other) {
    refuse(
      `MMG takes only linear triangles and tetrahedra, and the mesh has ${other}.`,
      'Convert it with mdpa_convert_cells.',
    );
  }
  if (processesOf(stage).some(({ module }) => module === 'mmg_process')) {
    refuse('The case is remeshed already.', 'Change that process with project_update_process.');
  }
  const { min_size, max_size } = request;
  if (!min_size !== !max_size || (min_size ?? 0) > (max_size ?? 0)) {
    refuse(
      'min_size and max_size do not make a range.',
      'Give both, the smaller first, or neither.',
    );
  }
}

function metricSettings(
  request: RemeshingRequest,
  variable: string,
  mesh: MeshSummary,
): JsonObject {
  if (request.strategy === 'hessian') {
    return { hessian_strategy_parameters: { metric_variable: [variable] } };
  }
  const { min, max } = mesh.bounding_box;
  const diagonal = Math.hypot(...max.map((high, axis) => high - min[axis]));
  return {
    level_set_strategy_parameters: {
      scalar_variable: variable,
      gradient_variable: `${variable}_GRADIENT`,
    },
    // Kratos' own default is min_size up to a distance of 1, which refines a small model all over.
    sizing_parameters: {
      reference_variable_name: variable,
      boundary_layer_max_distance:
        request.transition_distance ?? Number((diagonal / 4).toPrecision(3)),
      interpolation: 'linear',
    },
  };
}

function processFor(request: RemeshingRequest, root: string, variable: string, mesh: MeshSummary) {
  const { strategy, min_size, max_size } = request;
  const frozen = (request.freeze_sub_model_parts ?? []).map((name) =>
    name.startsWith(`${root}.`) ? name.slice(root.length + 1) : name,
  );
  for (const name of frozen) {
    refuseUnknown('freeze_sub_model_parts', name, Object.keys(mesh.sub_model_parts), 'part');
  }
  return {
    python_module: 'mmg_process',
    kratos_module: 'KratosMultiphysics.MeshingApplication',
    process_name: 'MmgProcess',
    Parameters: {
      model_part_name: root,
      strategy,
      initial_remeshing: true,
      automatic_remesh: !min_size,
      minimal_size: min_size ?? undefined,
      maximal_size: max_size ?? undefined,
      enforce_current: false,
      anisotropy_remeshing: false,
      ...metricSettings(request, variable, mesh),
      fix_contour_model_parts: frozen,
      echo_level: 0,
    },
  };
}

function addRemeshing(stage: Stage, request: RemeshingRequest, mesh: MeshSummary) {
  refuseUnsuited(stage, mesh, request);
  const solver = objectAt(stage.settings, 'solver_settings');
  const root = stringAt(solver, 'model_part_name') ?? '';
  if ((request.model_part ?? root) !== root) {
    refuse('MMG can remesh only the whole model.', `Leave model_part out, or give ${root}.`);
  }
  const fields = Object.keys(mesh.scalar_nodal_data_by_variable);
  const variable =
    request.variable ??
    refuse(
      'variable is missing.',
      `Name a scalar in the mesh's NodalData: ${fields.join(', ') || 'it has none yet'}.`,
    );
  const added = processFor(request, root, variable, mesh);
  let [document] = insertProcess(stage, { section: 'processes', list: PROCESS_LIST }, added);

  const warnings: string[] = [];
  if (mesh.scalar_nodal_data_by_variable[variable] !== mesh.num_nodes) {
    warnings.push(
      `The mesh does not give ${variable} at every node, and processes assign values only after ` +
        'remeshing, so it would count as zero. Set it with mdpa_set_nodal_data.',
    );
  }
  if (request.strategy === 'hessian') {
    warnings.push(
      'One pass misses a feature that is finer than the mesh. mesh_remesh can make several.',
    );
  }
  const needed = request.strategy === 'levelset' ? [variable, `${variable}_GRADIENT`] : [variable];
  if (analysisTypeOf(stage.settings) === 'fluid') {
    warnings.push(
      `A flow solver takes no extra variables: it must itself store ${needed.join(' and ')}.`,
    );
  } else {
    const listed = Array.isArray(solver.auxiliary_variables_list)
      ? solver.auxiliary_variables_list
      : [];
    document = document.with(
      ['solver_settings', 'auxiliary_variables_list'],
      [...new Set([...listed, ...needed])],
    );
  }
  return { document, added, warnings };
}

export function remeshingProcessCommand(cases: Cases) {
  return defineCommand({
    name: 'add_remeshing_process',
    description:
      "Have MMG adapt a single-stage case's mesh once, before solving, to a field in its NodalData: " +
      'to its curvature (hessian), or around its zero (levelset). mesh_remesh gives a mesh to inspect instead.',
    toolset: 'cases',
    effect: 'write',
    approval: 'diff',
    input: z.object({ ...fileArgument, ...remeshingRequest.shape }),
    output: z.object({
      written_to: z.string(),
      process_list: z.string(),
      added: objectSchema,
      warnings: z.array(z.string()),
      required_applications: z.array(z.string()),
      next_steps: z.array(z.string()),
    }),
    paths: ['parameters_file'],
    verbatim: ['added'],
    async handler(input, { actor }) {
      const inspected = await cases.inspect(await locateParameters(cases, input, actor, 'write'));
      const settings = inspected.parameters?.value ?? {};
      if (caseKind(settings) !== 'single_stage' || analysisTypeOf(settings) === 'fsi') {
        refuse(
          'Only a plain, single-stage case can be remeshed at set-up.',
          'Adapt its mesh with mesh_remesh.',
        );
      }
      return editStage(cases, input, actor, (stage) => {
        const mesh =
          inspected.meshes.at(0) ??
          refuse(
            "The case's mesh cannot be read.",
            'Make it first; validate_case tells what is wrong.',
          );
        const { document, ...reply } = addRemeshing(stage, input, mesh.summary);
        const required = new Set([...inspected.requiredApplications, 'MeshingApplication']);
        const next_steps = [
          'Run it with run_simulation. Node ids change, so probe the results by point.',
        ];
        return [
          document,
          {
            process_list: PROCESS_LIST,
            ...reply,
            required_applications: [...required].sort(),
            next_steps,
          },
        ];
      });
    },
  });
}
