import type { CellType } from './cell-types';
import type { Nodes } from './model';

/** Cells of one type that belong to the same named groups. */
export interface RawBlock {
  cell: CellType;
  /** Node indices, in Kratos order. */
  connectivity: Uint32Array;
  /** The file's own numbers for the cells, if it has any. */
  ids?: Uint32Array;
  groups: string[];
  /** The CAD entity that the cells lie on, in a file from Gmsh. */
  entityTag?: number;
}

/** What any other format holds: cells and groups, but no Kratos types. */
export interface RawMesh {
  nodes: Nodes;
  blocks: RawBlock[];
  /** Node indices by group. */
  nodeSets: Map<string, Uint32Array>;
  /** What the reader changed or left out. */
  notes?: string[];
  /** The CAD entities of the top dimension that the file lists, but has no cells of. */
  unmeshed?: string[];
}
