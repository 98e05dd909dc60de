import { grids } from '../grids';
import { filterGrid, measureFiltered, type FilterQuery } from './filter-grid';

/** These run in the compute process. */
export const filterTasks = {
  async filterResult({ file, ...query }: FilterQuery & { file: string }) {
    return filterGrid(await grids.read(file), query);
  },
  async measureFiltered({ file, ...query }: FilterQuery & { file: string }) {
    return measureFiltered(await grids.read(file), query);
  },
};

export type FilterTasks = typeof filterTasks;
