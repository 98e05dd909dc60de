import { WorkbenchError } from '../platform/errors';
import { alternativesHint } from '../platform/suggest';

export const PINNED_VERSION = '10.4.4';

/** The wheels are built against MPICH's interface, and bring no MPI. */
export const MPI_RUNTIME = 'mpich==5.0.2';

const withSuffix = (names: string) => names.split(/\s+/).map((name) => `${name}Application`);

/** What the first run installs: enough for every template. */
export const BASE_APPLICATIONS = withSuffix(
  'LinearSolvers StructuralMechanics ConvectionDiffusion FluidDynamics',
);

/** What `all` means. The KratosMultiphysics-all wheel lags behind, so each is pinned instead. */
export const COMMON_APPLICATIONS = [
  ...BASE_APPLICATIONS,
  ...withSuffix(`CompressiblePotentialFlow ConstitutiveLaws ContactStructuralMechanics CoSimulation
    Dam DEM FSI GeoMechanics Mapping Meshing MeshMoving MPM Poromechanics ShallowWater`),
];

/** Only these names reach the installer, so that a typo cannot fetch a stranger's package. */
export const PUBLISHED_APPLICATIONS = [
  ...COMMON_APPLICATIONS,
  ...withSuffix(`CableNet Chimera DemStructuresCoupling HDF5 Iga Med Metis Optimization RANS Rom
    ShapeOptimization Statistics SystemIdentification`),
];

/** Accepts FSI, FSIApplication and KratosFSIApplication, in any case. */
export function applicationName(given: string): string {
  const wanted = `${given.trim().replace(/^Kratos|Application$/gi, '')}Application`;
  const name = PUBLISHED_APPLICATIONS.find((known) => known.toLowerCase() === wanted.toLowerCase());
  if (name) return name;
  const alternatives = alternativesHint(wanted, PUBLISHED_APPLICATIONS, 'applications');
  throw new WorkbenchError('UnknownApplication', `There is no wheel for "${given}".`, {
    hint: `${alternatives} For any other, build Kratos from source and set KRATOS_ROOT.`,
  });
}

export function requirements(applications: readonly string[], version: string): string[] {
  const packages = ['KratosMultiphysics', ...applications.map((name) => `Kratos${name}`)];
  return packages.map((name) => `${name}==${version}`);
}

export function missingApplicationsError(applications: string[]): WorkbenchError {
  const published = applications.every((name) => PUBLISHED_APPLICATIONS.includes(name));
  const message = `This case needs ${applications.join(' and ')}, which this Kratos lacks.`;
  return new WorkbenchError('MissingApplication', message, {
    status: 424,
    hint: published
      ? `Add it with kratos_install(applications: ${JSON.stringify(applications)}).`
      : 'There is no wheel for it. Build Kratos with it from source and set KRATOS_ROOT.',
    details: { applications },
  });
}

/** 10.4.4, from Kratos' own 10.4."4"--0-Release-x86_64. */
export function releaseNumber(version: string): string {
  return version.replaceAll('"', '').split('-')[0];
}
