import { cellsOfBlocks, nodesOfCell } from '../../mesh/cells';
import { concatenate, sortedUnique } from '../../mesh/columns';
import { maskOf } from '../../mesh/edit/rows';
import type { Mesh } from '../../mesh/model';
import { AXES } from './assignments';
import { constraintRow, type Term } from './constraint-terms';
import { groupBy, piecesOf } from './pieces';
import { MODES, spanningNodes, type Frame } from './rigid-motion';
import { RowSpace } from './row-space';

const MAX_PIECES = 24;

export interface Restraint {
  frame: Frame;
  constraints(): Iterable<Term[]>;
  /** What the supports and the model's space forbid a rigid piece with these nodes. */
  rowsFor(nodes: Uint32Array, elements: Uint32Array): number[][];
}

/** The elements of a held body that can still swing about a shared node or edge. */
export function swingingElements(
  mesh: Mesh,
  dimension: number,
  elements: Uint32Array,
  { frame, rowsFor, constraints }: Restraint,
): Uint32Array {
  const labels = piecesOf(mesh, dimension);
  const pieces = [...groupBy(elements, (element) => labels[element]).values()];
  if (pieces.length === 1 || pieces.length > MAX_PIECES) return new Uint32Array();

  const cells = cellsOfBlocks(mesh.elements);
  const nodes = pieces.map((piece) =>
    sortedUnique(concatenate(Array.from(piece, (element) => nodesOfCell(cells, element)))),
  );
  const held = new RowSpace(MODES * pieces.length);
  const spread = (row: number[], signOf: (piece: number) => number) =>
    pieces.flatMap((_, piece) => row.map((value) => value * signOf(piece)));
  pieces.forEach((piece, one) => {
    for (const row of rowsFor(nodes[one], piece)) held.add(spread(row, (at) => Number(at === one)));
    const isOwn = maskOf(mesh.nodes.ids.length, nodes[one]);
    for (let other = 0; other < one; other++) {
      const joint = nodes[other].filter((node) => isOwn[node]);
      const rows = spanningNodes(mesh.nodes.coordinates, joint).flatMap((node) =>
        AXES.map((axis) => frame.displacement(node, axis)),
      );
      for (const row of rows)
        held.add(spread(row, (at) => Number(at === one) - Number(at === other)));
    }
  });
  const ofNode = new Int8Array(mesh.nodes.ids.length).fill(-1);
  nodes.forEach((own, piece) => own.forEach((node) => (ofNode[node] = piece)));
  for (const terms of constraints()) {
    // A node of no element has unknowns of its own.
    if (terms.some(({ node }) => ofNode[node] < 0)) return new Uint32Array();
    held.add(constraintRow(terms, frame, pieces.length, (node) => ofNode[node]));
  }
  const modes = held.nullSpace();
  const moves = (piece: number) =>
    modes.some((mode) => Math.hypot(...mode.slice(MODES * piece, MODES * (piece + 1))) > 1e-6);
  return concatenate(pieces.filter((_, piece) => moves(piece)));
}
