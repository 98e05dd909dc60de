import type { CellType } from '../../cell-types';
import { IndexColumn, NumberColumn } from '../../columns';
import { IdIndex, NOT_FOUND } from '../../id-index';
import { BlockSorter } from '../../import/labelled-cells';
import { quote } from '../quote';
import { unquoted, type Row } from './cards';

const MAX_COPIES_PER_MEMBER = 200;
const FREE_COPIES = 1_000_000;

/** Nodes or elements: their ids, and sets of their indices. Names of sets ignore case. */
export class Members {
  readonly ids = new IndexColumn();
  readonly sets = new Map<string, { name: string; members: IndexColumn; isInternal: boolean }>();
  private readonly index = new IdIndex();
  private ofPart = new Set<string>();
  private copies = 0;

  constructor(private readonly noun: string) {}

  define(id: number, row: Row): number {
    if (this.index.indexOf(id) !== NOT_FOUND) {
      throw row.error(`${this.noun} ${id} is defined twice.`);
    }
    this.index.add(id);
    this.ids.push(id);
    return this.ids.length - 1;
  }

  has(id: number): boolean {
    return this.index.indexOf(id) !== NOT_FOUND;
  }

  indexOf(id: number, row: Row): number {
    if (this.has(id)) return this.index.indexOf(id);
    throw row.error(`${this.noun} ${id} is not defined.`);
  }

  /** A few short lines that name sets within sets could otherwise fill any memory. */
  countCopies(count: number, row: Row): void {
    this.copies += count;
    if (this.copies <= FREE_COPIES + MAX_COPIES_PER_MEMBER * this.ids.length) return;
    throw row.error(
      `the sets list each ${this.noun} over ${MAX_COPIES_PER_MEMBER} times.`,
      'Check that no set names itself, and remove the sets that you do not need.',
    );
  }

  /** The assembly may give a set the name of another set of the part. */
  endPart(): void {
    this.ofPart = new Set(this.sets.keys());
  }

  set(name: string, isInternal = false): IndexColumn {
    const key = name.toUpperCase();
    const earlier = this.sets.get(key);
    if (earlier && this.ofPart.delete(key)) {
      this.sets.set(`.${key}`, { ...earlier, name: `${earlier.name}_of_part` });
      this.sets.delete(key);
    }
    const set = this.sets.get(key) ?? {
      name,
      members: new IndexColumn(),
      isInternal,
    };
    this.sets.set(key, set);
    return set.members;
  }

  /** An id or the name of a set, perhaps after the name of the one instance. */
  resolve(field: string, row: Row, isOfPart = false): Uint32Array {
    const whole = unquoted(field).toUpperCase();
    const name = this.sets.has(whole) ? whole : whole.slice(whole.indexOf('.') + 1);
    if (/^\d+$/.test(name)) return Uint32Array.of(this.indexOf(row.id(name), row));
    const shadowed = isOfPart || name !== whole ? this.sets.get(`.${name}`) : undefined;
    const set = shadowed ?? this.sets.get(name);
    if (!set) throw row.error(`${quote(field)} is no ${this.noun} and no set of them.`);
    this.countCopies(set.members.length, row);
    return set.members.toArray();
  }
}

export interface ElementTable {
  cell: CellType;
  /** The index of its first element. */
  first: number;
  connectivity: IndexColumn;
}

export class AbaqusModel {
  readonly nodes = new Members('node');
  readonly elements = new Members('element');
  readonly coordinates = new NumberColumn();
  readonly tables: ElementTable[] = [];
  readonly surfaces = new BlockSorter();
  /** The keywords and surfaces that may come only once. */
  readonly seen = new Set<string>();
  readonly notes = new Set<string>();
  /** Reports a row of an element that goes on into nothing. */
  unfinished?: Row;
}
