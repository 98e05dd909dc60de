// A rigid motion is six numbers: a translation, and a rotation about a point of the body.
import { pointAt } from '../../mesh/query/bounds';
import { AXES, AXIS_NAMES } from './assignments';
import { dot, RowSpace, unitVector } from './row-space';

export const MODES = 6;

/** Up to four nodes that span the same point, line, plane or space. Holding them holds all. */
export function spanningNodes(xyz: Float64Array, nodes: Uint32Array): number[] {
  if (nodes.length <= 4) return [...nodes];
  const origin = pointAt(xyz, nodes[0]);
  const chosen = [nodes[0]];
  const directions: number[][] = [];
  const offset = [0, 0, 0];
  const loadOffset = (node: number) => {
    for (let axis = 0; axis < 3; axis++) offset[axis] = xyz[3 * node + axis] - origin[axis];
    for (const direction of directions) {
      const share = dot(offset, direction);
      for (let axis = 0; axis < 3; axis++) offset[axis] -= share * direction[axis];
    }
    return dot(offset, offset);
  };
  while (chosen.length < 4) {
    let [farthest, most] = [nodes[0], 0];
    for (const node of nodes) {
      const squared = loadOffset(node);
      if (squared > most) [farthest, most] = [node, squared];
    }
    if (most === 0) break;
    loadOffset(farthest);
    directions.push(offset.map((value) => value / Math.sqrt(most)));
    chosen.push(farthest);
  }
  return chosen;
}

/** Measures a body in its own size, so that neither units nor position matter. */
export class Frame {
  private readonly origin: number[];
  readonly size: number;

  constructor(
    private readonly xyz: Float64Array,
    readonly span: number[],
  ) {
    this.origin = pointAt(xyz, span[0]);
    this.size = Math.max(...span.map((node) => Math.hypot(...this.offsetOf(node)))) || 1;
  }

  /** How far each mode moves a node along an axis. */
  displacement(node: number, axis: number): number[] {
    const [x, y, z] = this.offsetOf(node).map((value) => value / this.size);
    const lever = [
      [0, z, -y],
      [-z, 0, x],
      [y, -x, 0],
    ];
    return [...unitVector(3, axis), ...lever[axis]];
  }

  isFlatAlong(axis: number): boolean {
    return this.span.every((node) => Math.abs(this.offsetOf(node)[axis]) < 1e-12 * this.size);
  }

  /** The modes that move none of these nodes, such as a bar's spin about itself. */
  idleModes(nodes: number[]): number[][] {
    const rows = nodes.flatMap((node) => AXES.map((axis) => this.displacement(node, axis)));
    return new RowSpace(MODES, rows).nullSpace();
  }

  private offsetOf(node: number): number[] {
    return AXES.map((axis) => this.xyz[3 * node + axis] - this.origin[axis]);
  }
}

export function rotationRow(axis: number): number[] {
  return unitVector(MODES, 3 + axis);
}

/** The modes that the model's space does not have. */
export function absentModes(space: 'solid' | 'plane' | 'axisymmetric'): number[][] {
  const absent = { solid: [], plane: [2, 3, 4], axisymmetric: [0, 2, 3, 4, 5] }[space];
  return absent.map((mode) => unitVector(MODES, mode));
}

export function nameModes(modes: number[][]) {
  const free = new RowSpace(MODES, modes);
  const along = AXES.filter((axis) => free.contains(unitVector(MODES, axis)));
  const turns = modes.map((mode) => mode.slice(3));
  const turning = new RowSpace(3, turns);
  const about = AXES.filter((axis) => turning.contains(unitVector(3, axis)));
  const isOblique = along.length + about.length < modes.length;
  return {
    translations: along.map((axis) => `translation in ${AXIS_NAMES[axis]}`),
    rotations: [
      ...about.map((axis) => `rotation about ${AXIS_NAMES[axis]}`),
      ...(isOblique ? ['rotation about an oblique axis'] : []),
    ],
  };
}
