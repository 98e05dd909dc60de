import { IndexColumn, NumberColumn } from '../../columns';
import { IdIndex, NOT_FOUND } from '../../id-index';
import { BlockSorter } from '../../import/labelled-cells';
import type { Scanner } from '../mdpa/scanner';
import { GMSH_CELLS, type GmshCell } from './cell-codes';
import { BinaryInput, TextInput, type MshInput } from './input';

/** No number takes less, as text with its space or as binary. */
const BYTES_PER_NUMBER = 2;

/** Entities and physical groups are numbered within their dimension. */
export const keyOf = (dimension: number, tag: number) => `${dimension} ${Math.abs(tag)}`;

/** The state of reading one file, which the readers of its sections share. */
export class MshReading {
  readonly text: TextInput;
  input: MshInput;
  readonly nodeIds = new IndexColumn();
  readonly nodeIndex = new IdIndex();
  readonly coordinates = new NumberColumn();
  /** Their groups are keys until the whole file is read, since the names may come last. */
  readonly cells = new BlockSorter();
  readonly groupNames = new Map<string, string>();
  readonly entityGroups = new Map<string, string[]>();
  readonly usedTypes = new Set<GmshCell>();

  constructor(readonly scanner: Scanner) {
    this.input = this.text = new TextInput(scanner);
  }

  get isBinary(): boolean {
    return this.input instanceof BinaryInput;
  }

  /** Binary data starts right after the line end. */
  passLineEnd(): void {
    const { scanner } = this;
    const end = scanner.bytes.indexOf('\n', scanner.position);
    scanner.position = end < 0 ? scanner.bytes.length : end + 1;
    scanner.line++;
  }

  /** Refuses a count that the rest of the file is too short for. */
  claim(count: number, numbersEach: number, what: string): number {
    const left = this.scanner.bytes.length - this.scanner.position;
    if (count >= 0 && count * numbersEach * BYTES_PER_NUMBER <= left) return count;
    throw this.input.error(`the file claims ${count} ${what}, but only ${left} bytes follow.`);
  }

  addNodeId(id: number): void {
    if (this.nodeIndex.indexOf(id) !== NOT_FOUND) {
      throw this.input.error(`node ${id} is defined twice.`, 'Give each node its own tag.');
    }
    this.nodeIndex.add(id);
    this.nodeIds.push(id);
  }

  cellOfCode(code: number): GmshCell {
    const type = GMSH_CELLS.get(code);
    if (!type) {
      throw this.input.error(
        `Gmsh element type ${code} is not a linear or quadratic cell.`,
        'Mesh it again with Mesh.ElementOrder = 1 or 2.',
      );
    }
    this.usedTypes.add(type);
    return type;
  }

  undefinedNode(element: number, node: number, rowsBack = 0) {
    const problem = `element ${element} uses node ${node}, which is not defined.`;
    return this.input.error(problem, undefined, rowsBack);
  }
}
