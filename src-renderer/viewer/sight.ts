import type { Surface, Vector3 } from '../client/types';
import { BoxTree } from './box-tree';
import { pan, rightOf, type Camera, type Size } from './camera';
import type { Pixel } from './camera-controls';
import { depthAt, pick, REACH_PIXELS, type Hit } from './picking';
import { subtract } from './vectors';

export type Shape = Hit['shape'];

export const SHAPES = {
  triangles: { corners: 3, owners: 'triangle_cells' },
  lines: { corners: 2, owners: 'line_cells' },
  vertices: { corners: 1, owners: 'vertex_cells' },
} as const;

/** A mesh as it stands in the scene. */
export interface Drawn {
  surface: Pick<Surface, Shape | (typeof SHAPES)[Shape]['owners']>;
  positions: Float32Array;
  hiddenCells: Uint8Array;
  isShown: boolean;
}

export type PieceHit = Hit & { piece: number };

/** In pixels: what lies this little behind a face still counts as on it. */
const DEPTH_SLACK = 1.5;

/** Looks all round a point, so that one behind the very rim of a face counts as covered. */
const NUDGES = [
  [0.02, 0.01],
  [-0.01, 0.02],
  [-0.02, -0.01],
  [0.01, -0.02],
];

const NUDGE_REACH = 0.03;

const trees = new WeakMap<Float32Array, Map<Uint32Array, BoxTree>>();

/** Built at the first pick, and kept for as long as the nodes stay where they are. */
function treeOf(positions: Float32Array, indices: Uint32Array, corners: number): BoxTree {
  const ofPositions = trees.get(positions) ?? new Map<Uint32Array, BoxTree>();
  const tree = ofPositions.get(indices) ?? new BoxTree(positions, indices, corners);
  trees.set(positions, ofPositions.set(indices, tree));
  return tree;
}

/** What the camera sees of the scene, whose coordinates are measured from `origin`. */
export class Sight {
  /** How many triangles, lines and points have been tested one by one. */
  tested = 0;
  private readonly camera: Camera;
  private readonly right: Vector3;

  constructor(
    private readonly pieces: Drawn[],
    camera: Camera,
    private readonly size: Size,
    origin: Vector3,
  ) {
    this.right = rightOf(camera);
    this.camera = { ...camera, focus: subtract(camera.focus, origin) };
  }

  /** Pixels, then nearness to the eye. */
  project(piece: number, node: number): Vector3 {
    const { positions } = this.pieces[piece];
    const { focus, up, toEye, pixelsPerUnit } = this.camera;
    const screen: Vector3 = [this.size.width / 2, this.size.height / 2, 0];
    // Spelled out, since a box projects every node many times over.
    for (let axis = 0; axis < 3; axis++) {
      const offset = (positions[3 * node + axis] - focus[axis]) * pixelsPerUnit;
      screen[0] += offset * this.right[axis];
      screen[1] -= offset * up[axis];
      screen[2] += offset * toEye[axis];
    }
    return screen;
  }

  nodesOf({ piece, shape, index }: Pick<PieceHit, 'piece' | 'shape' | 'index'>): number[] {
    const { corners } = SHAPES[shape];
    return [...this.pieces[piece].surface[shape].subarray(index * corners, (index + 1) * corners)];
  }

  /** Places in `indices` of the primitives that may lie within `reach` pixels. */
  around(piece: number, indices: Uint32Array, corners: number, { x, y }: Pixel, reach: number) {
    const { camera, size } = this;
    const { focus } = pan(camera, size.width / 2 - x, size.height / 2 - y);
    const tree = treeOf(this.pieces[piece].positions, indices, corners);
    return tree.alongLine(focus, camera.toEye, reach / camera.pixelsPerUnit);
  }

  /** The shown primitives that may lie within reach, with their corners on the screen. */
  private candidates(piece: number, shape: Shape, pixel: Pixel, reach: number) {
    const { surface, hiddenCells, isShown } = this.pieces[piece];
    const { corners, owners } = SHAPES[shape];
    const near = isShown ? this.around(piece, surface[shape], corners, pixel, reach) : [];
    const indices = near.filter((index) => !hiddenCells[surface[owners][index]]);
    const nodeAt = (place: number) =>
      surface[shape][indices[Math.floor(place / corners)] * corners + (place % corners)];
    const points = new Float32Array(3 * corners * indices.length);
    for (let place = 0; place < corners * indices.length; place++) {
      points.set(this.project(piece, nodeAt(place)), 3 * place);
    }
    this.tested += indices.length;
    return { indices, nodeAt, points };
  }

  private hitShape(piece: number, shape: Shape, pixel: Pixel): PieceHit | null {
    const { indices, nodeAt, points } = this.candidates(piece, shape, pixel, REACH_PIXELS);
    const none = new Uint32Array();
    const places = new Uint32Array(points.length / 3).map((_, place) => place);
    const mesh = { points, triangles: none, lines: none, vertices: none, [shape]: places };
    const hit = pick(mesh, pixel.x, pixel.y);
    return hit && { ...hit, piece, node: nodeAt(hit.node), index: indices[hit.index] };
  }

  hit(pixel: Pixel): PieceHit | null {
    const shapes = Object.keys(SHAPES) as Shape[];
    const hits = this.pieces.flatMap((_, piece) =>
      shapes.flatMap((shape) => this.hitShape(piece, shape, pixel) ?? []),
    );
    return hits.toSorted((a, b) => b.score - a.score).at(0) ?? null;
  }

  /** Whether no face covers a projected point. */
  sees([x, y, nearness]: Vector3): boolean {
    return this.pieces.every((_, piece) => {
      const { indices, points } = this.candidates(piece, 'triangles', { x, y }, NUDGE_REACH);
      const covers = (first: number) => {
        const corners = [first, first + 1, first + 2];
        const limit = nearness + DEPTH_SLACK;
        if (corners.every((corner) => points[3 * corner + 2] <= limit)) return false;
        return NUDGES.some(
          ([dx, dy]) => (depthAt(points, corners, x + dx, y + dy) ?? limit) > limit,
        );
      };
      return !indices.some((_index, place) => covers(3 * place));
    });
  }
}
