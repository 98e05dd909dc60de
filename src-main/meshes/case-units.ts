// A mesh that is written into a case must be in the units of that case's materials and loads.
import path from 'node:path';
import { WorkbenchError } from '../platform/errors';
import { unitSystemSchema, type UnitSystem } from '../platform/unit-systems';
import type { MeshServices } from './services';

export const outputUnitsArgument = unitSystemSchema
  .optional()
  .describe("The system to scale into, if the unit is known; the output's case's, or else SI");

/** The system of a mesh that is to stand at `output`. Refuses one that its case does not have. */
export async function unitsAt(
  { unitsOfCase }: MeshServices,
  output: string,
  wanted?: UnitSystem | null,
): Promise<UnitSystem> {
  const folder = path.dirname(output);
  const units = await unitsOfCase(folder);
  if (!wanted || !units || wanted === units) return wanted ?? units ?? 'SI';
  const message = `The case ${folder} is in ${units}, but this mesh is in ${wanted}.`;
  throw new WorkbenchError('UnitMismatch', message, {
    hint: `Its lengths would be misread. Import it with units: "${units}", or write it elsewhere.`,
  });
}
