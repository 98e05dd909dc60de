import { CELLS, findCellType, type CellType } from '../../mesh/cell-types';
import type { Cells } from '../../mesh/cells';
import { IndexColumn, sequence, sortedUnique } from '../../mesh/columns';
import type { Grid } from '../../mesh/grid';
import { NOT_FOUND } from '../../mesh/id-index';
import { NodeSets } from '../../mesh/node-sets';
import { CORNER_PLACES, freeSideCodes, outwardSides } from '../../mesh/query/sides';
import type { PartFacts } from '../model-facts';

type Conditions = PartFacts['conditions'];

/** The model's boundary, facing outward, and after it the conditions that lie elsewhere. */
export class Faces {
  readonly cells: Cells;
  /** For each face of the boundary, its element. */
  readonly parents: Uint32Array;
  private readonly sets = new NodeSets();
  private readonly hasTriangles: boolean;

  constructor(grid: Grid, dimension: number, isPlane: boolean, conditions: Conditions) {
    const withTriangles = [CELLS.triangle3, CELLS.tetrahedron4, CELLS.prism6, CELLS.pyramid5];
    this.hasTriangles =
      !isPlane && withTriangles.some(({ code }) => grid.cells.types.includes(code));
    const [types, offsets, nodes, parents] = [0, 1, 2, 3].map(() => new IndexColumn());
    offsets.push(0);
    const add = (cell: CellType, connectivity: Uint32Array, start: number) => {
      if (this.sets.add(connectivity, start, CORNER_PLACES[cell.code]) < types.length) return false;
      types.push(cell.code);
      nodes.extend(cell.nodeCount).set(connectivity.subarray(start, start + cell.nodeCount));
      offsets.push(nodes.length);
      return true;
    };
    const xyz = grid.nodes.coordinates;
    const codes = dimension > 1 ? freeSideCodes(grid.cells, xyz.length / 3, dimension) : [];
    for (const side of outwardSides(xyz, grid.cells, codes, isPlane)) {
      side.parents.forEach((parent, row) => {
        if (add(side.cell, side.connectivity, row * side.cell.nodeCount)) parents.push(parent);
      });
    }
    this.forEachCondition(conditions, add);
    this.parents = parents.toArray();
    this.cells = {
      types: Uint8Array.from(types.toArray()),
      offsets: offsets.toArray(),
      connectivity: nodes.toArray(),
      ids: new Uint32Array(0),
    };
  }

  get boundary(): Uint32Array {
    return sequence(this.parents.length);
  }

  /** Twins come twice. */
  ofConditions(conditions: Conditions): Uint32Array {
    const found = new IndexColumn();
    this.forEachCondition(conditions, (cell, connectivity, start) => {
      const face = this.sets.find(connectivity, start, CORNER_PLACES[cell.code]);
      if (face !== NOT_FOUND) found.push(face);
    });
    return found.toArray();
  }

  /** The faces of the boundary that have only these nodes. */
  within(nodes: Uint32Array): Uint32Array {
    const isMember = new Set(nodes);
    const { offsets, connectivity } = this.cells;
    return this.boundary.filter((face) =>
      connectivity.subarray(offsets[face], offsets[face + 1]).every((node) => isMember.has(node)),
    );
  }

  /** Its conditions, or else the boundary between its nodes. */
  ofPart({ cells, conditions, nodes }: PartFacts): Uint32Array {
    const listed = cells.length === 0 ? sortedUnique(this.ofConditions(conditions)) : undefined;
    return listed?.length ? listed : this.within(nodes);
  }

  private forEachCondition(
    conditions: Conditions,
    visit: (cell: CellType, connectivity: Uint32Array, start: number) => void,
  ): void {
    for (const { node_count: count, connectivity } of conditions) {
      // Three nodes are a triangle or a quadratic line.
      const isLine = count < 3 || (count === 3 && !this.hasTriangles);
      const cell = findCellType(isLine ? 1 : 2, count);
      for (let start = 0; cell && start < connectivity.length; start += count) {
        visit(cell, connectivity, start);
      }
    }
  }
}
