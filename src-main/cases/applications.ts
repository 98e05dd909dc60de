import { isObject, objectsIn, stringAt, type JsonObject } from '../platform/json';
import type { AnalysisEntry } from './analysis-entry';
import type { LoadedCase } from './loaded-case';

const APPLICATION_NAME = /(?:^|\.)([A-Z][A-Za-z\d]*Application)(?:\.|$)/;
const MODULE_KEYS = ['analysis_stage', 'kratos_module', 'python_module', 'solver_type', 'name'];

// Solvers that import other applications than their own.
const SOLVER_NEEDS: [RegExp, string[]][] = [
  [/^conjugate_?heat_?transfer$/i, ['ConvectionDiffusion', 'FluidDynamics', 'FSI']],
  [/^thermally_?coupled$/i, ['ConvectionDiffusion', 'FluidDynamics']],
  [/^thermo_?mechanically_?coupled$/i, ['ConvectionDiffusion', 'StructuralMechanics']],
  [/^potential_flow$/i, ['FluidDynamics']],
  [/^ale_fluid$/i, ['MeshMoving']],
  [/^partitioned/i, ['FluidDynamics', 'StructuralMechanics', 'MeshMoving', 'Mapping']],
  [/_randomized_SVD$/, ['LinearSolvers']],
];

// By the `type` of a CoSimulation's solver or data transfer operator.
const COSIMULATION_NEEDS: [RegExp, string[]][] = [
  [/\.structural_mechanics_wrapper$/, ['StructuralMechanics']],
  [/\.fluid_dynamics_wrapper$/, ['FluidDynamics']],
  [/\.convection_diffusion_wrapper$/, ['ConvectionDiffusion']],
  [/\.potential_flow_wrapper$/, ['CompressiblePotentialFlow', 'FluidDynamics']],
  [/^kratos_(beam_)?mapping/, ['Mapping']],
];

const CONSTITUTIVE_LAWS_FAMILIES = new RegExp(
  `^(${[
    'AssociativePlastic|DamageD|FiniteStrain|Generic|HyperElastic|KirchhoffSaint|MultiLinear',
    'ParallelRule|PlasticityIsotropic|SerialParallel|SmallStrain(?!UDSM|UMAT)|ThicknessIntegrated',
    'TractionSeparation|TrussPlasticity|ViscousGeneralized|WrinklingLinear',
  ].join('|')})`,
);

function needsOf(object: JsonObject): string[] {
  const named = MODULE_KEYS.flatMap(
    (key) => APPLICATION_NAME.exec(stringAt(object, key) ?? '')?.[1] ?? [],
  );
  const impliedBy = (key: string, rules: [RegExp, string[]][]) =>
    rules.flatMap(([type, needs]) => (type.test(stringAt(object, key) ?? '') ? needs : []));
  const implied = [
    ...impliedBy('solver_type', SOLVER_NEEDS),
    ...impliedBy('type', COSIMULATION_NEEDS),
  ];
  if (isObject(object.contact_settings) || isObject(object.mpc_contact_settings)) {
    implied.push('ContactStructuralMechanics');
  }
  return [...named, ...implied.map((name) => `${name}Application`)];
}

/** The applications that a case's data names or implies. */
export function requiredApplications(loaded: LoadedCase, entry?: AnalysisEntry): string[] {
  const required = new Set(entry && 'module' in entry ? needsOf({ name: entry.module }) : []);
  for (const document of [...loaded.settings, ...loaded.materials]) {
    for (const [object] of objectsIn(document.value)) {
      for (const name of needsOf(object)) required.add(name);
      const law = stringAt(object, 'constitutive_law', 'name') ?? '';
      // Other applications have laws of their own with such names.
      if (required.has('StructuralMechanicsApplication') && CONSTITUTIVE_LAWS_FAMILIES.test(law)) {
        required.add('ConstitutiveLawsApplication');
      }
    }
  }
  return [...required].sort();
}
