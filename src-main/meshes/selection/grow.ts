import { lastOf, type Selectables } from './selectables';

/** Lets an angle that equals the limit pass, whatever the rounding. */
const COSINE_SLACK = 1e-9;

function leastCosine(degrees: number): number {
  return Math.cos((degrees * Math.PI) / 180) - COSINE_SLACK;
}

function flood(seeds: number[], neighboursOf: (item: number) => number[]): number[] {
  const reached = new Set(seeds);
  // A set's iterator also visits what is added on the way.
  for (const item of reached) for (const next of neighboursOf(item)) reached.add(next);
  return [...reached];
}

/** Spreads over every edge at which the surface turns by at most the angle. */
export function growFaces(selectables: Selectables, seeds: number[], degrees: number): number[] {
  const faces = selectables.faces();
  const least = leastCosine(degrees);
  return flood(seeds, (face) => {
    const nodes = faces.nodesOf(face);
    return faces.typeOf(face).edges.flatMap((chain) => {
      const ends = [nodes[chain[0]], nodes[lastOf(chain)]];
      return faces
        .holding(ends)
        .filter((other) => other !== face && selectables.cosineAcross(face, other, ends) >= least);
    });
  });
}

/** Goes on at each end by the straightest edge. A chain of feature edges keeps to those. */
export function growEdges(selectables: Selectables, seeds: number[], degrees: number): number[] {
  const edges = selectables.edges();
  const xyz = selectables.mesh.nodes.coordinates;
  const directionFrom = (node: number, edge: number) => {
    const [start, end] = edges.nodesOf(edge);
    const other = start === node ? end : start;
    const offset = [0, 1, 2].map((axis) => xyz[3 * other + axis] - xyz[3 * node + axis]);
    return offset.map((each) => each / Math.hypot(...offset));
  };
  const straightestAfter = (edge: number, node: number) => {
    const back = directionFrom(node, edge);
    let best = { cosine: leastCosine(degrees), edges: [] as number[] };
    for (const other of edges.at(node)) {
      if (other === edge) continue;
      if (selectables.isFeatureEdge(other) !== selectables.isFeatureEdge(edge)) continue;
      const cosine = -directionFrom(node, other).reduce((sum, each, i) => sum + each * back[i], 0);
      if (cosine >= best.cosine) best = { cosine, edges: [other] };
    }
    return best.edges;
  };
  return flood(seeds, (edge) => {
    const [start, end] = edges.nodesOf(edge);
    return [...straightestAfter(edge, start), ...straightestAfter(edge, end)];
  });
}

/** The edges round a patch of faces. */
export function rimOf(selectables: Selectables, patch: number[]): number[] {
  const faces = selectables.faces();
  const members = new Set(patch);
  return patch.flatMap((face) => {
    const nodes = faces.nodesOf(face);
    return faces.typeOf(face).edges.flatMap((chain) => {
      const ends = [nodes[chain[0]], nodes[lastOf(chain)]];
      const inside = faces.holding(ends).filter((other) => members.has(other));
      return inside.length === 1 ? selectables.edges().holding(ends) : [];
    });
  });
}
