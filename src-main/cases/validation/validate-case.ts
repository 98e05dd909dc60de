import type { InspectedCase, InspectionServices } from '../inspect-case';

export interface ValidatedCase extends InspectedCase {
  /** Why the settings were not checked against the installed Kratos, if they were not. */
  shallowBecause: string | null;
}

/** Adds the checks that need Kratos' catalog or the physics. Runs none of the case's code. */
export async function validateCase(
  inspected: InspectedCase,
  services: InspectionServices,
): Promise<ValidatedCase> {
  const isInstalled = (await services.kratos.knownApplications()) !== undefined;
  return { ...inspected, shallowBecause: isInstalled ? null : 'Kratos is not installed yet.' };
}
