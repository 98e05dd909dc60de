import { grids } from '../grids';
import { filterGrid, type FilterQuery } from './filter-grid';

/** These run in the compute process. */
export const filterTasks = {
  async filterResult({ file, ...query }: FilterQuery & { file: string }) {
    return filterGrid(await grids.read(file), query);
  },
};

export type FilterTasks = typeof filterTasks;
