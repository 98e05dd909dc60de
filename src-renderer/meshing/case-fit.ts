import type { CaseDescription, InspectedMesh, MeshSummary } from '../client/types';
import { UNIT_SYSTEM_LABELS } from '../viewer/units';
import { familyOf } from './generated-types';
import { extentsOf } from './lengths';
import { solvedPhysics } from './physics';

const isPlaneType = (name: string) => /2D\d+N$/.test(name);

function familiesOf({ elements_by_type }: MeshSummary): string[] {
  return [...new Set(Object.keys(elements_by_type).map(familyOf))].toSorted();
}

/** A nonlinear case would run on linear elements without a word. */
export function changeOfElements(before: MeshSummary | undefined, after: MeshSummary): string[] {
  const [was, is] = [before ?? after, after].map((summary) => familiesOf(summary).join(', '));
  return was === is ? [] : [`The elements were ${was || 'none'}, and are now ${is || 'none'}.`];
}

/** Why the case, as it is set up, would give a wrong answer or none on this mesh. */
export function misfitsOf(mesh: InspectedMesh, description: CaseDescription): string[] {
  const misfits: string[] = [];
  const domainSize = description.solver?.domain_size;
  if (domainSize === 2 && extentsOf(mesh.bounding_box)[2] > 0) {
    misfits.push('The case is 2D, but the mesh is not flat.');
  }
  if (domainSize === 3 && Object.keys(mesh.summary.elements_by_type).some(isPlaneType)) {
    misfits.push('The case is 3D, but the mesh has 2D elements.');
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
