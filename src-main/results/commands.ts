import { z } from 'zod';
import { surfaceSchema } from '../meshes/surface-schema';
import { describePage, pageArguments, pageSchema, pathArgument } from '../platform/arguments';
import { defineCommand, type Actor } from '../platform/command';
import type { Compute } from '../platform/compute-process';
import { yieldStressArgument } from './derived/schema';
import { frameFieldsSchema } from './field-schema';
import { resultRecordSchema } from './index-schema';
import { findResultFiles, groupByFormat } from './listing';
import { indexArgument, placeOf, placeSchema, variableName } from './place';
import { readIndex } from './read-index';
import { gridSummarySchema, probeSchema, provenanceSchema } from './reply-schema';
import {
  isShown,
  orShown,
  resolveSource,
  sourceSchema,
  type Shown,
  type SourceDependencies,
} from './source';
import type { ResultTasks } from './tasks';

export interface ResultDependencies extends SourceDependencies {
  compute: Compute<ResultTasks>;
  /** The case that the engineer has open; throws if there is none. */
  openCaseDir(actor: Actor): string;
  /** What an open window shows. */
  shown(): Shown | undefined;
}

const resultFile = pathArgument.describe('A .vtk or .vtu file');
const fileList = z.array(z.string());

function list(deps: ResultDependencies) {
  return defineCommand({
    name: 'results_list',
    description:
      "A case's result files by format, and records with the step and physical time of each.",
    toolset: 'results',
    effect: 'read',
    input: z.object({ case_dir: pathArgument.nullish(), ...pageArguments(100) }),
    output: pageSchema.extend({
      case_dir: z.string(),
      results: z.object({
        vtk: fileList,
        gid: fileList,
        hdf5: fileList,
        json: fileList,
        dat: fileList,
      }),
      records: z
        .array(resultRecordSchema)
        .describe("Of the folder's latest job, in the order written"),
      records_page: pageSchema,
      warnings: z.array(z.string()),
    }),
    paths: ['case_dir'],
    async handler({ case_dir, offset, limit }, { actor }) {
      const folder = case_dir ?? deps.openCaseDir(actor);
      const { files, warnings } = await findResultFiles(folder);
      const index = await readIndex(folder, deps.paths);
      return {
        case_dir: folder,
        results: groupByFormat(files.slice(offset, offset + limit)),
        ...describePage(files.length, offset, limit),
        records: index.records.slice(offset, offset + limit),
        records_page: describePage(index.records.length, offset, limit),
        warnings: [...warnings, ...index.warnings],
      };
    },
  });
}

function summary(deps: ResultDependencies) {
  return defineCommand({
    name: 'results_summary',
    description:
      'The variables of a result and their minimum, maximum and mean. Give file or job_id, or it is the one shown.',
    toolset: 'results',
    core: true,
    effect: 'read',
    input: sourceSchema.extend({
      variable: variableName.nullish().describe('Only this one, or one component'),
      yield_stress: yieldStressArgument,
    }),
    output: provenanceSchema.extend(gridSummarySchema.shape),
    paths: ['file'],
    verbatim: ['component_min', 'component_max'],
    async handler({ variable, yield_stress, ...source }) {
      const { provenance, warnings } = await resolveSource(orShown(source, deps.shown()), deps);
      const found = await deps.compute.run('resultStatistics', {
        file: provenance.file,
        variable: variable ?? undefined,
        yieldStress: yield_stress,
      });
      return { ...provenance, ...found, warnings: [...warnings, ...found.warnings] };
    },
  });
}

function probe(deps: ResultDependencies) {
  return defineCommand({
    name: 'results_probe',
    description:
      'A variable at the node (or cell centre) nearest to a point, at an id, or with interpolate at the point itself. By default the result and place that the engineer has picked.',
    toolset: 'results',
    core: true,
    effect: 'read',
    input: sourceSchema.extend({
      variable: variableName.describe('Such as DISPLACEMENT or DISPLACEMENT_Y'),
      ...placeSchema.shape,
      node_index: indexArgument,
    }),
    output: provenanceSchema.extend(probeSchema.shape),
    paths: ['file'],
    verbatim: ['value'],
    async handler(input) {
      const query = {
        variable: input.variable,
        association: input.association,
        interpolate: input.interpolate,
        place: placeOf(
          input,
          'node_index',
          isShown(input, deps.shown()) ? deps.shown() : undefined,
        ),
      };
      const { provenance, warnings } = await resolveSource(orShown(input, deps.shown()), deps);
      const found = await deps.compute.run('probeResult', { file: provenance.file, ...query });
      return { ...provenance, ...found, warnings: [...warnings, ...found.warnings] };
    },
  });
}

function surface({ compute }: ResultDependencies) {
  return defineCommand({
    name: 'results_surface',
    description: 'The triangles, lines and points that draw a result file, undeformed.',
    toolset: 'results',
    effect: 'read',
    input: z.object({ file: resultFile }),
    output: surfaceSchema,
    paths: ['file'],
    hasArrays: true,
    handler: ({ file }) => compute.run('resultSurface', { file }),
  });
}

function fields({ compute }: ResultDependencies) {
  return defineCommand({
    name: 'results_fields',
    description:
      'Values of variables on what results_surface draws, with their ranges over the whole model.',
    toolset: 'results',
    effect: 'read',
    input: z.object({ file: resultFile, variables: z.array(variableName).max(32) }),
    output: frameFieldsSchema,
    paths: ['file'],
    hasArrays: true,
    handler: ({ file, variables }) => compute.run('resultFields', { file, variables }),
  });
}

export function resultCommands(deps: ResultDependencies) {
  return [list(deps), summary(deps), probe(deps), surface(deps), fields(deps)] as const;
}
