import type { Association } from '../../mesh/grid';
import { WorkbenchError } from '../../platform/errors';
import { grids } from '../grids';
import { modelFactsOf, partNamed, type PartFacts } from '../model-facts';
import { caveatsOf } from './caveats';
import { fieldOf, findExtremes } from './extremes';
import { withYieldStress } from './fields';

interface ExtremesQuery {
  file: string;
  variable: string;
  association?: Association;
  parts?: string[];
  yieldStress?: number;
}

async function partsOf(file: string, names: string[]): Promise<PartFacts[]> {
  if (names.length === 0) return [];
  const facts = await modelFactsOf(file);
  if (facts) return names.map((name) => partNamed(facts, name));
  throw new WorkbenchError('NotFound', `${file} does not tell the model's parts.`, {
    status: 404,
    hint: "Leave out parts, or give job_id or session_id: the workbench's own results have them.",
  });
}

/** These run in the compute process. */
export const derivedTasks = {
  async resultExtremes({ file, variable, association, parts = [], yieldStress }: ExtremesQuery) {
    const grid = withYieldStress(await grids.read(file), yieldStress);
    const field = fieldOf(grid, variable, association);
    return {
      association: field.association,
      isMagnitude: field.components > 1,
      whole: findExtremes(grid, field),
      parts: (await partsOf(file, parts)).map((part) => ({
        part: part.name,
        ...findExtremes(grid, field, part),
      })),
      caveats: caveatsOf(grid, [variable]),
    };
  },
};

export type DerivedTasks = typeof derivedTasks;
