import { z } from 'zod';
import { surfaceSchema } from '../meshes/surface-schema';
import { describePage, pageArguments, pageSchema, pathArgument } from '../platform/arguments';
import { defineCommand, type Actor } from '../platform/command';
import type { Compute } from '../platform/compute-process';
import { WorkbenchError } from '../platform/errors';
import { yieldStressArgument } from './derived/schema';
import { frameFieldsSchema } from './field-schema';
import { resultRecordSchema } from './index-schema';
import { findResultFiles, groupByFormat } from './listing';
import type { Place } from './probe';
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
const variableName = z.string().min(1).max(200);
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

const placeSchema = z.object({
  point: z
    .array(z.number().min(-1e100).max(1e100))
    .min(2)
    .max(3)
    .nullish()
    .describe('[x, y, z], undeformed'),
  node_index: z.int().min(0).nullish().describe('0-based place in the file, not an id'),
  node_id: z.int().min(0).optional(),
  element_id: z.int().min(0).optional(),
});

function placeOf(
  { point, node_index, node_id, element_id }: z.infer<typeof placeSchema>,
  shown?: Shown,
): Place {
  const places: Place[] = [];
  if (point) places.push({ point: [point[0], point[1], point.at(2) ?? 0] });
  if (typeof node_index === 'number') places.push({ nodeIndex: node_index });
  if (node_id !== undefined) places.push({ nodeId: node_id });
  if (element_id !== undefined) places.push({ elementId: element_id });
  if (places.length === 1) return places[0];
  const picked = places.length === 0 && shown?.selection?.coordinates;
  if (picked) return { point: picked };
  throw new WorkbenchError('InvalidArguments', `A probe needs one place, not ${places.length}.`, {
    hint: 'Give exactly one of point, node_id, node_index and element_id.',
  });
}

function probe(deps: ResultDependencies) {
  return defineCommand({
    name: 'results_probe',
    description:
      'A variable at the node (or cell centre) nearest to a point, or at an id. Never interpolates. By default the result and place that the engineer has picked.',
    toolset: 'results',
    core: true,
    effect: 'read',
    input: sourceSchema.extend({
      variable: variableName.describe('Such as DISPLACEMENT or DISPLACEMENT_Y'),
      ...placeSchema.shape,
      association: z
        .enum(['point', 'cell'])
        .optional()
        .describe('If both have the variable; point by default'),
    }),
    output: provenanceSchema.extend(probeSchema.shape),
    paths: ['file'],
    verbatim: ['value'],
    async handler(input) {
      const query = {
        variable: input.variable,
        association: input.association,
        place: placeOf(input, isShown(input, deps.shown()) ? deps.shown() : undefined),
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
