import { z } from 'zod';
import { WorkbenchError } from '../../platform/errors';
import type { Progress } from '../../platform/progress';
import { unitsAt } from '../case-units';
import type { Destination } from '../mesh-files';
import type { MeshServices } from '../services';
import { meshGeometry } from './import';
import { SHAPE_PARAMETERS, geometrySchema, type Geometry } from './recipe';
import type { GenerateArguments } from './schema';
import type { CadTasks } from './tasks';

const ARGUMENTS_OF_KIND = {
  polygon: ['vertices', 'holes'],
  shape: ['shape', 'shape_params'],
  file: ['cad_file'],
} as const;

function wrongArguments(kind: GenerateArguments['kind'], problem: string): WorkbenchError {
  return new WorkbenchError('InvalidArguments', `The kind ${kind} ${problem}.`, {
    hint: `It takes ${ARGUMENTS_OF_KIND[kind].join(' and ')}.`,
  });
}

function readShape(shape: keyof typeof SHAPE_PARAMETERS, parameters: object): Geometry {
  const { data, error } = SHAPE_PARAMETERS[shape].safeParse(parameters);
  if (!error) return geometrySchema.parse({ kind: shape, ...data });
  throw new WorkbenchError('InvalidArguments', `shape_params: ${z.prettifyError(error)}`, {
    hint: `A ${shape} takes ${Object.keys(SHAPE_PARAMETERS[shape].shape).join(' and ')}.`,
  });
}

async function geometryOf(
  services: MeshServices,
  given: GenerateArguments,
  progress: Progress,
): Promise<Geometry> {
  const { kind, vertices, holes, shape, shape_params, cad_file } = given;
  const own: readonly string[] = ARGUMENTS_OF_KIND[kind];
  const foreign = Object.values(ARGUMENTS_OF_KIND)
    .flat()
    .find((name) => given[name] && !own.includes(name));
  if (foreign) throw wrongArguments(kind, `has no use for ${foreign}`);
  const tasks = services.compute.client<CadTasks>();
  if (vertices) return tasks.run('checkCadPolygon', { vertices, holes: holes ?? [] }, progress);
  if (cad_file) return tasks.run('identifyCad', { file: cad_file }, progress);
  if (shape) return readShape(shape, shape_params ?? {});
  throw wrongArguments(kind, `needs ${own[0]}`);
}

export async function generateMesh(
  services: MeshServices,
  given: GenerateArguments,
  destination: Destination,
  progress: Progress,
) {
  const { dim, quads, property_id, timeout } = given;
  const options = {
    dim,
    quads,
    units: await unitsAt(services, given.output, given.units),
    property_id,
    timeout,
    size: given.size ?? undefined,
    size_min: given.size_min ?? undefined,
    order: given.order ?? undefined,
    physics: given.physics ?? undefined,
    length_unit: given.length_unit ?? undefined,
    element_name: given.element_name ?? undefined,
    condition_name: given.condition_name ?? undefined,
    // Naming a script here is asking for it to run.
    run_script: true,
  };
  return meshGeometry(
    services,
    await geometryOf(services, given, progress),
    options,
    destination,
    progress,
  );
}
