import type { CaseDescription, StoredMesh } from '../client/types';
import { UNIT_SYSTEM_LABELS } from '../viewer/units';
import { extentsOf } from './lengths';
import { solvedPhysics } from './physics';

/** Why the case, as it is set up, would give a wrong answer or none on this mesh. */
export function misfitsOf(mesh: StoredMesh, description: CaseDescription): string[] {
  const misfits: string[] = [];
  const domainSize = description.solver?.domain_size;
  if (domainSize === 2 && extentsOf(mesh.bounding_box)[2] > 0) {
    misfits.push('The case is 2D, but the mesh is not flat.');
  }
  if (mesh.units && description.units && mesh.units !== description.units) {
    const [ofMesh, ofCase] = [mesh.units, description.units].map((id) => UNIT_SYSTEM_LABELS[id]);
    misfits.push(`The case is in ${ofCase}, but the mesh is in ${ofMesh}.`);
  }
  const physics = solvedPhysics(description.analysis_type);
  if (physics && mesh.physics && mesh.physics !== physics) {
    misfits.push(`The case is ${physics}, but the mesh has ${mesh.physics} types.`);
  }
  return misfits;
}
