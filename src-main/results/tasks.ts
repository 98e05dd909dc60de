import { withYieldStress } from './derived/fields';
import { frameFields, skinOf } from './frames';
import { grids } from './grids';
import { probeGrid, type ProbeQuery } from './probe';
import { summarizeGrid, variableRanges } from './summary';
import { pointScalar } from './variables';

interface OfFile {
  file: string;
}

/** These run in the compute process. */
export const resultTasks = {
  async summarizeResult({ file }: OfFile) {
    return { variables: variableRanges(await grids.read(file)) };
  },

  async resultStatistics({
    file,
    variable,
    yieldStress,
  }: OfFile & { variable?: string; yieldStress?: number }) {
    return summarizeGrid(withYieldStress(await grids.read(file), yieldStress), variable);
  },

  async probeResult({ file, ...query }: OfFile & ProbeQuery) {
    return probeGrid(await grids.read(file), query);
  },

  async pointScalar({ file, variable }: OfFile & { variable: string }) {
    const grid = await grids.read(file);
    return { coordinates: grid.nodes.coordinates, values: pointScalar(grid, variable) };
  },

  async resultSurface({ file }: OfFile) {
    return skinOf(await grids.read(file)).surface;
  },

  async resultFields({ file, variables }: OfFile & { variables: string[] }) {
    return frameFields(await grids.read(file), variables);
  },
};

export type ResultTasks = typeof resultTasks;
