import { z } from 'zod';
import { defineCommand } from '../../platform/command';
import { invalid } from '../../platform/errors';
import { stringAt, type JsonObject } from '../../platform/json';
import type { Cases } from '../cases';
import { classNameOf } from '../python-names';
import { editStage, objectSchema, stageArguments, type Stage } from './parameters-file';
import { insertProcess, processesOf, usualPlace } from './processes';

/** What elements compute on request. No node holds it. */
const AT_GAUSS_POINTS = /STRESS|STRAIN|PLASTIC_DISSIPATION|^DAMAGE$|^SHELL_|^(FORCE|MOMENT)$/;

const outputRequest = z.object({
  format: z.enum(['vtk', 'json', 'point']).default('vtk'),
  variables: z
    .array(z.string().regex(/^[A-Z][A-Z\d_]*$/))
    .min(1)
    .default(['DISPLACEMENT']),
  model_part: z.string().min(1).nullish().describe("With the root; the solver's own by default"),
  output_path: z.string().min(1).default('vtk_output').describe('vtk: the folder'),
  output_file: z.string().min(1).nullish().describe('json and point'),
  position: z.array(z.number()).min(2).max(3).nullish().describe('point: where to sample'),
});

type OutputRequest = z.infer<typeof outputRequest>;

function settingsFor(request: OutputRequest): JsonObject {
  const { format, variables, output_path, output_file, position } = request;
  const gauss = variables.filter((name) => AT_GAUSS_POINTS.test(name));
  const nodal = variables.filter((name) => !gauss.includes(name));
  if (format === 'vtk') {
    return {
      output_control_type: 'step',
      output_interval: 1,
      file_format: 'ascii',
      output_path,
      nodal_solution_step_data_variables: nodal,
      gauss_point_variables_in_elements: gauss.length > 0 ? gauss : undefined,
    };
  }
  if (format === 'json') {
    return {
      output_variables: nodal,
      gauss_points_output_variables: gauss.length > 0 ? gauss : undefined,
      output_file_name: output_file ?? 'results.json',
      time_frequency: 0,
    };
  }
  if (!position) throw invalid('Point output needs a position.', 'Give position: [x, y, z].');
  if (gauss.length > 0) {
    throw invalid(`No node holds ${gauss[0]}.`, 'Use the vtk or json format for it.');
  }
  return {
    position: [...position, 0].slice(0, 3),
    output_variables: nodal,
    output_file_settings: { file_name: output_file ?? 'point_output.dat' },
  };
}

/** Two processes that write one file leave only the output of the last. */
function refuseSameTarget(stage: Stage, module: string, added: JsonObject): void {
  const targetOf = (parameters: JsonObject) =>
    stringAt(parameters, 'output_file_name') ??
    stringAt(parameters, 'output_file_settings', 'file_name') ??
    `${parameters.output_path}/${parameters.model_part_name}`;
  const twin = processesOf(stage).find(
    (process) => process.module === module && targetOf(process.parameters) === targetOf(added),
  );
  if (!twin) return;
  throw invalid(
    `${twin.listed.list}[${twin.listed.index}] already writes ${targetOf(added)}.`,
    'Give another output_path or output_file, or add the variables with project_update_process.',
  );
}

export function outputCommand(cases: Cases) {
  return defineCommand({
    name: 'add_output_process',
    description:
      "Add Kratos' own VTK, JSON or point output to a case. The workbench's results need none.",
    toolset: 'cases',
    effect: 'write',
    approval: 'diff',
    input: z.object({ ...stageArguments, ...outputRequest.shape }),
    output: z.object({ written_to: z.string(), added: objectSchema }),
    paths: ['parameters_file'],
    verbatim: ['added'],
    handler: (input, { actor }) =>
      editStage(cases, input, actor, (stage) => {
        const part =
          input.model_part ?? stringAt(stage.settings, 'solver_settings', 'model_part_name');
        if (!part) throw invalid('This case has several model parts.', 'Name one as model_part.');
        const module = `${input.format}_output_process`;
        const added = {
          python_module: module,
          kratos_module: 'KratosMultiphysics',
          process_name: classNameOf(module),
          Parameters: { model_part_name: part, ...settingsFor(input) },
        };
        refuseSameTarget(stage, module, added.Parameters);
        return [insertProcess(stage, usualPlace(module), added)[0], { added }];
      }),
  });
}
