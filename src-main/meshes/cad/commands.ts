import path from 'node:path';
import { z } from 'zod';
import { describePage, pageArguments, pageSchema } from '../../platform/arguments';
import { defineCommand } from '../../platform/command';
import type { MeshServices } from '../services';
import { meshPath, writeMesh, WRITTEN_LISTS, writtenSchema } from '../writing';
import { convertOntoCad } from './convert';
import { generateMesh } from './generate';
import { remeshCad } from './remesh';
import {
  cadFaceSchema,
  convertArguments,
  convertedSchema,
  generateArguments,
  gmshFactsSchema,
  meshedSchema,
  remeshArguments,
  remeshedSchema,
} from './schema';
import { cadFormatOf } from './sources';
import type { CadTasks } from './tasks';

const WRITER = {
  toolset: 'meshes',
  effect: 'destructive',
  verbatim: WRITTEN_LISTS,
} as const;

/** A script has run by the time that there is a diff to show. */
const approvalFor = (runsScript: boolean) => (runsScript ? 'call' : 'diff');

function generate(services: MeshServices) {
  return defineCommand({
    ...WRITER,
    name: 'mesh_generate_gmsh',
    description:
      'Mesh a polygon, a simple shape or a CAD file (STEP, IGES, BREP, .geo) with Gmsh. Parts: domain, boundary, and face_<tag> or the names in the file. The mesh remembers its geometry.',
    approval: ({ cad_file }) => approvalFor(cadFormatOf(String(cad_file)) === 'geo'),
    input: generateArguments,
    output: writtenSchema(meshedSchema).extend({ gmsh: gmshFactsSchema }),
    paths: ['output', 'cad_file'],
    handler: (given, context) =>
      services.works.run(
        `Meshing ${path.basename(given.output)}`,
        context,
        async (progress) => {
          const written = await writeMesh(services.files, context.actor, given, (destination) =>
            generateMesh(services, given, destination, progress),
          );
          const { gmsh, nodes, elements, conditions, size, order } = written.result;
          return { ...written, result: { nodes, elements, conditions, size, order }, gmsh };
        },
        given.wait_seconds,
      ),
  });
}

function remesh(services: MeshServices) {
  return defineCommand({
    ...WRITER,
    name: 'mesh_remesh_cad',
    description:
      'Mesh the CAD source of a mesh again with other sizes or another order. Keeps its placement, types, properties and parts; refuses if anything would be lost.',
    approval: ({ run_script }) => approvalFor(run_script === true),
    input: remeshArguments,
    output: writtenSchema(remeshedSchema),
    paths: ['path', 'output'],
    handler: (given, context) =>
      services.works.run(
        `Remeshing ${path.basename(given.path)}`,
        context,
        (progress) =>
          writeMesh(services.files, context.actor, given, (destination) =>
            remeshCad(services, given, destination, progress),
          ),
        given.wait_seconds,
      ),
  });
}

function convert(services: MeshServices) {
  return defineCommand({
    ...WRITER,
    name: 'mdpa_convert_cells',
    description:
      'Split, refine or change the order of all cells, keeping parts and conditions. In a mesh from CAD, new nodes land on the true surface.',
    approval: ({ run_script }) => approvalFor(run_script === true),
    input: convertArguments,
    output: writtenSchema(convertedSchema),
    paths: ['path', 'output'],
    handler: (given, context) =>
      services.works.run(
        `Converting ${path.basename(given.path)}`,
        context,
        (progress) =>
          writeMesh(services.files, context.actor, given, (destination) =>
            convertOntoCad(services, given, destination, progress),
          ),
        given.wait_seconds,
      ),
  });
}

function listFaces({ files, compute }: MeshServices) {
  return defineCommand({
    name: 'mesh_cad_faces',
    description:
      "The CAD faces of a mesh from CAD: tag, surface type, area, centre, box and the parts on each, in the mesh's units.",
    toolset: 'meshes',
    effect: 'read',
    input: z.object({ path: meshPath, ...pageArguments(100) }),
    output: pageSchema.extend({ faces: z.array(cadFaceSchema) }),
    paths: ['path'],
    async handler({ path: file, offset, limit }, { actor }) {
      await files.markRead(actor, file);
      const faces = await compute.client<CadTasks>().run('listCadFaces', { file });
      return {
        ...describePage(faces.length, offset, limit),
        faces: faces.slice(offset, offset + limit),
      };
    },
  });
}

export function cadCommands(services: MeshServices) {
  return [generate(services), remesh(services), convert(services), listFaces(services)] as const;
}
