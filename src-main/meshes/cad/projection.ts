// The nodes that lie on the CAD, on their way to Gmsh and back.
import { IndexColumn } from '../../mesh/columns';
import { movedCoordinates } from '../../mesh/edit/transform';
import type { CadOrigin, Mesh } from '../../mesh/model';
import { boundsOf, distanceBetween, pointAt } from '../../mesh/query/bounds';
import { readNumbers, writeArrays } from '../array-files';
import { inverse } from './placement';

/** Of the mesh's diagonal. CAD files are no more exact than this. */
const TOLERANCE = 1e-6;

export interface PointRun {
  dimension: number;
  tag: number;
  count: number;
}

/** Each node once, with the entity of lowest dimension that it lies on. */
function nodesOnCad(mesh: Mesh, { cells }: CadOrigin) {
  const seen = new Uint8Array(mesh.nodes.ids.length);
  const nodes = new IndexColumn();
  const runs = cells
    .toSorted((a, b) => a.cell.dimension - b.cell.dimension)
    .map(({ tag, cell, connectivity }): PointRun => {
      let count = 0;
      for (const node of connectivity) {
        if (seen[node]) continue;
        seen[node] = 1;
        nodes.push(node);
        count++;
      }
      return { dimension: cell.dimension, tag, count };
    });
  return { nodes: nodes.toArray(), runs: runs.filter(({ count }) => count > 0) };
}

export async function writeCadPoints(
  mesh: Mesh,
  cad: CadOrigin,
  folder: string,
): Promise<PointRun[]> {
  const { nodes, runs } = nodesOnCad(mesh, cad);
  const points = new Float64Array(3 * nodes.length);
  nodes.forEach((node, i) => points.set(pointAt(mesh.nodes.coordinates, node), 3 * i));
  await writeArrays(folder, { points: movedCoordinates(points, inverse(cad.placement)) });
  return runs;
}

/** The mesh's coordinates, with each node on the CAD where Gmsh has put it. */
export function readProjected(mesh: Mesh, cad: CadOrigin, folder: string) {
  const points = movedCoordinates(readNumbers(folder, 'points'), cad.placement);
  const coordinates = mesh.nodes.coordinates.slice();
  const { nodes } = nodesOnCad(mesh, cad);
  nodes.forEach((node, i) => coordinates.set(pointAt(points, i), 3 * node));
  return { coordinates, nodes };
}

/** Says which of the first `among` nodes are not on the CAD, if any. */
export function describeStrays(mesh: Mesh, projected: Float64Array, among = mesh.nodes.ids.length) {
  const { ids, coordinates } = mesh.nodes;
  const { min, max } = boundsOf(coordinates);
  const tolerance = TOLERANCE * distanceBetween(min, max);
  const worst = { node: 0, distance: 0 };
  let count = 0;
  for (let node = 0; node < among; node++) {
    const distance = distanceBetween(pointAt(coordinates, node), pointAt(projected, node));
    if (distance <= tolerance) continue;
    count++;
    if (distance > worst.distance) Object.assign(worst, { node, distance });
  }
  if (count === 0) return undefined;
  return `${count} nodes that lie off the CAD surface (node ${ids[worst.node]} by ${worst.distance.toPrecision(3)})`;
}
