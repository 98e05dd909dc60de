import path from 'node:path';
import { z } from 'zod';
import { defineCommand } from '../../platform/command';
import type { MeshServices } from '../services';
import { workWaitArgument } from '../work';
import {
  meshPath,
  overwriteArgument,
  typeName,
  writeMesh,
  WRITTEN_LISTS,
  writtenSchema,
} from '../writing';
import { readParams } from './geometry-schema';
import type { geometryTasks } from './geometry-tasks';
import { meshPolygon } from './polygon';
import { remesh, type ReadPointField } from './remesh';
import { remeshArguments, remeshedSchema } from './remesh-schema';

const geometryKind = z.enum(['annulus', 'disc', 'sphere', 'cylinder', 'polygon']);

function createGeometryMesh(services: MeshServices) {
  const tasks = services.compute.client<typeof geometryTasks>();
  return defineCommand({
    name: 'mdpa_create_geometry_mesh',
    description:
      'Write a mesh of a round shape or a polygon, with the part domain and outward conditions in a part for each boundary.',
    toolset: 'meshes',
    effect: 'write',
    approval: 'diff',
    input: z.object({
      path: meshPath,
      kind: geometryKind,
      params: z
        .record(z.string(), z.unknown())
        .describe(
          'annulus {r_inner, r_outer, n_radial, n_theta, angle=360, triangles=false}; disc {radius, n_radial, n_theta}; sphere {radius, divisions}; cylinder {radius, height, n_radial, n_theta, n_z, inner_radius?}; polygon {vertices: [[x, y], …], holes?, refinements=0, target_size?, size_field? (in x and y), size_sources?: [{point or segment, size, growth=0.3}], max_elements=200000, smooth_iterations=0}',
        ),
      element_name: typeName.nullish().describe('Structural by default'),
      condition_name: typeName.nullish().describe('Suits the element by default'),
      overwrite: overwriteArgument,
      wait_seconds: workWaitArgument,
    }),
    output: writtenSchema(
      z.object({ kind: geometryKind, measure: z.number().describe('Area or volume') }),
    ),
    paths: ['path'],
    verbatim: WRITTEN_LISTS,
    handler({ path: output, kind, params, overwrite, wait_seconds, ...types }, context) {
      return services.works.run(
        `Meshing the ${kind}`,
        context,
        (progress) =>
          writeMesh(services.files, context.actor, { output, overwrite }, (destination) =>
            kind === 'polygon'
              ? meshPolygon(
                  services,
                  { ...readParams(kind, params), ...types },
                  destination,
                  progress,
                )
              : tasks.run('createRoundMesh', { kind, params, destination, ...types }, progress),
          ),
        wait_seconds,
      );
    },
  });
}

function remeshCommand(services: MeshServices, readPointField: ReadPointField) {
  return defineCommand({
    name: 'mesh_remesh',
    description:
      'Remesh triangles or tetrahedra with MMG: finer near a region (levelset), where a field curves (hessian), or to one size (uniform). Keeps types, properties, parts and nodal data; ids change.',
    toolset: 'meshes',
    effect: 'write',
    approval: 'diff',
    input: remeshArguments,
    output: remeshedSchema,
    paths: ['input_mdpa', 'output_mdpa', 'field_results'],
    verbatim: WRITTEN_LISTS,
    handler: (options, context) =>
      services.works.run(
        `Remeshing ${path.basename(options.input_mdpa)}`,
        context,
        (progress) => remesh({ ...services, readPointField }, options, context.actor, progress),
        options.wait_seconds,
      ),
  });
}

export function remeshingCommands(services: MeshServices, readPointField: ReadPointField) {
  return [createGeometryMesh(services), remeshCommand(services, readPointField)] as const;
}
