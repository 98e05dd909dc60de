import { nodesOfCell } from '../../mesh/cells';
import type { Grid } from '../../mesh/grid';
import { CELL_STRESS, OUT_OF_PLANE, storedField } from './fields';

const NEEDS_WHOLE_TENSOR = /VON_MISES|PRINCIPAL|SAFETY_FACTOR|^NODAL_CAUCHY/;

function lacksOutOfPlaneStress(grid: Grid): boolean {
  const [across, stress] = [storedField(grid, OUT_OF_PLANE), storedField(grid, CELL_STRESS)];
  if (!across || !stress) return false;
  return across.values.some(
    (value, cell) => Number.isNaN(value) && !Number.isNaN(stress.values[cell * stress.components]),
  );
}

function hasLoadAlongBeam(grid: Grid): boolean {
  const [loads, forces] = [storedField(grid, 'APPLIED_FORCE'), storedField(grid, 'BEAM_FORCE_END')];
  if (!loads || !forces) return false;
  const isLoaded = (node: number) => loads.values.subarray(3 * node, 3 * node + 3).some(Boolean);
  return grid.cells.types.some(
    (_, cell) =>
      !Number.isNaN(forces.values[3 * cell]) && nodesOfCell(grid.cells, cell).every(isLoaded),
  );
}

/** What a reader of these variables must know about this result. */
export function caveatsOf(grid: Grid, variables: string[]): string[] {
  const caveats = [];
  if (variables.some((name) => NEEDS_WHOLE_TENSOR.test(name)) && lacksOutOfPlaneStress(grid)) {
    caveats.push(
      'This plane-strain law does not give the stress across the plane. Von Mises and principal stresses and the safety factor take it as zero, so they may be far off. A 3D model one element thick gives them.',
    );
  }
  if (variables.some((name) => name.startsWith('BEAM_')) && hasLoadAlongBeam(grid)) {
    caveats.push(
      'Kratos moves a load q along a beam to its nodes, so the end values of an element of length h are off by q·h/2 in force and q·h²/12 in moment. Shorter elements reduce that.',
    );
  }
  return caveats;
}
