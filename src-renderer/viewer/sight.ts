import type { Surface, Vector3 } from '../client/types';
import { BoxTree } from './box-tree';
import { pan, project, type Camera, type Size } from './camera';
import type { Pixel } from './camera-controls';
import { pick, REACH_PIXELS, type Hit } from './picking';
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

  constructor(
    private readonly pieces: Drawn[],
    camera: Camera,
    private readonly size: Size,
    origin: Vector3,
  ) {
    this.camera = { ...camera, focus: subtract(camera.focus, origin) };
  }

  /** Pixels, then nearness to the eye. */
  project(piece: number, node: number): Vector3 {
    const { positions } = this.pieces[piece];
    const point: Vector3 = [positions[3 * node], positions[3 * node + 1], positions[3 * node + 2]];
    return project(this.camera, this.size, point);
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

  private hitShape(piece: number, shape: Shape, pixel: Pixel, reach: number): PieceHit | null {
    const { surface, hiddenCells } = this.pieces[piece];
    const { corners, owners } = SHAPES[shape];
    const candidates = this.around(piece, surface[shape], corners, pixel, reach).filter(
      (index) => !hiddenCells[surface[owners][index]],
    );
    if (candidates.length === 0) return null;
    this.tested += candidates.length;
    const nodes = candidates.flatMap((index) => this.nodesOf({ piece, shape, index }));
    const points = new Float32Array(3 * nodes.length);
    nodes.forEach((node, place) => points.set(this.project(piece, node), 3 * place));
    const none = new Uint32Array();
    const places = Uint32Array.from(nodes.keys());
    const mesh = { points, triangles: none, lines: none, vertices: none, [shape]: places };
    const hit = pick(mesh, pixel.x, pixel.y);
    return hit && { ...hit, piece, node: nodes[hit.node], index: candidates[hit.index] };
  }

  private bestHit(pixel: Pixel, shapes: Shape[], reach: number): PieceHit | null {
    const hits = this.pieces.flatMap(({ isShown }, piece) =>
      isShown ? shapes.flatMap((shape) => this.hitShape(piece, shape, pixel, reach) ?? []) : [],
    );
    return hits.toSorted((a, b) => b.score - a.score).at(0) ?? null;
  }

  hit(pixel: Pixel): PieceHit | null {
    return this.bestHit(pixel, ['triangles', 'lines', 'vertices'], REACH_PIXELS);
  }

  /** Whether no face covers a projected point. */
  sees([x, y, nearness]: Vector3): boolean {
    return NUDGES.every(([dx, dy]) => {
      const cover = this.bestHit({ x: x + dx, y: y + dy }, ['triangles'], 0);
      return !cover || cover.score <= nearness + DEPTH_SLACK;
    });
  }
}
