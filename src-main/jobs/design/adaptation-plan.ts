import path from 'node:path';
import { conditionsByStage } from '../../cases/conditions/stale';
import type { CaseMesh, InspectedCase } from '../../cases/inspect-case';
import { reopen } from '../../meshes/cad/reopen';
import type { CadTasks } from '../../meshes/cad/tasks';
import type { MeshServices } from '../../meshes/services';
import type { CommandContext } from '../../platform/command';
import { invalid, WorkbenchError } from '../../platform/errors';
import { DEFAULT_MAX_DOFS, type AdaptationPlan, type DesignArguments } from './schema';

/** These are stored per area, and the area of a curved face changes with the mesh. */
const TOTALS = ['total_force', 'moment', 'total_heat_flow'];
const USE_A_STUDY = 'A mesh study (study_start) compares meshes for other cases.';

/** All of the main process's bundles lie in one folder. */
export const refinerCommand = () => [
  process.execPath,
  path.join(import.meta.dirname, 'refiner.js'),
];

function requireRefinable({ meshes }: InspectedCase): CaseMesh {
  const [mesh] = meshes;
  if (meshes.length !== 1) {
    throw invalid(`Adaptation needs one mesh, and the case has ${meshes.length}.`, USE_A_STUDY);
  }
  const { elements_by_type, conditions_by_type, num_constraints } = mesh.summary;
  const types = Object.keys(elements_by_type);
  const slender = types.find((name) => /Shell|Beam|Truss|Cable|Membrane|Spring/.test(name));
  if (slender || types.length === 0) {
    const found = slender ?? 'only geometries';
    throw invalid(`Adaptation needs solid elements, and the mesh has ${found}.`, USE_A_STUDY);
  }
  if (num_constraints || Object.keys(conditions_by_type).some((name) => /Periodic/.test(name))) {
    throw invalid(
      `${mesh.file} has constraints or periodic conditions, which would leave new nodes untied.`,
      'Make each mesh with its ties, and list them in a parameter study of input_filename.',
    );
  }
  return mesh;
}

async function planCad(
  { file, summary }: CaseMesh,
  inspected: InspectedCase,
  services: MeshServices,
  context: CommandContext,
): Promise<Pick<AdaptationPlan, 'cad' | 'notes'>> {
  const faceted = (why: string) => ({ cad: null, notes: [why] });
  if (!summary.cad) return { cad: null, notes: [] };
  if (summary.cad.is_script)
    return faceted('The CAD source is a script, which a job does not run.');
  const { stages } = await conditionsByStage(inspected);
  if (stages.some(({ found }) => found.some(({ request }) => TOTALS.includes(request.kind)))) {
    return faceted(
      'New nodes were not put on the CAD, since that would change a load that was given as a total. Give it per area or length instead.',
    );
  }
  const report = (text: string) => context.reportProgress(() => text);
  const progress = { signal: context.signal, report };
  try {
    const recipe = await services.compute.client<CadTasks>().run('readCadRecipe', { file });
    const gmsh = await reopen(services, recipe, { path: file }, progress);
    // This installs Gmsh, which the job could not.
    await gmsh.describe();
    return { cad: gmsh.model, notes: [] };
  } catch (error) {
    if (!(error instanceof WorkbenchError) || error.type !== 'CadSourceNotFound') throw error;
    return faceted(error.message);
  }
}

export async function planAdaptation(
  { adapt_output, adapt_tolerance, adapt_max_order, adapt_max_dofs }: DesignArguments,
  inspected: InspectedCase,
  services: MeshServices,
  context: CommandContext,
): Promise<AdaptationPlan | undefined> {
  if (!adapt_output || !adapt_tolerance) return undefined;
  const mesh = requireRefinable(inspected);
  return {
    output: adapt_output,
    tolerance: adapt_tolerance,
    max_order: adapt_max_order ?? 2,
    max_dofs: adapt_max_dofs ?? DEFAULT_MAX_DOFS,
    refiner: refinerCommand(),
    ...(await planCad(mesh, inspected, services, context)),
  };
}
