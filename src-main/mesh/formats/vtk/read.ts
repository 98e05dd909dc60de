import type { Grid } from '../../grid';
import { assembleGrid, type RawGrid } from './assemble';
import { Malformed, truncated } from './errors';
import { readLegacyVtk } from './read-legacy';
import { readVtu } from './read-vtu';

const LEGACY_SIGNATURE = '# vtk DataFile';

function readEitherFormat(bytes: Buffer): RawGrid {
  const head = bytes.toString('latin1', 0, 1024);
  if (head.includes(LEGACY_SIGNATURE)) return readLegacyVtk(bytes);
  if (head.includes('<VTKFile')) return readVtu(bytes);
  if (bytes.length === 0) throw truncated('its header');
  throw new Malformed(
    'it is not a VTK file.',
    'Name a .vtk or .vtu file; results_list shows them. GiD and HDF5 results cannot be read.',
  );
}

/** Reads legacy VTK or VTU, or throws `InvalidResult`. */
export function readGrid(bytes: Buffer, file: string): Grid {
  try {
    return assembleGrid(readEitherFormat(bytes), file);
  } catch (error) {
    throw error instanceof Malformed ? error.inFile(file) : error;
  }
}
