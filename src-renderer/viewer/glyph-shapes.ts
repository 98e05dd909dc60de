// The solids that stand for conditions, each turned about an axis like a part on a lathe.
import type { Vector3 } from '../client/types';
import { add, cross, normalize, scale, subtract } from './vectors';

interface Shape {
  /** Pairs of a place along the axis, from 0 to 1, and the radius there. */
  profile: number[];
  /** As a share of an arrow's. */
  length: number;
  sides?: number;
}

// prettier-ignore
const SHAPES = {
  arrow: { length: 1, profile: [0, 0, 0, 0.035, 0.66, 0.035, 0.66, 0.125, 1, 0] },
  doubleArrow: { length: 1, profile: [0, 0, 0, 0.035, 0.48, 0.035, 0.48, 0.125, 0.74, 0.02, 0.74, 0.125, 1, 0] },
  cone: { length: 0.4, profile: [0, 0, 0, 0.36, 1, 0] },
  /** Stands behind a cone, as a second one. */
  collar: { length: 0.62, profile: [0, 0, 0, 0.23, 0.42, 0.05, 1, 0] },
  ball: { length: 0.3, profile: [0, 0, 0.07, 0.26, 0.26, 0.44, 0.5, 0.5, 0.74, 0.44, 0.93, 0.26, 1, 0] },
  diamond: { length: 0.42, sides: 4, profile: [0, 0, 0.5, 0.42, 1, 0] },
  cube: { length: 0.22, sides: 4, profile: [0, 0, 0, 0.71, 1, 0.71, 1, 0] },
  fins: { length: 0.55, profile: [0, 0, 0.08, 0.26, 0.16, 0.05, 0.3, 0.05, 0.38, 0.26, 0.46, 0.05, 0.6, 0.05, 0.68, 0.26, 0.76, 0.05, 1, 0.05] },
  spike: { length: 0.7, sides: 4, profile: [0, 0, 0.6, 0.14, 1, 0] },
  spool: { length: 0.4, profile: [0, 0, 0, 0.36, 0.5, 0.06, 1, 0.36, 1, 0] },
} satisfies Record<string, Shape>;

export type ShapeName = keyof typeof SHAPES;

export interface Glyph {
  shape: ShapeName;
  point: Vector3;
  /** A unit vector, along which an arrow or a cone points. */
  axis: Vector3;
  /** How much of its length lies before the point: 1 puts its tip there, and 0 its tail. */
  lead: number;
  /** Of an arrow, in the model's unit. */
  size: number;
}

const ROUND = 10;

/** Triangles for all the glyphs, with positions relative to `origin`. */
export function glyphTriangles(glyphs: Glyph[], origin: Vector3) {
  const positions: number[] = [];
  const triangles: number[] = [];
  for (const { shape, point, axis, lead, size } of glyphs) {
    const { profile, length, sides = ROUND }: Shape = SHAPES[shape];
    const across = normalize(cross(axis, Math.abs(axis[2]) < 0.9 ? [0, 0, 1] : [1, 0, 0]));
    const other = cross(axis, across);
    const base = subtract(point, origin);
    for (let at = 0; at < profile.length; at += 2) {
      const centre = add(base, scale(axis, (profile[at] - lead) * length * size));
      const radius = profile[at + 1] * length * size;
      const ring = positions.length / 3;
      for (let side = 0; side < sides; side++) {
        const angle = (2 * Math.PI * side) / sides;
        const spoke = add(scale(across, Math.cos(angle)), scale(other, Math.sin(angle)));
        positions.push(...add(centre, scale(spoke, radius)));
        if (at === 0) continue;
        const [here, next] = [ring + side, ring + ((side + 1) % sides)];
        triangles.push(here - sides, next - sides, next, here - sides, next, here);
      }
    }
  }
  return { positions: Float32Array.from(positions), triangles: Uint32Array.from(triangles) };
}
