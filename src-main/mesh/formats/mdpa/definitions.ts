import { IndexColumn } from '../../columns';
import { IdIndex, NOT_FOUND } from '../../id-index';
import { readPlainRows } from './plain-rows';
import type { Scanner } from './scanner';

const MAX_DEFINITIONS = 16_000_000;

/** The things of one kind that the file has defined so far, and the line of each. */
export class Definitions {
  readonly index = new IdIndex();
  readonly lines = new IndexColumn();

  constructor(
    private readonly scanner: Scanner,
    readonly noun: string,
  ) {}

  define(id: number, line: number): void {
    const earlier = this.index.indexOf(id);
    if (earlier !== NOT_FOUND) throw this.repeated(id, earlier, line);
    if (this.index.size === MAX_DEFINITIONS) throw this.tooMany();
    this.index.add(id);
    this.lines.push(line);
  }

  /** The index of an id that a user refers to. Kratos reads in one pass, and so do we. */
  resolve(id: number, user: string, line = this.scanner.line, userId?: number): number {
    const index = this.index.indexOf(id);
    if (index === NOT_FOUND) throw this.dangling(id, user, line, userId);
    return index;
  }

  /** Reads a block of ids up to its `End`, and gives their indices. */
  readList(user: string): Uint32Array {
    const { scanner } = this;
    const indices = new IndexColumn(scanner.roomForRows(1));
    readPlainRows(scanner, 1, (ids, count, firstLine) => {
      const added = indices.extend(count);
      added.set(ids.subarray(0, count));
      const done = this.index.translate(added);
      if (done < count) throw this.dangling(ids[done], user, firstLine + done);
    });
    while (scanner.hasRow()) indices.push(this.resolve(scanner.integer(), user));
    return indices.toArray();
  }

  dangling(id: number, user: string, line: number, userId?: number) {
    const subject = userId === undefined ? user : `${user} ${userId}`;
    return this.scanner.error(
      `${subject} refers to ${this.noun} ${id}, which is not defined above it.`,
      `Correct the id, or define ${this.noun} ${id} earlier in the file.`,
      line,
    );
  }

  private repeated(id: number, earlier: number, line: number) {
    return this.scanner.error(
      `${this.noun} ${id} is defined twice, on lines ${this.lines.values[earlier]} and ${line}.`,
      'Remove one of the two, or give it an id of its own. Kratos may keep either without an error.',
      line,
    );
  }

  private tooMany() {
    return this.scanner.error(
      `this is ${this.noun} number ${MAX_DEFINITIONS + 1}, which is over the limit.`,
      'Use a coarser mesh.',
    );
  }
}
