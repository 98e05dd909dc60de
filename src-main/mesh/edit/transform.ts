import { spaceDimension } from '../entity-names';
import { ENTITY_KINDS, type CadCells, type EntityBlock, type Mesh } from '../model';
import { flipCells } from './flip';
import { maskOf, rowsWithin } from './rows';

/** An affine map, as three rows of four. */
export type Affine = readonly number[];

const planeDeterminant = (m: Affine) => m[0] * m[5] - m[1] * m[4];

export function determinant(m: Affine): number {
  return (
    m[8] * (m[1] * m[6] - m[2] * m[5]) -
    m[9] * (m[0] * m[6] - m[2] * m[4]) +
    m[10] * planeDeterminant(m)
  );
}

/** Whether planes of constant z stay so. */
export const keepsPlane = (m: Affine) => m[8] === 0 && m[9] === 0;

/** First `inner`, then `outer`. */
export function compose(outer: Affine, inner: Affine): number[] {
  return outer.map((value, place) => {
    const column = place % 4;
    const [a, b, c] = outer.slice(place - column);
    const shift = column === 3 ? value : 0;
    return a * inner[column] + b * inner[4 + column] + c * inner[8 + column] + shift;
  });
}

export function movedCoordinates(xyz: Float64Array, m: Affine, nodes?: Uint32Array): Float64Array {
  const moved = xyz.slice();
  const count = nodes?.length ?? xyz.length / 3;
  for (let i = 0; i < count; i++) {
    const at = 3 * (nodes ? nodes[i] : i);
    for (let axis = 0; axis < 3; axis++) {
      const row = 4 * axis;
      const turned = m[row] * xyz[at] + m[row + 1] * xyz[at + 1] + m[row + 2] * xyz[at + 2];
      // Adding zero turns -0 into 0.
      moved[at + axis] = turned + m[row + 3] + 0;
    }
  }
  return moved;
}

/** Whether the types of the mesh's cells place it in the x-y plane. */
export function isPlaneMesh(mesh: Mesh): boolean {
  const blocks =
    mesh.elements.length > 0 ? mesh.elements : [...mesh.geometries, ...mesh.conditions];
  const spaces = blocks.map(({ name }) => spaceDimension(name));
  return spaces.includes(2) && !spaces.includes(3);
}

/**
 * Moves the given nodes, or all. After a reflection, cells that moved whole are reordered, so that
 * elements stay positive and conditions outward. In 2D, what counts is a reflection of the plane.
 */
export function transformMesh(mesh: Mesh, matrix: Affine, nodes?: Uint32Array): Mesh {
  const mask = nodes && maskOf(mesh.nodes.ids.length, nodes);
  const meshSpace = isPlaneMesh(mesh) ? 2 : 3;
  const reoriented = <Block extends EntityBlock | CadCells>(block: Block, space: number): Block => {
    const { cell, connectivity } = block;
    const inPlane = space === 2 && keepsPlane(matrix);
    const isReflected = (inPlane ? planeDeterminant(matrix) : determinant(matrix)) < 0;
    // A line in space has no outward side.
    if (!isReflected || cell.dimension < (inPlane ? 1 : 2)) return block;
    const rows = mask && rowsWithin(connectivity, cell.nodeCount, mask);
    return { ...block, connectivity: flipCells(cell, connectivity, rows) };
  };

  const coordinates = movedCoordinates(mesh.nodes.coordinates, matrix, nodes);
  const moved = { ...mesh, nodes: { ids: mesh.nodes.ids, coordinates } };
  for (const kind of ENTITY_KINDS) {
    moved[kind] = mesh[kind].map((block) => {
      // A beam or truss runs from its first node to its second, which sets its local axes.
      if (kind === 'elements' && block.cell.dimension === 1) return block;
      const bordersPlane = meshSpace === 2 && block.cell.dimension === 1;
      return reoriented(block, bordersPlane ? 2 : (spaceDimension(block.name) ?? meshSpace));
    });
  }
  if (mesh.cad) {
    const { recipe, placement, cells } = mesh.cad;
    moved.cad = {
      recipe,
      placement: nodes ? placement : compose(matrix, placement),
      cells: cells.map((block) => reoriented(block, meshSpace)),
    };
  }
  return moved;
}
