// Which CAD entity each cell lies on. Only the mesh is asked, so the answer holds after any edit.
import { cellsOfBlocks } from '../../mesh/cells';
import { concatenate, sequence, sortedUnique } from '../../mesh/columns';
import { nodesOfMembers } from '../../mesh/edit/members';
import { rowsWhere } from '../../mesh/edit/rows';
import { NOT_FOUND } from '../../mesh/id-index';
import type { CadOrigin, EntityBlock, Mesh } from '../../mesh/model';
import { NodeSets } from '../../mesh/node-sets';
import { CORNER_PLACES, indexByCorners, SIDES, type CellRows } from '../../mesh/query/sides';
import { CELL_TYPES } from '../../mesh/cell-types';
import { entityKey, type CadEntity } from './description';

/** What a mesh has on one CAD entity. */
export interface Region {
  key: string;
  dimension: number;
  tag: number;
  cellCount: number;
  /** With those on its rim. */
  nodes: Uint32Array;
}

export class Regions {
  readonly all: Region[];
  readonly cadCellCount: number;
  private readonly cadCells: NodeSets;
  private readonly ofCadCell: Region[] = [];
  /** For each element, the one that stands for all in its solid. */
  private leaders: Uint32Array = new Uint32Array();
  private readonly ofLeader = new Map<number, Region>();

  constructor(mesh: Mesh, cad: CadOrigin, solids: CadEntity[]) {
    const blocks = cad.cells.filter(({ connectivity }) => connectivity.length > 0);
    const { sets, numbers } = indexByCorners(blocks);
    const byKey = new Map<string, Region>();
    blocks.forEach(({ tag, cell: { dimension }, connectivity }, block) => {
      const key = entityKey(dimension, tag);
      const region = byKey.get(key) ?? { key, dimension, tag, cellCount: 0, nodes: connectivity };
      byKey.set(key, region);
      region.cellCount += numbers[block].length;
      region.nodes = sortedUnique(concatenate([region.nodes, connectivity]));
      for (const number of numbers[block]) this.ofCadCell[number] = region;
    });
    this.cadCells = sets;
    this.cadCellCount = sets.size;
    this.all = [...byKey.values()];
    if (solids.length > 0) this.findSolids(mesh, solids);
  }

  /** The number of the CAD cell on the same corners. */
  cadCellAt({ cell, connectivity }: CellRows, row: number): number {
    if (cell.dimension === 3) return NOT_FOUND;
    return this.cadCells.find(connectivity, row * cell.nodeCount, CORNER_PLACES[cell.code]);
  }

  /** `element` is the index of the entity, if it is an element. */
  regionAt(block: EntityBlock, row: number, element = NOT_FOUND): Region | undefined {
    if (block.cell.dimension === 3) return this.ofLeader.get(this.leaders[element]);
    return this.ofCadCell[this.cadCellAt(block, row)];
  }

  /** A solid is the elements that reach each other without crossing a CAD face. */
  private findSolids(mesh: Mesh, solids: CadEntity[]): void {
    const { types, offsets, connectivity } = cellsOfBlocks(mesh.elements);
    const leaders = sequence(types.length);
    const leaderOf = (element: number) => {
      let at = element;
      while (leaders[at] !== at) at = leaders[at] = leaders[leaders[at]];
      return at;
    };
    const inner = new NodeSets();
    const firstUsers: number[] = [];
    const touches: [element: number, face: number][] = [];
    types.forEach((type, element) => {
      if (CELL_TYPES[type].dimension < 3) return;
      for (const { corners } of SIDES[type]) {
        const onCad = this.cadCells.find(connectivity, offsets[element], corners);
        if (onCad !== NOT_FOUND) {
          touches.push([element, this.ofCadCell[onCad].tag]);
          continue;
        }
        const side = inner.add(connectivity, offsets[element], corners);
        leaders[leaderOf(element)] = leaderOf((firstUsers[side] ??= element));
      }
    });
    this.leaders = leaders.map((_, element) => leaderOf(element));

    const facesOf = new Map<number, Set<number>>();
    for (const [element, face] of touches) {
      const leader = this.leaders[element];
      facesOf.set(leader, (facesOf.get(leader) ?? new Set<number>()).add(face));
    }
    // A solid around another has all the faces of that one too.
    const smallestFirst = solids.toSorted((a, b) => a.sides.length - b.sides.length);
    const bounding = new Set(solids.flatMap(({ sides }) => sides));
    const leadersOf = new Map<CadEntity, number[]>();
    for (const [leader, touched] of facesOf) {
      const faces = [...touched].filter((face) => bounding.has(face));
      const solid = smallestFirst.find(({ sides }) => faces.every((face) => sides.includes(face)));
      if (solid) leadersOf.set(solid, [...(leadersOf.get(solid) ?? []), leader]);
    }
    for (const [{ tag }, own] of leadersOf) {
      const elements = rowsWhere(types.length, (element) => own.includes(this.leaders[element]));
      const nodes = nodesOfMembers(mesh, { elements });
      const region = {
        key: entityKey(3, tag),
        dimension: 3,
        tag,
        cellCount: elements.length,
        nodes,
      };
      this.all.push(region);
      for (const leader of own) this.ofLeader.set(leader, region);
    }
  }
}
