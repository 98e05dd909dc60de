import { existsSync } from 'node:fs';
import { z } from 'zod';
import { pathArgument } from '../../platform/arguments';
import { defineCommand, type Actor } from '../../platform/command';
import { WorkbenchError } from '../../platform/errors';
import type { JsonObject } from '../../platform/json';
import type { Cases } from '../cases';
import {
  fileArgument,
  locateParameters,
  objectSchema,
  readParameters,
} from '../editing/parameters-file';
import { formatKratosJson } from '../format-json';
import { JsonDocument } from '../json-document';
import { explainParameters, kindOf } from './explain';
import { toFlowGraph } from './flowgraph-export';
import { fromFlowGraph } from './flowgraph-import';
import { graphSchema } from './flowgraph-schema';

const outputArguments = {
  output_file: pathArgument.nullish(),
  overwrite: z.boolean().default(false).describe('Replace a file that you have not read'),
};

export function interopCommands(cases: Cases) {
  const { files } = cases.services;

  /** A file that is there keeps its comments, wherever its values stay. */
  async function save(
    value: JsonObject,
    target: { output_file?: string | null; overwrite: boolean },
    actor: Actor,
  ) {
    const file = target.output_file;
    if (!file) return {};
    await (target.overwrite ? files.markRead(actor, file) : files.refuseIfUnknown(actor, file));
    const update = async (text: string) => new JsonDocument(file, text).with([], value).text;
    const isCase = existsSync(file) && !('nodes' in value);
    await (isCase
      ? files.editText(actor, file, update)
      : files.writeText(actor, file, formatKratosJson(value)));
    return { written_to: file };
  }

  const explain = defineCommand({
    name: 'explain_project_parameters',
    description: 'A parameter file in brief: its kind, solvers, stages, couplings and processes.',
    toolset: 'cases',
    effect: 'read',
    input: z.object(fileArgument),
    output: z.looseObject({
      kind: z.enum(['single_stage', 'multi_stage', 'cosimulation', 'fsi']),
      required_applications: z.array(z.string()),
    }),
    paths: ['parameters_file'],
    async handler(input, { actor }) {
      const { value } = await readParameters(cases, input, actor);
      const inspected = await cases.inspect(await locateParameters(cases, input, actor, 'read'));
      return { ...explainParameters(value), required_applications: inspected.requiredApplications };
    },
  });

  const exportGraph = defineCommand({
    name: 'export_case_to_flowgraph',
    description: 'A single-stage or multi-stage case as a graph for the FlowGraph editor.',
    toolset: 'cases',
    effect: 'write',
    approval: 'diff',
    input: z.object({ ...fileArgument, ...outputArguments }),
    output: z.object({ graph: objectSchema, written_to: z.string().optional() }),
    paths: ['parameters_file', 'output_file'],
    verbatim: ['graph'],
    async handler(input, { actor }) {
      const { value, file } = await readParameters(cases, input, actor);
      if (['cosimulation', 'fsi'].includes(kindOf(value))) {
        throw new WorkbenchError('Unsupported', 'A graph cannot hold a CoSimulation or FSI case.', {
          hint: 'explain_project_parameters describes such a case.',
        });
      }
      if (input.output_file === file) {
        throw new WorkbenchError('InvalidPath', 'The graph would replace the case.', {
          hint: 'Name another output_file.',
        });
      }
      const graph = toFlowGraph(value);
      return { graph, ...(await save(graph, input, actor)) };
    },
  });

  const importGraph = defineCommand({
    name: 'import_flowgraph_to_case',
    description: 'The parameters of an exported graph, as its nodes are linked now.',
    toolset: 'cases',
    effect: 'write',
    approval: 'diff',
    input: z.object({ graph_file: pathArgument, ...outputArguments }),
    output: z.object({
      parameters: objectSchema,
      warnings: z.array(z.string()),
      written_to: z.string().optional(),
    }),
    paths: ['graph_file', 'output_file'],
    verbatim: ['parameters'],
    async handler(input, { actor }) {
      const { graph_file: file } = input;
      const { value } = new JsonDocument(file, (await files.readText(actor, file)).text);
      const graph = graphSchema.safeParse(value);
      if (!graph.success) {
        throw new WorkbenchError(
          'InvalidGraph',
          `${file} is no graph: ${z.prettifyError(graph.error)}`,
          {
            hint: 'Name a file that export_case_to_flowgraph wrote, or FlowGraph saved from one.',
          },
        );
      }
      const { parameters, warnings } = fromFlowGraph(graph.data);
      return { parameters, warnings, ...(await save(parameters, input, actor)) };
    },
  });

  return [explain, exportGraph, importGraph] as const;
}
