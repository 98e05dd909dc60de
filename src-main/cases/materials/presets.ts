import { WorkbenchError } from '../../platform/errors';
import { alternativesHint } from '../../platform/suggest';
import type { Value } from '../quantities/formula-values';

export interface MaterialPreset {
  description: string;
  application: string;
  /** Null where it follows the case, or none is needed. */
  constitutive_law: string | null;
  variables: Record<string, Value>;
}

export const STRUCTURAL = 'StructuralMechanicsApplication';
const LAWS = 'ConstitutiveLawsApplication';
export const FLUID = 'FluidDynamicsApplication';
export const THERMAL = 'ConvectionDiffusionApplication';

const elastic = (gigapascals: number, POISSON_RATIO: number, density: number) => ({
  YOUNG_MODULUS: `${gigapascals} GPa`,
  POISSON_RATIO,
  DENSITY: `${density} kg/m^3`,
});
const metal = (
  gigapascals: number,
  poisson: number,
  density: number,
  yieldMegapascals: number,
) => ({
  ...elastic(gigapascals, poisson, density),
  YIELD_STRESS: `${yieldMegapascals} MPa`,
});
const conducting = (conductivity: number, specificHeat: number, density: number) => ({
  CONDUCTIVITY: `${conductivity} W/(m*K)`,
  SPECIFIC_HEAT: `${specificHeat} J/(kg*K)`,
  DENSITY: `${density} kg/m^3`,
});

const STEEL = metal(210, 0.3, 7850, 250);
const YIELDING = {
  ...STEEL,
  FRACTURE_ENERGY: '1e6 J/m^2',
  HARDENING_CURVE: 3,
};
const CRACKING = {
  ...elastic(30, 0.2, 2400),
  YIELD_STRESS: '3 MPa',
  FRACTURE_ENERGY: '1e4 J/m^2',
  SOFTENING_TYPE: 1,
};
const WATER = { DENSITY: '1000 kg/m^3', DYNAMIC_VISCOSITY: '0.001 Pa*s' };
const AIR = { DENSITY: '1.204 kg/m^3', DYNAMIC_VISCOSITY: '1.81e-5 Pa*s' };

function preset(
  description: string,
  application: string,
  law: string | null,
  variables: MaterialPreset['variables'],
): MaterialPreset {
  return { description, application, constitutive_law: law, variables };
}

// prettier-ignore
export const MATERIAL_PRESETS: Record<string, MaterialPreset> = {
  steel: preset('Structural steel', STRUCTURAL, null, STEEL),
  stainless_steel: preset('Stainless steel 304', STRUCTURAL, null, metal(193, 0.29, 8000, 205)),
  aluminium: preset('Aluminium 6061-T6', STRUCTURAL, null, metal(68.9, 0.33, 2700, 240)),
  titanium: preset('Titanium Ti-6Al-4V', STRUCTURAL, null, metal(113.8, 0.342, 4430, 830)),
  copper: preset('Annealed copper', STRUCTURAL, null, metal(117, 0.34, 8960, 70)),
  concrete: preset('Uncracked concrete', STRUCTURAL, null, elastic(30, 0.2, 2400)),
  steel_thermal: preset('Carbon steel', THERMAL, null, conducting(50, 470, 7850)),
  stainless_steel_thermal: preset('Stainless steel 304', THERMAL, null, conducting(15, 500, 8000)),
  aluminium_thermal: preset('Aluminium 6061', THERMAL, null, conducting(167, 896, 2700)),
  titanium_thermal: preset('Titanium Ti-6Al-4V', THERMAL, null, conducting(6.7, 526, 4430)),
  copper_thermal: preset('Copper', THERMAL, null, conducting(398, 385, 8960)),
  concrete_thermal: preset('Concrete', THERMAL, null, conducting(1.7, 880, 2400)),
  water: preset('Water at 20 °C', FLUID, null, WATER),
  air: preset('Air at 20 °C', FLUID, null, AIR),
  linear_elastic_3d: preset('Steel, in 3D', STRUCTURAL, 'LinearElastic3DLaw', STEEL),
  linear_elastic_plane_strain: preset('Steel, in plane strain', STRUCTURAL, 'LinearElasticPlaneStrain2DLaw', STEEL),
  linear_elastic_plane_stress: preset('Steel, in plane stress or a shell', STRUCTURAL, 'LinearElasticPlaneStress2DLaw', STEEL),
  small_strain_plasticity_von_mises_3d: preset('Perfectly plastic steel', LAWS, 'SmallStrainIsotropicPlasticity3DVonMisesVonMises', YIELDING),
  finite_strain_plasticity_von_mises_3d: preset('Perfectly plastic steel, at large strains', LAWS, 'FiniteStrainIsotropicPlasticity3DVonMisesVonMises', YIELDING),
  small_strain_damage_von_mises_3d: preset('Concrete that softens', LAWS, 'SmallStrainIsotropicDamage3DVonMises', CRACKING),
  newtonian_fluid_2d: preset('Water, in 2D', FLUID, 'Newtonian2DLaw', WATER),
  newtonian_fluid_3d: preset('Water, in 3D', FLUID, 'Newtonian3DLaw', WATER),
};

export function findMaterialPreset(name: string): MaterialPreset {
  if (Object.hasOwn(MATERIAL_PRESETS, name)) return MATERIAL_PRESETS[name];
  throw new WorkbenchError('UnknownPreset', `There is no material preset ${name}.`, {
    status: 404,
    hint: alternativesHint(name, Object.keys(MATERIAL_PRESETS), 'presets'),
  });
}
