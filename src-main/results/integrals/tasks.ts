import type { Grid } from '../../mesh/grid';
import { WorkbenchError } from '../../platform/errors';
import { grids } from '../grids';
import { modelFactsOf } from '../model-facts';
import type { IntegralQuery } from './arguments';
import { integrateField } from './field-integral';
import { sumFlowRates } from './flow-rate';
import { sumHeatFlows } from './heat-flow';
import { sumLiftAndDrag } from './lift-drag';
import { liftFrequency } from './lift-frequency';
import { sumMasses } from './mass';
import { Model, type Findings } from './model';
import { sumReactions } from './reactions';
import type { Integrals, Quantity } from './schema';

const SUMS: Record<Quantity, (model: Model, query: IntegralQuery) => Findings> = {
  reaction: sumReactions,
  flow_rate: sumFlowRates,
  heat_flow: sumHeatFlows,
  lift_drag: sumLiftAndDrag,
  mass: sumMasses,
  integral: integrateField,
};

const isSame = (a: Uint32Array, b: Uint32Array) =>
  a.length === b.length && a.every((value, i) => value === b[i]);

/** The case's own file knows no parts. Its nodal values go on a mesh that does. */
function onMeshOf(mesh: Grid, { nodes, cells, fields }: Grid, file: string): Grid {
  const hasOtherIds = nodes.ids.length > 0 && !isSame(nodes.ids, mesh.nodes.ids);
  if (hasOtherIds || nodes.coordinates.length !== mesh.nodes.coordinates.length) {
    throw new WorkbenchError('InvalidResult', `${file} has other nodes than the present model.`, {
      hint: 'Leave over_time out, or run the case as a job.',
    });
  }
  const hasSameCells = isSame(cells.connectivity, mesh.cells.connectivity);
  const isComputed = (name: string) =>
    !name.startsWith('REACTION') || mesh.fields.some((field) => field.name === name);
  return {
    ...mesh,
    fields: fields.filter(
      ({ name, association }) => isComputed(name) && (hasSameCells || association === 'point'),
    ),
  };
}

async function readModel(file: string, modelFile?: string): Promise<Model> {
  const grid = await grids.read(file);
  const facts = await modelFactsOf(file);
  if (facts || !modelFile) return new Model(grid, facts);
  return new Model(
    onMeshOf(await grids.read(modelFile), grid, file),
    await modelFactsOf(modelFile),
  );
}

function isFiniteThroughout(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value);
  return (
    typeof value !== 'object' || value === null || Object.values(value).every(isFiniteThroughout)
  );
}

/** These run in the compute process. */
export const integralTasks = {
  liftFrequency,

  async integrateResult(task: {
    file: string;
    modelFile?: string;
    query: IntegralQuery;
  }): Promise<Integrals> {
    const { file, query } = task;
    const model = await readModel(file, task.modelFile);
    const findings = SUMS[query.quantity](model, query);
    if (!isFiniteThroughout(findings)) {
      throw new WorkbenchError(
        'NotFinite',
        `${file} has NaN or infinite values, so it has no ${query.quantity}.`,
        {
          hint: 'results_summary counts them by variable. The run may have diverged; try an earlier step.',
        },
      );
    }
    const available_parts = model.facts?.parts.map(({ name }) => name) ?? [];
    return { quantity: query.quantity, ...findings, available_parts };
  },
};

export type IntegralTasks = typeof integralTasks;
