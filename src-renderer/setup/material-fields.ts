// Which values a material needs, for the physics and the elements that it is given to.
import type { PartSummary } from '../client/types';
import type { CaseMesh } from '../stores/case';

export const MATERIAL_LABELS: Record<string, string> = {
  YOUNG_MODULUS: "Young's modulus",
  POISSON_RATIO: "Poisson's ratio",
  DENSITY: 'Density',
  CONDUCTIVITY: 'Conductivity',
  SPECIFIC_HEAT: 'Specific heat',
  DYNAMIC_VISCOSITY: 'Dynamic viscosity',
  THERMAL_EXPANSION_COEFFICIENT: 'Thermal expansion',
  REFERENCE_TEMPERATURE: 'Stress-free at',
  YIELD_STRESS: 'Yield stress',
  THICKNESS: 'Thickness',
  CROSS_AREA: 'Section area',
  I22: 'Inertia about local y',
  I33: 'Inertia about local z',
  TORSIONAL_INERTIA: 'Torsion constant',
};

/** The first of each tells the physics from a material. */
const BASICS: Record<string, string[]> = {
  structural: ['YOUNG_MODULUS', 'POISSON_RATIO', 'DENSITY'],
  thermal: ['CONDUCTIVITY', 'DENSITY', 'SPECIFIC_HEAT'],
  fluid: ['DYNAMIC_VISCOSITY', 'DENSITY'],
};

export const PLANE_LAWS = {
  LinearElasticPlaneStress2DLaw: 'Plane stress',
  LinearElasticPlaneStrain2DLaw: 'Plane strain',
};

const SECTIONS = [
  {
    element: /Beam.*3D/,
    law: 'BeamConstitutiveLaw',
    variables: ['CROSS_AREA', 'I22', 'I33', 'TORSIONAL_INERTIA'],
  },
  { element: /Beam/, law: 'BeamConstitutiveLaw', variables: ['CROSS_AREA', 'I33'] },
  { element: /Truss|Cable/, law: 'TrussConstitutiveLaw', variables: ['CROSS_AREA'] },
  { element: /^Shell|Membrane/, law: 'LinearElasticPlaneStress2DLaw', variables: ['THICKNESS'] },
];

export function suitsPhysics(variables: object, physics: string): boolean {
  return BASICS[physics]?.[0] in variables;
}

/** A coupled case has a materials file for each physics, which only its values tell apart. */
export function physicsOfMaterial(variables: object, ofCase: string | null): string {
  const candidates = [ofCase ?? '', ...Object.keys(BASICS)];
  return candidates.find((physics) => suitsPhysics(variables, physics)) ?? ofCase ?? '';
}

/** Those of the whole mesh, for a part that has no elements or is not there yet. */
export function elementTypesOf(meshes: CaseMesh[], part: string | null): string[] {
  const [root, first, ...below] = part?.split('.') ?? [];
  const summary = (meshes.find(({ modelPart }) => modelPart === root) ?? meshes.at(0))?.summary;
  const top: PartSummary | undefined = summary?.sub_model_parts[first];
  const own = below.reduce((parent, name) => parent?.sub_model_parts[name], top);
  return Object.keys((own?.elements ? own.element_types : summary?.elements_by_type) ?? {});
}

/** The variables that must have a value, and the simplest law, where there is only one. */
export function needsOf(physics: string, elementTypes: string[], space: number) {
  const basics = BASICS[physics] ?? [];
  if (physics !== 'structural') {
    return {
      variables: basics,
      law: physics === 'fluid' ? `Newtonian${space}DLaw` : null,
      isPlaneSolid: false,
    };
  }
  const sections = elementTypes.flatMap(
    (type) => SECTIONS.find(({ element }) => element.test(type)) ?? [],
  );
  return {
    variables: [...new Set([...basics, ...sections.flatMap(({ variables }) => variables)])],
    law: sections.at(0)?.law ?? (space === 3 ? 'LinearElastic3DLaw' : null),
    isPlaneSolid: space === 2 && sections.length === 0,
  };
}
