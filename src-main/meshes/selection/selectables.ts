import { CELLS, findCellType } from '../../mesh/cell-types';
import { cellsOfBlocks } from '../../mesh/cells';
import { IndexColumn, sequence } from '../../mesh/columns';
import { spaceDimension } from '../../mesh/entity-names';
import { IdIndex } from '../../mesh/id-index';
import type { Mesh } from '../../mesh/model';
import { areaVector } from '../../mesh/query/measure';
import { sideBlocks } from '../../mesh/query/sides';
import { freeFaces } from '../../mesh/query/skin';
import { SHARP_ANGLE_COSINE } from '../../mesh/query/surface-edges';

import { ItemCollector, Items } from './items';

function lazy<Value>(make: () => Value): () => Value {
  let made: Value | undefined;
  return () => (made ??= make());
}

export function lastOf(chain: readonly number[]): number {
  return chain[chain.length - 1];
}

/** The nodes, edges, faces and elements of a mesh. Each is worked out when first needed. */
export class Selectables {
  private static readonly known = new WeakMap<Mesh, Selectables>();

  static of(mesh: Mesh): Selectables {
    const selectables = Selectables.known.get(mesh) ?? new Selectables(mesh);
    Selectables.known.set(mesh, selectables);
    return selectables;
  }

  readonly nodeCount: number;
  /** The boundary of a plane model is its edges. */
  readonly isPlane: boolean;

  private constructor(readonly mesh: Mesh) {
    this.nodeCount = mesh.nodes.ids.length;
    this.isPlane = mesh.elements.some(({ name }) => spaceDimension(name) === 2);
  }

  readonly nodes = lazy(() => {
    const count = this.nodeCount;
    const types = new Uint8Array(count).fill(CELLS.point.code);
    const { ids } = this.mesh.nodes;
    const cells = { types, offsets: sequence(count + 1), connectivity: sequence(count), ids };
    return new Items(cells, count);
  });

  readonly elements = lazy(() => new Items(cellsOfBlocks(this.mesh.elements), this.nodeCount));
  readonly nodeIndex = lazy(() => IdIndex.of(this.mesh.nodes.ids));
  readonly elementIndex = lazy(() => IdIndex.of(this.elements().cells.ids));

  /** The free faces of solids, outward, then the surface elements that lie on none of those. */
  readonly faces = lazy(() => {
    const elements = this.elements();
    const collector = new ItemCollector();
    const codes = freeFaces(elements.cells, this.nodeCount);
    for (const { cell, connectivity, parents } of sideBlocks(this.mesh, codes, elements.cells)) {
      parents.forEach((parent, row) =>
        collector.add(cell, parent, connectivity.subarray(row * cell.nodeCount)),
      );
    }
    const skin = collector.finish(this.nodeCount);
    for (let element = 0; element < elements.count; element++) {
      if (elements.typeOf(element).dimension !== 2) continue;
      const nodes = elements.nodesOf(element);
      if (skin.holding(nodes).length === 0) collector.add(elements.typeOf(element), element, nodes);
    }
    return collector.finish(this.nodeCount);
  });

  /** x, y, z of each face's unit normal. */
  readonly normals = lazy(() => {
    const faces = this.faces();
    const { offsets, connectivity } = faces.cells;
    const normals = new Float64Array(3 * faces.count);
    const area = new Float64Array(3);
    for (let face = 0; face < faces.count; face++) {
      areaVector(
        area,
        this.mesh.nodes.coordinates,
        faces.typeOf(face),
        connectivity,
        offsets[face],
      );
      const size = Math.hypot(area[0], area[1], area[2]) || 1;
      for (let axis = 0; axis < 3; axis++) normals[3 * face + axis] = area[axis] / size;
    }
    return normals;
  });

  private readonly edgeTable = lazy(() => {
    const collector = new ItemCollector();
    const isFeature = new IndexColumn();
    const elements = this.elements();
    for (let element = 0; element < elements.count; element++) {
      if (elements.typeOf(element).dimension !== 1) continue;
      collector.add(elements.typeOf(element), element, elements.nodesOf(element));
      isFeature.push(1);
    }
    const beams = collector.finish(this.nodeCount);
    const faces = this.faces();
    for (let face = 0; face < faces.count; face++) {
      const nodes = faces.nodesOf(face);
      const isClockwise = this.isPlane && this.normals()[3 * face + 2] < 0;
      for (const along of faces.typeOf(face).edges) {
        const chain = isClockwise ? along.toReversed() : along;
        const ends = [nodes[chain[0]], nodes[lastOf(chain)]];
        const [first, second, third] = faces.holding(ends);
        const cell = findCellType(1, chain.length);
        if (!cell || first !== face || beams.holding(ends).length > 0) continue;
        const places = [chain[0], lastOf(chain), ...chain.slice(1, -1)];
        collector.add(cell, faces.parents[face], nodes, places);
        const isFree = second === undefined;
        const isSharp = !isFree && this.cosineAcross(face, second, ends) < SHARP_ANGLE_COSINE;
        isFeature.push(Number(isFree || isSharp || third !== undefined));
      }
    }
    return { edges: collector.finish(this.nodeCount), isFeature: isFeature.toArray() };
  });

  /** Line elements and the edges of faces. In a plane model the body lies on an edge's left. */
  edges(): Items {
    return this.edgeTable().edges;
  }

  /** A line element, or an edge that is free, sharp or shared by more than two faces. */
  isFeatureEdge(edge: number): boolean {
    return this.edgeTable().isFeature[edge] === 1;
  }

  /** Of the angle by which the surface turns between two faces at their common edge. */
  cosineAcross(one: number, other: number, ends: number[]): number {
    const normals = this.normals();
    let cosine = 0;
    for (let axis = 0; axis < 3; axis++)
      cosine += normals[3 * one + axis] * normals[3 * other + axis];
    // Neighbours that run along their edge in the same direction face opposite ways.
    return this.runsAlong(one, ends) === this.runsAlong(other, ends) ? -cosine : cosine;
  }

  private runsAlong(face: number, [from, to]: number[]): boolean {
    const nodes = this.faces().nodesOf(face);
    return nodes[(nodes.indexOf(from) + 1) % this.faces().typeOf(face).cornerCount] === to;
  }

  /** The faces on each CAD face, by its tag. */
  readonly cadFaces = lazy(() => {
    const byTag = new Map<number, number[]>();
    for (const { tag, cell, connectivity } of this.mesh.cad?.cells ?? []) {
      if (cell.dimension !== 2) continue;
      const faces = byTag.get(tag) ?? [];
      byTag.set(tag, faces);
      for (let start = 0; start < connectivity.length; start += cell.nodeCount) {
        faces.push(...this.faces().holding(connectivity.subarray(start, start + 3)));
      }
    }
    return byTag;
  });
}
