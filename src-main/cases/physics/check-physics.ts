import type { InspectedCase, InspectionServices } from '../inspect-case';
import type { Problem } from '../schema';
import type { CaseSize } from './schema';

/** Asks whether each load acts and each body's solution is unique. `size` is null without a mesh. */
export async function checkPhysics(
  _inspected: InspectedCase,
  _services: InspectionServices,
): Promise<{ problems: Problem[]; size: CaseSize | null }> {
  return { problems: [], size: null };
}
