import type { EntityBlock } from '../../mesh/model';
import { spaceDimension } from '../../mesh/entity-names';
import { isAxisymmetric, kindOf } from './element-kinds';
import type { Model } from './model';

const ISOTROPIC_LAW =
  /^((Thermal)?(LinearElastic|ElasticIsotropic|Linear)(3D|PlaneStr|Axisym)|HyperElastic(3D|Plane)|KirchhoffSaintVenant|(Small|Finite)Strain(Isotropic|Kinematic|J2))/;
export const NONLINEAR_LAW = /Plasticity|Damage|HyperElastic|KirchhoffSaintVenant/;

/** Each need is met by any one of its variables. */
export type Need = string[];

function sectionNeeds(block: EntityBlock, law: string): Need[] {
  const kind = kindOf(block);
  if (kind === 'shell' || kind === 'membrane') return [['THICKNESS', 'SHELL_ORTHOTROPIC_LAYERS']];
  if (kind === 'truss') return [['CROSS_AREA']];
  const isElastic = block.name.startsWith('Cr') || law.startsWith('TimoshenkoBeamElastic');
  if (kind !== 'beam' || !isElastic) return [];
  const plane = [['YOUNG_MODULUS'], ['CROSS_AREA'], ['I33']];
  if (spaceDimension(block.name) === 2) return plane;
  return [...plane, ['POISSON_RATIO'], ['I22'], ['TORSIONAL_INERTIA', 'IT']];
}

function lawNeeds(law: string): Need[] {
  if (law === 'TrussConstitutiveLaw') return [['YOUNG_MODULUS']];
  if (!ISOTROPIC_LAW.test(law)) return [];
  const yields =
    /J2|VonMises|Tresca|DruckerPrager|Rankine|SimoJu/.test(law) && !law.includes('Mohr');
  return [
    ['YOUNG_MODULUS'],
    ['POISSON_RATIO'],
    ...(yields ? [['YIELD_STRESS', 'YIELD_STRESS_TENSION', 'YIELD_STRESS_COMPRESSION']] : []),
    ...(law.startsWith('Thermal') ? [['THERMAL_EXPANSION_COEFFICIENT']] : []),
  ];
}

export function hasInertia({ solverType }: Model): boolean {
  return /^(dynamic|eigenvalue|harmonicanalysis)$/.test(solverType);
}

export function needsOf(model: Model, law: string, blocks: EntityBlock[]): Need[] {
  if (model.physics === 'fluid') {
    const isNewtonian = law === '' || law.startsWith('Newtonian');
    return [['DENSITY'], ...(isNewtonian ? [['DYNAMIC_VISCOSITY', 'VISCOSITY']] : [])];
  }
  if (model.physics === 'thermal') {
    if ('convection_diffusion_variables' in model.solver) return [];
    const stores = model.solverType === 'transient';
    return [['CONDUCTIVITY'], ...(stores ? [['DENSITY'], ['SPECIFIC_HEAT']] : [])];
  }
  const known = blocks.filter((block) => kindOf(block) !== 'other');
  if (known.length === 0) return [];
  return [
    ...lawNeeds(law),
    ...known.flatMap((block) => sectionNeeds(block, law)),
    ...(hasInertia(model) ? [['DENSITY']] : []),
  ];
}

/** The laws that would suit, if this one's dimension does not suit the elements. */
export function suitableLaws(model: Model, law: string, block: EntityBlock): string[] | undefined {
  if (model.physics === 'fluid') {
    const other = model.dimension === 2 ? '3DLaw' : '2DLaw';
    return law.endsWith(other) ? [law.replace(other, `${model.dimension}DLaw`)] : undefined;
  }
  const kind = model.physics === 'structural' ? kindOf(block) : 'other';
  const isLine = /^(Truss|Beam|TimoshenkoBeam)/.test(law);
  const isPlane = /PlaneStr/.test(law);
  const isRound = /Axisym/.test(law);
  const isSolid = /3D/.test(law) && !isPlane;
  if (kind === 'membrane' && (isLine || isSolid)) return ['LinearElasticPlaneStress2DLaw'];
  if (kind === 'shell' && isLine) return ['LinearElasticPlaneStress2DLaw'];
  if (kind !== 'solid') return undefined;
  if (block.cell.dimension === 3)
    return isLine || isPlane || isRound ? ['LinearElastic3DLaw'] : undefined;
  if (isAxisymmetric(block)) {
    return isLine || isSolid || law.startsWith('LinearElasticPlane')
      ? ['LinearElasticAxisym2DLaw']
      : undefined;
  }
  const planeLaws = ['LinearElasticPlaneStrain2DLaw', 'LinearElasticPlaneStress2DLaw'];
  return isLine || isSolid || isRound ? planeLaws : undefined;
}

const POSITIVE = /^(YOUNG_MODULUS|THICKNESS|CROSS_AREA|YIELD_STRESS(_TENSION)?)$/;
const NOT_NEGATIVE =
  /^(DENSITY|CONDUCTIVITY|SPECIFIC_HEAT|(DYNAMIC_)?VISCOSITY|I22|I33|TORSIONAL_INERTIA|CONVECTION_COEFFICIENT)$/;

/** The range that the value should lie in, if it does not. */
export function brokenRange(model: Model, law: string, name: string, value: number) {
  if (name === 'POISSON_RATIO' && ISOTROPIC_LAW.test(law)) {
    const allowsHalf = model.solver.volumetric_strain_dofs === true || law.includes('PlaneStress');
    const isPossible = value > -1 && (value < 0.5 || (value === 0.5 && allowsHalf));
    return isPossible ? undefined : 'above -1 and below 0.5';
  }
  if (name === 'EMISSIVITY') return value < 0 || value > 1 ? 'from 0 to 1' : undefined;
  const mustBePositive =
    (model.physics === 'structural' && model.solverType !== 'formfinding' && POSITIVE.test(name)) ||
    (model.physics === 'fluid' && name === 'DENSITY') ||
    (model.solverType === 'stationary' && name === 'CONDUCTIVITY');
  if (mustBePositive && value <= 0) return 'above zero';
  return NOT_NEGATIVE.test(name) && value < 0 ? 'zero or more' : undefined;
}
