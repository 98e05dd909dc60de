import type { EditedMesh } from './edited-mesh';
import { physicsOfCase } from './physics';

const SUFFIX = /[23]D\d+N$/;
const NOT_A_CONTINUUM = /Shell|Membrane|Truss|Beam|Cable|Spring|Nodal|^Line|^Surface|^Point/;
const SIDE_FAMILIES = { thermal: 'ThermalFace', fluid: 'WallCondition' };

/** A type's name without its dimension and node count. */
export function familyOf(name: string): string {
  return name.replace(SUFFIX, '');
}

/** A new mesh keeps the kind of element: a nonlinear case must not quietly turn linear. */
function elementFamily({ summary, description }: EditedMesh): string {
  const present = Object.keys(summary?.elements_by_type ?? {}).find(
    (name) => SUFFIX.test(name) && !NOT_A_CONTINUUM.test(name),
  );
  const usual =
    physicsOfCase(description) === 'structural' ? 'SmallDisplacementElement' : 'Element';
  return present ? familyOf(present) : usual;
}

export interface GeneratedTypes {
  element_name: string;
  /** Absent where the service can tell it from the element. */
  condition_name?: string;
}

/** For cells of this many nodes, in the case's physics and dimension. */
export function generatedTypes(mesh: EditedMesh, nodeCount: number): GeneratedTypes {
  const { axes, description } = mesh;
  if (nodeCount === 2) return { element_name: `LinearTrussElement${axes}D2N` };
  const family = elementFamily(mesh);
  const element_name = `${family}${axes}D${nodeCount}N`;
  const physics = physicsOfCase(description);
  if (physics === 'structural' || physics === 'generic' || family.startsWith('Axisym')) {
    return { element_name };
  }
  return { element_name, condition_name: `${SIDE_FAMILIES[physics]}${axes}D${axes}N` };
}
