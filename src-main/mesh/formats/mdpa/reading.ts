import { IndexColumn, NumberColumn } from '../../columns';
import { emptyMesh, type EntityBlock, type Part } from '../../model';
import { Definitions } from './definitions';
import { Scanner } from './scanner';

/** The state of reading one file, which the readers of its blocks share. */
export class Reading {
  readonly mesh = emptyMesh();
  readonly scanner: Scanner;
  readonly defined;
  readonly nodeIds = new IndexColumn();
  readonly coordinates = new NumberColumn();
  /** The line on which each block of entities and each part begins. */
  readonly headerLines = new Map<EntityBlock | Part, number>();

  constructor(bytes: Buffer, file: string) {
    const scanner = new Scanner(bytes, file);
    this.scanner = scanner;
    this.defined = {
      nodes: new Definitions(scanner, 'node'),
      elements: new Definitions(scanner, 'element'),
      conditions: new Definitions(scanner, 'condition'),
      geometries: new Definitions(scanner, 'geometry'),
      constraints: new Definitions(scanner, 'constraint'),
      properties: new Definitions(scanner, 'Properties'),
      tables: new Definitions(scanner, 'Table'),
    };
  }
}
