import type { JsonObject } from '../platform/json';
import type { CellType } from './cell-types';

// A mesh is columns of typed arrays. Ids appear once, in an `ids` column. Everything else refers
// to a node or entity by its index: its 0-based place in the file, counted across all blocks.

export type EntityKind = 'elements' | 'conditions' | 'geometries';
export type MemberKind = 'nodes' | EntityKind | 'constraints';

export const ENTITY_KINDS = ['geometries', 'elements', 'conditions'] as const;
export const MEMBER_KINDS = [
  'nodes',
  'elements',
  'conditions',
  'geometries',
  'constraints',
] as const;

export const SINGULAR: Record<MemberKind, string> = {
  nodes: 'node',
  elements: 'element',
  conditions: 'condition',
  geometries: 'geometry',
  constraints: 'constraint',
};

/** A number, a word (a string or a boolean), a vector, or a matrix by rows. */
export type Value = number | string | number[] | number[][];

export interface Entry {
  variable: string;
  value: Value;
}

/** Only Kratos knows a variable's type, but those that hold words are named alike. */
export function isTextVariable(variable: string): boolean {
  return /(?:NAME|IDENTIFIER|_LAW)$/.test(variable);
}

export interface Table {
  xName: string;
  yName: string;
  /** x, y of each row. */
  rows: Float64Array;
}

export interface Properties {
  id: number;
  entries: Entry[];
  tables: Table[];
}

export interface Nodes {
  ids: Uint32Array;
  /** x, y, z of each node. */
  coordinates: Float64Array;
}

export interface EntityBlock {
  name: string;
  cell: CellType;
  ids: Uint32Array;
  /** Empty for geometries. */
  propertyIds: Uint32Array;
  /** `cell.nodeCount` node indices for each entity. */
  connectivity: Uint32Array;
}

export interface ConstraintBlock {
  name: string;
  /** The slave's variable, then the masters' if they differ. */
  variables: string[];
  masterCount: number;
  ids: Uint32Array;
  constants: Float64Array;
  /** `masterCount` for each constraint. */
  weights: Float64Array;
  /** For each constraint, the index of its slave node and then those of its masters. */
  connectivity: Uint32Array;
}

/** Marks a size that a value does not have: both for a scalar, the second for a vector. */
export const NO_SIZE = -1;

export function sizesOf(array: number[] | number[][]): [number, number] {
  const [first] = array;
  if (!Array.isArray(first)) return [array.length, NO_SIZE];
  return first.length === 0 ? [0, 0] : [array.length, first.length];
}

export interface DataBlock {
  variable: string;
  /** The node or entity of each row. */
  indices: Uint32Array;
  /** A nodal flag lists nodes and nothing else, so the columns below are empty. */
  isFlag: boolean;
  /** Of nodal data. */
  fixed: Uint8Array;
  /** Two sizes for each row, since rows may hold vectors and matrices of any size. */
  sizes: Int32Array;
  values: Float64Array;
}

/** A sub model part. Its lists are as written: Kratos adds the members of its children. */
export interface Part extends Record<MemberKind, Uint32Array> {
  name: string;
  data: Entry[];
  tableIds: Uint32Array;
  propertyIds: Uint32Array;
  parts: Part[];
}

/** A `Mesh` block, the forerunner of sub model parts. */
export interface LegacyMesh extends Record<'nodes' | 'elements' | 'conditions', Uint32Array> {
  id: number;
  data: Entry[];
}

export interface Communicator {
  data: Entry[];
  lists: { name: 'LocalNodes' | 'GhostNodes'; colour: number; nodes: Uint32Array }[];
}

/** The cells that lie on one CAD face (dimension 2), edge (1) or vertex (0). */
export interface CadCells {
  tag: number;
  /** Its dimension is that of the CAD entity. An entity may have a block for each cell type. */
  cell: CellType;
  connectivity: Uint32Array;
}

/** Where a mesh came from. Edits keep `cells` in step, as they do conditions. */
export interface CadOrigin {
  /** The CAD file and how it was meshed. */
  recipe: JsonObject;
  /** Three rows of four: the affine map from the CAD file's coordinates to the mesh's. */
  placement: number[];
  cells: CadCells[];
}

export interface Mesh extends Record<EntityKind, EntityBlock[]> {
  cad?: CadOrigin;
  data: Entry[];
  tables: (Table & { id: number })[];
  properties: Properties[];
  nodes: Nodes;
  constraints: ConstraintBlock[];
  nodalData: DataBlock[];
  elementalData: DataBlock[];
  conditionalData: DataBlock[];
  legacyMeshes: LegacyMesh[];
  parts: Part[];
  communicators: Communicator[];
}

export function emptyMesh(): Mesh {
  return {
    data: [],
    tables: [],
    properties: [],
    nodes: { ids: new Uint32Array(), coordinates: new Float64Array() },
    geometries: [],
    elements: [],
    conditions: [],
    constraints: [],
    nodalData: [],
    elementalData: [],
    conditionalData: [],
    legacyMeshes: [],
    parts: [],
    communicators: [],
  };
}

export function emptyPart(name: string): Part {
  const none = new Uint32Array();
  return {
    name,
    data: [],
    tableIds: none,
    propertyIds: none,
    nodes: none,
    elements: none,
    conditions: none,
    geometries: none,
    constraints: none,
    parts: [],
  };
}
