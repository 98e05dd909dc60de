// `Mesh.cad` as comments, which Kratos ignores: a header on the first line, and a trailer of cells.
import { createHash } from 'node:crypto';
import { z } from 'zod';
import { findCellType } from '../../cell-types';
import { gather } from '../../columns';
import { IdIndex } from '../../id-index';
import type { CadCells, CadOrigin, Nodes } from '../../model';

const HEADER = '// kratos-workbench cad 1 ';
const TRAILER = '// kratos-workbench cad cells ';
const BLOCK = '// on ';
const IDS_PER_LINE = 24;
const LONGEST_BOM = 3;

const headerSchema = z.object({
  recipe: z.record(z.string(), z.unknown()),
  placement: z.array(z.number()).length(12),
});

/** Covers the nodes too, so that it no longer fits once another program has moved them. */
function digestOf({ recipe, placement, cells }: CadOrigin, nodes: Nodes): string {
  const hash = createHash('sha256').update(JSON.stringify([recipe, placement]));
  for (const { tag, cell, connectivity } of cells) {
    const positions = new Float64Array(3 * connectivity.length);
    for (let i = 0; i < positions.length; i++) {
      // Adding zero makes one number of both zeros.
      positions[i] = nodes.coordinates[3 * connectivity[Math.floor(i / 3)] + (i % 3)] + 0;
    }
    hash.update(`${tag} ${cell.dimension} ${cell.nodeCount}`).update(positions);
    hash.update(gather(nodes.ids, connectivity));
  }
  return hash.digest('hex');
}

export function cadHeader({ recipe, placement }: CadOrigin): string {
  const escape = (letter: string) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return HEADER + JSON.stringify({ recipe, placement }).replace(/[^ -~]/g, escape);
}

export function* cadTrailer(cad: CadOrigin, nodes: Nodes): Generator<string> {
  yield TRAILER + digestOf(cad, nodes);
  for (const { tag, cell, connectivity } of cad.cells) {
    yield `${BLOCK}${cell.dimension} ${tag} ${cell.nodeCount}`;
    const ids = gather(nodes.ids, connectivity);
    for (let i = 0; i < ids.length; i += IDS_PER_LINE) {
      yield `// ${ids.subarray(i, i + IDS_PER_LINE).join(' ')}`;
    }
  }
}

function readHeader(bytes: Buffer) {
  const start = bytes.subarray(0, LONGEST_BOM + HEADER.length).indexOf(HEADER);
  if (start < 0) return undefined;
  const text = bytes.toString('utf8', start + HEADER.length, bytes.indexOf('\n', start));
  try {
    return headerSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

function readCells(text: string, index: IdIndex): CadCells | undefined {
  const numbers = Uint32Array.from(text.match(/\d+/g) ?? [], Number);
  const [dimension, tag, nodeCount] = numbers;
  const cell = findCellType(dimension, nodeCount);
  const connectivity = numbers.slice(3);
  if (!cell || index.translate(connectivity) < connectivity.length) return undefined;
  return { tag, cell, connectivity };
}

/** Nothing, unless the comments are whole and still fit these nodes. */
export function readCadComments(bytes: Buffer, nodes: Nodes): CadOrigin | undefined {
  const header = readHeader(bytes);
  const start = header ? bytes.lastIndexOf(TRAILER) : -1;
  if (!header || start < 0) return undefined;
  // Blocks that were added by hand may follow.
  const [trailer] = bytes
    .toString('latin1', start + TRAILER.length)
    .split(/\n(?!\/\/ (?:on )?\d)/, 1);
  const [digest, ...blocks] = trailer.split(BLOCK);
  const index = IdIndex.of(nodes.ids);
  const cad = { ...header, cells: blocks.flatMap((block) => readCells(block, index) ?? []) };
  return digestOf(cad, nodes) === digest.trim() ? cad : undefined;
}
