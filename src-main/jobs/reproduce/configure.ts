import { z } from 'zod';
import type { Cases } from '../../cases/cases';
import { caseArguments } from '../../cases/commands';
import { editStage, objectSchema } from '../../cases/editing/parameters-file';
import { insertProcess, processesOf, usualPlace } from '../../cases/editing/processes';
import { JsonDocument } from '../../cases/json-document';
import { defineCommand } from '../../platform/command';
import { WorkbenchError } from '../../platform/errors';
import { stringAt } from '../../platform/json';
import { readTextFile } from '../../platform/text-file';
import { refuseUnlessRestartable } from './restartable';

const MODULE = 'save_restart_process';

export function configureCheckpointsCommand(cases: Cases) {
  return defineCommand({
    name: 'configure_checkpoints',
    description:
      "Make a case save Kratos' restart files, for job_resume. A second call replaces the settings.",
    toolset: 'jobs',
    effect: 'write',
    approval: 'diff',
    input: z.object({
      ...caseArguments,
      frequency: z.number().positive().describe('Simulated time, or steps, between checkpoints'),
      control_type: z.enum(['time', 'step']).default('time'),
      max_files_to_keep: z
        .int32()
        .refine((count) => count === -1 || count > 0, 'must be positive, or -1 for all')
        .default(-1),
    }),
    output: z.object({ parameters_file: z.string(), settings: objectSchema }),
    paths: ['case_dir'],
    async handler(input, { actor }) {
      if (input.control_type === 'step' && !Number.isInteger(input.frequency)) {
        throw new WorkbenchError('ValidationError', `${input.frequency} is no number of steps.`, {
          hint: 'Give a whole number, or control_type "time".',
        });
      }
      const { case_dir, parameters_file } = await cases.locate(input, actor, 'write');
      const file = cases.services.paths.resolve(parameters_file, case_dir);
      refuseUnlessRestartable(new JsonDocument(file, await readTextFile(file)));
      const target = { parameters_file: file };
      const { written_to, settings } = await editStage(cases, target, actor, (stage) => {
        const Parameters = {
          model_part_name: stringAt(stage.settings, 'solver_settings', 'model_part_name'),
          restart_save_frequency: input.frequency,
          restart_control_type: input.control_type,
          save_restart_files_in_folder: true,
          output_path: 'checkpoints',
          max_files_to_keep: input.max_files_to_keep,
        };
        const block = {
          python_module: MODULE,
          kratos_module: 'KratosMultiphysics',
          process_name: 'SaveRestartProcess',
          Parameters,
        };
        const existing = processesOf(stage).find(
          ({ module, listed }) => module === MODULE && listed.section === 'output_processes',
        );
        const edited = existing
          ? stage.document.with(existing.at, block)
          : insertProcess(stage, usualPlace(MODULE), block)[0];
        return [edited, { settings: Parameters }];
      });
      return { parameters_file: written_to, settings };
    },
  });
}
