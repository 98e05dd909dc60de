// MMG carries one number, a colour, on each cell and facet. The plan says what each colour means.
import { CELLS, describeCell, type CellType } from '../cell-types';
import { concatenate, IndexColumn, sortedUnique } from '../columns';
import type { DataBlock, Mesh, Part } from '../model';
import { findPart, membersOf, partsByPath } from '../query/parts';
import { freeSides, SIDES } from '../query/sides';
import { Locator } from './locator';
import { nodeListParts, Palette, rolesOf, type Role } from './roles';
import { centreOf, rowOf, simplicesOf, unsupported, type Simplices } from './simplices';

export interface Coloured extends Simplices {
  cellColours: Uint32Array;
  /** The free sides, and the inner sides that bear a condition. */
  facets: Uint32Array;
  facetColours: Uint32Array;
}

export interface NodeSet {
  /** By node: 0 outside the set, COVERED or PINNED in it. */
  marks: Uint8Array;
}

const COVERED = 1;
export const PINNED = 2;

/** `apart` means nothing: it only makes a cell's colour differ from its neighbour's. */
export type Label = Role | NodeSet | 'apart';

export const facetOf = (cell: CellType) => SIDES[cell.code][0].cell;

const keyOf = (nodes: Uint32Array) => nodes.toSorted().join();

export class RemeshPlan {
  readonly old: Coloured;
  readonly locator: Locator;
  readonly roles: Role[];
  readonly palette = new Palette<Label>();
  readonly partSets = new Map<Part, NodeSet>();
  readonly dataSets = new Map<DataBlock, Record<'listed' | 'fixed', NodeSet>>();
  readonly frozen = new Set<Label | undefined>();
  /** Nodes that must stay where they are. */
  readonly pinned = new IndexColumn();
  private readonly facetRows = new Map<string, number>();
  private readonly facets = new IndexColumn();
  private readonly facetColours = new IndexColumn();
  private readonly cellColours: Uint32Array;
  private readonly simplices: Simplices;
  private readonly boundaryNodes: Set<number>;

  constructor(
    readonly mesh: Mesh,
    frozenPaths: string[],
  ) {
    const { coordinates, cell, cells } = (this.simplices = simplicesOf(mesh));
    this.locator = new Locator(coordinates, cells, cell.nodeCount);
    this.cellColours = new Uint32Array(cells.length / cell.nodeCount);
    const free = concatenate(freeSides(mesh).map(({ connectivity }) => connectivity));
    for (let row = 0; row < free.length / cell.dimension; row++) {
      this.facetRow(rowOf(free, facetOf(cell), row));
    }
    this.boundaryNodes = new Set(free);
    this.roles = rolesOf(mesh);
    for (const role of this.roles) this.paintRole(role);
    for (const [, part] of nodeListParts(mesh, this.roles)) {
      this.partSets.set(part, this.paintSet(membersOf(part, 'nodes')));
    }
    for (const block of mesh.nodalData) {
      const fixed = this.paintSet(block.indices.filter((_, row) => block.fixed[row]));
      this.dataSets.set(block, { listed: this.paintSet(block.indices), fixed });
    }
    for (const path of frozenPaths) this.freeze(findPart(mesh, path));
    if (cell.dimension === 2) this.colourApart(free.length / 2);
    this.old = {
      ...this.simplices,
      cellColours: this.cellColours,
      facets: this.facets.toArray(),
      facetColours: this.facetColours.toArray(),
    };
  }

  private facetRow(nodes: Uint32Array): number {
    const key = keyOf(nodes);
    const row = this.facetRows.get(key) ?? this.facetRows.size;
    if (row < this.facetRows.size) return row;
    this.facetRows.set(key, row);
    this.facets.extend(nodes.length).set(nodes);
    this.facetColours.push(0);
    return row;
  }

  private paint(colours: Uint32Array, row: number, label: Label): void {
    colours[row] = this.palette.add(colours[row], label);
  }

  private paintRole(role: Role): void {
    const { coordinates, cell } = this.simplices;
    if (![CELLS.point, facetOf(cell), cell].includes(role.cell)) {
      throw unsupported(
        `${role.name} is a ${describeCell(role.cell)}, which MMG cannot carry on ${describeCell(cell)} elements.`,
        `Delete those ${role.kind} with mdpa_delete_entities, and add them again afterwards. The nodes of their part are kept.`,
      );
    }
    role.indices.toArray().forEach((index, row) => {
      const nodes = rowOf(role.nodes.values, role.cell, row);
      if (role.kind === 'elements') return this.paint(this.cellColours, index, role);
      if (role.cell === CELLS.point) return this.pinned.push(nodes[0]);
      if (role.cell !== cell) {
        const facet = this.facetRow(nodes);
        return this.paint(this.facetColours.values, facet, role);
      }
      this.paint(this.cellColours, this.locator.find(centreOf(coordinates, nodes)), role);
    });
  }

  /** A set covers the facets, and if it reaches inside the cells, whose nodes it all has. */
  private paintSet(members: Uint32Array): NodeSet {
    const { coordinates, cell, cells } = this.simplices;
    const set = { marks: new Uint8Array(coordinates.length / 3) };
    for (const node of members) set.marks[node] = PINNED;
    const cover = (connectivity: Uint32Array, type: CellType, colours: Uint32Array) => {
      for (let row = 0; row < connectivity.length / type.nodeCount; row++) {
        const nodes = rowOf(connectivity, type, row);
        if (!nodes.every((node) => set.marks[node])) continue;
        this.paint(colours, row, set);
        for (const node of nodes) set.marks[node] = COVERED;
      }
    };
    const isWhole = sortedUnique(members).length === set.marks.length;
    if (isWhole || members.some((node) => !this.boundaryNodes.has(node))) {
      cover(cells, cell, this.cellColours);
    }
    if (!isWhole) cover(this.facets.toArray(), facetOf(cell), this.facetColours.values);
    for (const node of members) if (set.marks[node] === PINNED) this.pinned.push(node);
    return set;
  }

  /** Among triangles, MMG keeps an inner line only between cells of different colours. */
  private colourApart(firstInner: number): void {
    if (this.facetRows.size === firstInner) return;
    const { cell, cells } = this.simplices;
    const colours = this.cellColours;
    const earlierCell = new Map<number, number>();
    for (let row = 0; row < colours.length; row++) {
      const nodes = rowOf(cells, cell, row);
      const taken = cell.edges.map(([from, to]) => {
        const facet = this.facetRows.get(keyOf(Uint32Array.of(nodes[from], nodes[to]))) ?? -1;
        if (facet < firstInner) return undefined;
        const neighbour = earlierCell.get(facet);
        earlierCell.set(facet, row);
        return neighbour === undefined ? undefined : colours[neighbour];
      });
      while (taken.includes(colours[row])) this.paint(colours, row, 'apart');
    }
  }

  private freeze(whole: Part): void {
    for (const node of membersOf(whole, 'nodes')) this.pinned.push(node);
    for (const [, part] of partsByPath([whole])) {
      this.frozen.add(this.partSets.get(part));
      for (const role of this.roles) if (role.parts.includes(part)) this.frozen.add(role);
    }
  }
}
