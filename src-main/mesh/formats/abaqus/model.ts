import type { CellType } from '../../cell-types';
import { IndexColumn, NumberColumn } from '../../columns';
import { IdIndex, NOT_FOUND } from '../../id-index';
import { BlockSorter } from '../../import/labelled-cells';
import { quote } from '../quote';
import { unquoted, type Row } from './cards';

/** Nodes or elements: their ids, and sets of their indices. Names of sets ignore case. */
export class Members {
  readonly ids = new IndexColumn();
  readonly sets = new Map<string, { name: string; members: IndexColumn; isInternal: boolean }>();
  private readonly index = new IdIndex();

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

  set(name: string, isInternal = false): IndexColumn {
    const set = this.sets.get(name.toUpperCase()) ?? {
      name,
      members: new IndexColumn(),
      isInternal,
    };
    this.sets.set(name.toUpperCase(), set);
    return set.members;
  }

  /** An id or the name of a set, perhaps after the name of the one instance. */
  resolve(field: string, row: Row): Uint32Array {
    const whole = unquoted(field).toUpperCase();
    const name = this.sets.has(whole) ? whole : whole.slice(whole.indexOf('.') + 1);
    if (/^\d+$/.test(name)) return Uint32Array.of(this.indexOf(row.id(name), row));
    const set = this.sets.get(name);
    if (set) return set.members.toArray();
    throw row.error(`${quote(field)} is no ${this.noun} and no set of them.`);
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
  /** The keywords that may come only once. */
  readonly seen = new Set<string>();
  readonly notes = new Set<string>();
  /** Reports a row of an element that goes on into nothing. */
  unfinished?: Row;
}
