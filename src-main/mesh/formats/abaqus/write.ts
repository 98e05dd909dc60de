import type { CellType } from '../../cell-types';
import { concatenate, gather } from '../../columns';
import { pointText, type ExportedMesh } from '../exported';
import { abaqusOrder } from './element-types';

const FIELDS_PER_LINE = 16;

function typeOf({ dimension, nodeCount }: CellType, isPlane: boolean): string {
  if (dimension === 0) return 'MASS';
  return ['', isPlane ? 'T2D' : 'T3D', isPlane ? 'CPS' : 'M3D', 'C3D'][dimension] + nodeCount;
}

function* idLines(ids: Uint32Array | number[], continuation = ''): Generator<string> {
  for (let start = 0; start < ids.length; start += FIELDS_PER_LINE) {
    const end = start + FIELDS_PER_LINE;
    yield ids.slice(start, end).join(', ') + (end < ids.length ? continuation : '');
  }
}

/** Conditions become elements of a lower dimension. Each part gives an element and a node set. */
export function* abaqusLines({ nodes, blocks, parts }: ExportedMesh): Generator<string> {
  const isPlane = nodes.coordinates.every((value, i) => i % 3 !== 2 || value === 0);
  yield '*NODE';
  for (const [node, id] of nodes.ids.entries()) yield `${id}, ${pointText(nodes, node, ', ')}`;
  for (const { cell, connectivity, tags } of blocks) {
    const order = abaqusOrder(cell);
    yield `*ELEMENT, TYPE=${typeOf(cell, isPlane)}`;
    for (const [row, tag] of tags.entries()) {
      const ids = order.map((place) => nodes.ids[connectivity[row * cell.nodeCount + place]]);
      yield* idLines([tag, ...ids], ',');
    }
  }
  for (const { name, nodes: members } of parts) {
    const label = /^\w+$/.test(name) ? name : `"${name}"`;
    const cells = concatenate(
      blocks.map(({ tags, sets }) => gather(tags, sets.get(name) ?? new Uint32Array())),
    );
    if (cells.length > 0) yield `*ELSET, ELSET=${label}`;
    yield* idLines(cells);
    if (members.length > 0) yield `*NSET, NSET=${label}`;
    yield* idLines(gather(nodes.ids, members));
  }
}
