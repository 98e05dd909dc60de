import path from 'node:path';
import { generateMesh } from '../../meshes/cad/generate';
import { generateArguments } from '../../meshes/cad/schema';
import { gridRequest } from '../../meshes/commands';
import type { MeshTasks } from '../../meshes/tasks';
import { verdict } from '../../meshes/writing';
import { WorkbenchError } from '../../platform/errors';
import { isSolver, type StageOf } from '../definition';
import { hashFiles } from '../services';
import { counted, type StageResult, type StageWork } from './work';

export const MESH_FILE = 'mesh.mdpa';

type MeshWork = StageWork<StageOf<'mesh'>>;

function cadFileOf({ stage, record, services }: MeshWork): string | undefined {
  const given = stage.gmsh?.cad_file;
  return given ? services.paths.resolve(given, path.dirname(record.file ?? '')) : undefined;
}

/** Those of the cases that are to take this mesh, since Gmsh's is scaled into them. */
function unitsOf({ name, record }: MeshWork) {
  const systems = Object.entries(record.definition.stages)
    .filter(([, stage]) => isSolver(stage) && stage.mesh === name)
    .map(([user]) => record.cases[user].units ?? 'SI');
  if (new Set(systems).size <= 1) return systems.at(0);
  throw new WorkbenchError('UnitMismatch', 'The cases that take this mesh differ in units.', {
    hint: 'Give each system a mesh stage of its own.',
  });
}

/** What decides the mesh, beside the stage's settings. */
export async function meshSources(work: MeshWork) {
  const cad = cadFileOf(work);
  return { units: unitsOf(work), cad: cad && (await hashFiles(work.services, [cad])) };
}

export async function runMesh(work: MeshWork): Promise<StageResult> {
  const { stage, services, signal } = work;
  const file = path.join(work.folder, MESH_FILE);
  const progress = { signal, report: (summary: string) => work.update({ summary }) };
  const compute = services.compute.client<MeshTasks>();
  const notes = [];
  if (stage.structured) {
    await compute.run('createStructuredMesh', { file, ...gridRequest(stage.structured) });
  } else {
    const placed = { output: file, cad_file: cadFileOf(work), units: unitsOf(work) };
    const given = generateArguments.parse({ ...stage.gmsh, ...placed });
    notes.push(...(await generateMesh(services, given, { draft: file, file }, progress)).notes);
  }
  const { num_nodes, num_elements } = await compute.run('inspectMesh', { file });
  const { issues, warnings } = verdict((await compute.run('validateMesh', { file })).problems);
  if (issues.length > 0) {
    throw new WorkbenchError('InvalidMesh', issues[0], { hint: `The mesh is ${file}.` });
  }
  const summary = `${counted(num_nodes, 'node')}, ${counted(num_elements, 'element')}.`;
  return { output: { summary, warnings: [...notes, ...warnings] } };
}
