import path from 'node:path';
import type { StoredMesh } from '../../meshes/store/schema';
import type { Actor } from '../../platform/command';
import { WorkbenchError } from '../../platform/errors';
import { withScratchFolder } from '../../platform/home';
import type { CaseServices } from '../cases';
import { createProject, type ProjectRequest } from './create-project';
import { lookUp, physicsOf, TEMPLATES } from './registry';
import { keepGivenConditions, overridesFor, refuseMissingParts } from './stored-mesh';

/** The case gets a copy of the mesh, with the types of the template's physics. */
export function createFromStoredMesh(
  request: ProjectRequest,
  stored: StoredMesh,
  services: CaseServices,
  actor: Actor,
) {
  const template = lookUp(TEMPLATES, request.template, 'template');
  const physics = physicsOf(template);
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
      options: { physics, formulation: template.mesh },
    });
    const given = request.overrides;
    refuseMissingParts(template, fitted, given);
    const project = await createProject(
      {
        ...request,
        units,
        overrides: overridesFor(template, stored, fitted, given),
        mesh: { copyOf: draft },
        adapt: (parameters) => {
          keepGivenConditions(parameters, template, fitted, given);
        },
      },
      services,
      actor,
    );
    return { ...project, warnings: fitted.notes };
  });
}
