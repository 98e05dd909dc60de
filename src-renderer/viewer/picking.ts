/** A mesh as it is on the screen: x and y in pixels and the nearness of each node. */
export interface ScreenMesh {
  points: Float32Array;
  triangles: Uint32Array;
  lines: Uint32Array;
  vertices: Uint32Array;
}

export interface Hit {
  /** The nearest node of what was hit. */
  node: number;
  shape: 'triangles' | 'lines' | 'vertices';
  /** Which triangle, line or vertex. */
  index: number;
  /** The greatest wins. */
  score: number;
}

export const REACH_PIXELS = 8;
/** A click just outside the silhouette counts, but any direct hit beats it. */
const NEAR_MISS_SCORE = -1e12;

function distanceTo(points: Float32Array, node: number, x: number, y: number): number {
  return Math.hypot(points[3 * node] - x, points[3 * node + 1] - y);
}

function nearestOf(points: Float32Array, nodes: number[], x: number, y: number): number {
  return nodes.reduce((best, node) =>
    distanceTo(points, node, x, y) < distanceTo(points, best, x, y) ? node : best,
  );
}

/** The nearness of a triangle at a pixel; null beside it. */
export function depthAt(points: Float32Array, [a, b, c]: number[], x: number, y: number) {
  const area = (from: number, to: number) =>
    (points[3 * from] - x) * (points[3 * to + 1] - y) -
    (points[3 * to] - x) * (points[3 * from + 1] - y);
  const total = area(a, b) + area(b, c) + area(c, a);
  const [u, v, w] = [area(b, c) / total, area(c, a) / total, area(a, b) / total];
  if (total !== 0 && u >= 0 && v >= 0 && w >= 0) {
    return u * points[3 * a + 2] + v * points[3 * b + 2] + w * points[3 * c + 2];
  }
  return null;
}

function scoreTriangle(points: Float32Array, corners: number[], x: number, y: number) {
  const depth = depthAt(points, corners, x, y);
  if (depth !== null) return depth;
  const node = nearestOf(points, corners, x, y);
  const distance = distanceTo(points, node, x, y);
  if (distance > REACH_PIXELS) return null;
  return NEAR_MISS_SCORE - distance * 1e6 + points[3 * node + 2];
}

function scoreLine(points: Float32Array, [a, b = a]: number[], x: number, y: number) {
  const [dx, dy, dz] = [0, 1, 2].map((axis) => points[3 * b + axis] - points[3 * a + axis]);
  const along = ((x - points[3 * a]) * dx + (y - points[3 * a + 1]) * dy) / (dx * dx + dy * dy);
  const share = Math.min(Math.max(along || 0, 0), 1);
  const distance = distanceTo(points, a, x - share * dx, y - share * dy);
  if (distance > REACH_PIXELS) return null;
  // A line wins over the face that it lies on.
  return points[3 * a + 2] + share * dz + REACH_PIXELS - distance;
}

/** What is seen at a pixel: hidden nodes are never picked through the surface. */
export function pick(mesh: ScreenMesh, x: number, y: number): Hit | null {
  let best: Hit | null = null;
  for (const [shape, corners, scoreOf] of [
    ['triangles', 3, scoreTriangle],
    ['lines', 2, scoreLine],
    ['vertices', 1, scoreLine],
  ] as const) {
    for (let index = 0; index < mesh[shape].length / corners; index++) {
      const nodes = [...mesh[shape].subarray(index * corners, (index + 1) * corners)];
      const score = scoreOf(mesh.points, nodes, x, y);
      if (score === null || (best && best.score >= score)) continue;
      best = { node: nearestOf(mesh.points, nodes, x, y), shape, index, score };
    }
  }
  return best;
}
