import { readGrid } from '../mesh/formats/vtk/read';
import type { Grid } from '../mesh/grid';
import { FileCache, MEGABYTE, readBounded } from '../meshes/file-cache';
import { WorkbenchError } from '../platform/errors';
import { mergeRanks } from './merge-ranks';
import { MIXED_RUNS_HINT, rankFilesOf } from './rank-files';

const cache = new FileCache(readGrid, 512 * MEGABYTE);

/** The parsed result files of the compute process. They are shared, so never change one. */
export const grids = {
  /** Any rank's file of an MPI run gives the whole model. */
  async read(file: string): Promise<Grid> {
    const files = rankFilesOf(file);
    if (files.length === 1) return cache.read(file);
    return cache.readJoined(file, files, () => {
      const ranks = files.map((one) => readGrid(readBounded(one), one));
      const whole = mergeRanks(ranks, files, files.indexOf(file));
      // Only an MPI run names .vtu files so. One of them alone would pass for the model.
      if (whole.rankCount || !file.endsWith('.vtu')) return whole;
      throw new WorkbenchError('InvalidResult', `The ranks beside ${file} share cells.`, {
        hint: MIXED_RUNS_HINT,
      });
    });
  },
};
