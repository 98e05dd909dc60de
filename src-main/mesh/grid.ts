import type { Cells } from './cells';
import type { Nodes } from './model';

export type Association = 'point' | 'cell';

export interface Field {
  name: string;
  association: Association;
  components: number;
  /** Components interleaved. NaN and infinities are kept. */
  values: Float64Array;
}

/** The content of a result file. Its ids are empty if the file has none. */
export interface Grid {
  nodes: Nodes;
  cells: Cells;
  /** What the cells' ids are ids of. */
  cellKind: 'element' | 'condition';
  fields: Field[];
  /** Set if it joins the files of an MPI run's ranks. */
  rankCount?: number;
}
