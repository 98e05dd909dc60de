import { readGrid } from '../mesh/formats/vtk/read';
import { FileCache, MEGABYTE } from '../meshes/file-cache';

/** The parsed result files of the compute process. They are shared, so never change one. */
export const grids = new FileCache(readGrid, 512 * MEGABYTE);
