import { CELLS, type CellType } from '../../cell-types';
import { IndexColumn } from '../../columns';
import { shapeOfName, shapeWithNodes } from '../../entity-names';
import { NOT_FOUND } from '../../id-index';
import { SINGULAR, type EntityKind } from '../../model';
import { readPlainRows, type RowConsumer } from './plain-rows';
import { readName } from './read-blocks';
import type { Reading } from './reading';
import { readRows, type RowShape } from './row-layout';
import type { Block, Scanner } from './scanner';

const NODE_ROW: RowShape = { noun: 'node', leading: 1, items: 3, itemNoun: 'coordinates' };

export function readNodes({ scanner, defined, nodeIds, coordinates }: Reading): void {
  readRows(scanner, NODE_ROW, (line) => {
    const id = scanner.integer();
    for (let axis = 0; axis < 3; axis++) coordinates.push(scanner.number());
    defined.nodes.define(id, line);
    nodeIds.push(id);
  });
}

function shapeOfFirstRow(
  scanner: Scanner,
  kind: EntityKind,
  name: string,
  leading: number,
): CellType {
  const ahead = scanner.fork();
  // A block without rows has no shape to get wrong.
  if (ahead.atKeyword()) return CELLS.point;
  const { line } = ahead;
  const nodeCount = ahead.restOfLine().length - leading;
  const cell = shapeWithNodes(kind, name, nodeCount);
  if (cell) return cell;
  throw scanner.error(
    `the name ${name} does not tell its shape, and no cell has the ${nodeCount} nodes of this row.`,
    `Check the name, and put each ${SINGULAR[kind]} on a line of its own.`,
    line,
  );
}

/** A block that was pasted twice is better named as a whole than by its first row. */
function refuseRepeatedBlock(reading: Reading, kind: EntityKind, header: Block, width: number) {
  const ahead = reading.scanner.fork();
  if (ahead.atKeyword()) return;
  const { index, lines } = reading.defined[kind];
  const firstId = ahead.integer();
  const firstIndex = index.indexOf(firstId);
  const original =
    firstIndex === NOT_FOUND ? undefined : reading.mesh[kind].find(({ ids }) => ids[0] === firstId);
  if (!original) return;
  let lastId = firstId;
  for (let word = 1; !ahead.atKeyword(); word++) {
    const value = ahead.integer();
    if (word % width !== 0) continue;
    if (value !== original.ids[word / width]) break;
    lastId = value;
  }
  if (lastId === firstId) return;
  const blocks = `the blocks of lines ${reading.headerLines.get(original)} and ${header.line}`;
  throw ahead.error(
    `${kind} ${firstId} to ${lastId} are defined twice, in ${blocks}.`,
    `Remove one block, or renumber it. The first definition is on line ${lines.values[firstIndex]}.`,
    header.line,
  );
}

/** Fills `target` with `count` values of each row, from the place `first` on. */
function copyColumns(
  rows: Uint32Array,
  width: number,
  first: number,
  count: number,
  target: Uint32Array,
): void {
  for (let from = first, to = 0; to < target.length; from += width, to += count) {
    for (let i = 0; i < count; i++) target[to + i] = rows[from + i];
  }
}

function readIntegerRows(scanner: Scanner, shape: RowShape, consume: RowConsumer): void {
  const start = scanner.fork();
  const row = new Uint32Array(shape.leading + shape.items);
  readPlainRows(scanner, row.length, consume);
  const readRow = (line: number) => {
    for (let i = 0; i < row.length; i++) row[i] = scanner.integer();
    consume(row, 1, line);
  };
  readRows(scanner, shape, readRow, start);
}

export function readEntities(reading: Reading, kind: EntityKind, header: Block): void {
  const { scanner, defined } = reading;
  const noun = SINGULAR[kind];
  const name = readName(scanner, `the ${noun} type`);
  const hasProperties = kind !== 'geometries';
  const leading = hasProperties ? 2 : 1;
  const cell = shapeOfName(kind, name) ?? shapeOfFirstRow(scanner, kind, name, leading);
  const { nodeCount } = cell;
  const width = leading + nodeCount;
  refuseRepeatedBlock(reading, kind, header, width);

  const room = scanner.roomForRows(width);
  const ids = new IndexColumn(room);
  const propertyIds = new IndexColumn(hasProperties ? room : 0);
  const connectivity = new IndexColumn(room * nodeCount);
  const { nodes, properties, [kind]: entities } = defined;
  const addRows: RowConsumer = (values, rowCount, firstLine) => {
    const rowNodes = connectivity.extend(rowCount * nodeCount);
    copyColumns(values, width, leading, nodeCount, rowNodes);
    const known = nodes.index.translate(rowNodes);
    for (let row = 0; row < rowCount; row++) {
      const line = firstLine + row;
      const id = values[row * width];
      if (hasProperties) {
        properties.resolve(values[row * width + 1], noun, line, id);
        propertyIds.push(values[row * width + 1]);
      }
      if (known < (row + 1) * nodeCount) throw nodes.dangling(rowNodes[known], noun, line, id);
      entities.define(id, line);
      ids.push(id);
    }
  };
  readIntegerRows(scanner, { noun, leading, items: nodeCount, itemNoun: 'nodes' }, addRows);

  const block = {
    name,
    cell,
    ids: ids.toArray(),
    propertyIds: propertyIds.toArray(),
    connectivity: connectivity.toArray(),
  };
  reading.mesh[kind].push(block);
  reading.headerLines.set(block, header.line);
}
