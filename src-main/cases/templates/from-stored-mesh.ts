import path from 'node:path';
import { physicsSchema, type StoredMesh } from '../../meshes/store/schema';
import type { Actor } from '../../platform/command';
import { WorkbenchError } from '../../platform/errors';
import { withScratchFolder } from '../../platform/home';
import type { CaseServices } from '../cases';
import { createProject, type ProjectRequest } from './create-project';
import { lookUp, TEMPLATES } from './registry';
import { keepGivenConditions, overridesFor } from './stored-mesh';

/** The case gets a copy of the mesh, with the types of the template's physics. */
export function createFromStoredMesh(
  request: ProjectRequest,
  stored: StoredMesh,
  services: CaseServices,
  actor: Actor,
) {
  const template = lookUp(TEMPLATES, request.template, 'template');
  const physics = physicsSchema.parse(template.analysis_type);
  if (request.units && stored.units && request.units !== stored.units) {
    throw new WorkbenchError('ValidationError', `${stored.name} is stored in ${stored.units}.`, {
      hint: `Leave units out, or upload it again with units: "${request.units}".`,
    });
  }
  const units = request.units ?? stored.units;
  return withScratchFolder(services.home, async (folder) => {
    const draft = path.join(folder, 'mesh.mdpa');
    const fitted = await services.compute.run('fitMeshToCase', {
      source: stored.path,
      draft,
      file: stored.name,
      options: { physics },
    });
    const given = request.overrides;
    const project = await createProject(
      {
        ...request,
        units,
        overrides: overridesFor(template, { ...stored, units }, fitted, given),
        mesh: { copyOf: draft },
        adapt: (parameters) => {
          keepGivenConditions(parameters, template.model_part_name, fitted, given);
        },
      },
      services,
      actor,
    );
    return { ...project, warnings: fitted.notes };
  });
}
