// Meshes of benchmark problems, each a grid under a map.
import { WorkbenchError } from '../../platform/errors';
import { CELLS } from '../cell-types';
import type { Mesh } from '../model';
import { annulus } from './round';
import { meshOfShape, type Shape } from './shape';
import { structuredMesh } from './structured';

function mapped(coordinates: Float64Array, place: (x: number, y: number) => number[]) {
  const moved = new Float64Array(coordinates.length);
  for (let at = 0; at < moved.length; at += 3) {
    moved.set(place(coordinates[at], coordinates[at + 1]), at);
  }
  return moved;
}

/** A cylindrical shell along x, from its crown (`bottom`) on the z axis towards y. */
export function roof(radius: number, length: number, degrees: number, divisions: number[]): Mesh {
  const size = [length, (degrees * Math.PI) / 180];
  const grid = structuredMesh({ kind: 'rectangle', size, divisions });
  const coordinates = mapped(grid.nodes.coordinates, (x, angle) => {
    return [x, radius * Math.sin(angle), radius * Math.cos(angle)];
  });
  return { ...grid, nodes: { ...grid.nodes, coordinates } };
}

/** A ring from radius 1 to 2, so that a node's radius less one says how far out it is. */
function unitRing(n_radial: number, n_theta: number, angle: number, triangles: boolean): Shape {
  return annulus({ r_inner: 1, r_outer: 2, n_radial, n_theta, angle, triangles });
}

/** From 0 to 1 across a unit ring, in steps that are finest on the inside. */
const graded = (radius: number) => Math.abs(radius - 1) ** 1.5;

/** A quarter of a square plate, with cells that shrink towards the hole at the origin. */
export function plateWithHole(radius: number, halfWidth: number, [radial, around]: number[]): Mesh {
  if (radius >= halfWidth || around % 2 !== 0) {
    throw new WorkbenchError('InvalidArguments', 'This plate cannot be meshed.', {
      hint: 'Keep radius below half_width, and the second of the divisions even.',
    });
  }
  const ring = unitRing(radial, around, 90, false);
  const coordinates = mapped(ring.coordinates, (x, y) => {
    const distance = Math.hypot(x, y);
    const toEdge = (halfWidth * distance) / Math.max(x, y);
    const scale = (radius * (toEdge / radius) ** graded(distance)) / distance;
    return [x * scale, y * scale];
  });
  const [inner, outer, start, end] = ring.boundaries;
  const sides = {
    hole: inner.connectivity,
    right: outer.connectivity.slice(0, around),
    top: outer.connectivity.slice(around),
    bottom: start.connectivity,
    left: end.connectivity,
  };
  const boundaries = Object.entries(sides).map(([part, connectivity]) => {
    return { parts: [part], cell: CELLS.line2, connectivity };
  });
  return meshOfShape({ ...ring, coordinates, boundaries }, {});
}

const CIRCLE_RADIUS = 1.06;
const TRAILING_EDGE_DEGREES = 10;
const EXPONENT = 2 - TRAILING_EDGE_DEGREES / 180;
const FAR_FIELD_RADII = 400;

/** n (1 + w) / (1 - w), with w = ((z - 1) / (z + 1))^n in complex numbers. */
function karmanTrefftz(x: number, y: number): number[] {
  const size = (Math.hypot(x - 1, y) / Math.hypot(x + 1, y)) ** EXPONENT;
  const angle = EXPONENT * Math.atan2(2 * y, x * x + y * y - 1);
  const scale = EXPONENT / (1 - 2 * size * Math.cos(angle) + size * size);
  return [scale * (1 - size * size), scale * 2 * size * Math.sin(angle)];
}

/** Splits the lower half's cells the other way, or the mesh itself would give lift. */
function mirroredSplit(connectivity: Uint32Array, around: number): Uint32Array {
  const mirrored = connectivity.slice();
  for (let at = 0; at < mirrored.length; at += 6) {
    const [a, b, c, , , d] = connectivity.subarray(at, at + 6);
    if ((at / 6) % around >= around / 2) mirrored.set([a, b, d, b, c, d], at);
  }
  return mirrored;
}

/** Triangles around a symmetric Kármán-Trefftz aerofoil, whose nose is at the origin. */
export function aerofoil(chord: number, [around, radial]: number[]): Mesh {
  const ring = unitRing(radial, around, 360, true);
  const [nose] = karmanTrefftz(1 - 2 * CIRCLE_RADIUS, 0);
  const scale = chord / (EXPONENT - nose);
  const coordinates = mapped(ring.coordinates, (x, y) => {
    const distance = Math.hypot(x, y);
    const radius = CIRCLE_RADIUS * FAR_FIELD_RADII ** graded(distance);
    // Kratos loses the wake in slender cells, so those at the trailing edge are fine both ways.
    const angle = Math.atan2(y, x) - (0.85 * y) / distance;
    const [u, v] = karmanTrefftz(
      1 + radius * Math.cos(angle) - CIRCLE_RADIUS,
      radius * Math.sin(angle),
    );
    return [(u - nose) * scale, v * scale];
  });
  const [body, farField] = ring.boundaries;
  const boundaries = [
    { ...body, parts: ['Body2D_Body'] },
    { ...farField, parts: ['PotentialWallCondition2D_Far_field'] },
  ];
  const connectivity = mirroredSplit(ring.connectivity, around);
  const mesh = meshOfShape({ ...ring, coordinates, connectivity, boundaries }, {});
  const [domain, ...sides] = mesh.parts;
  return { ...mesh, parts: [{ ...domain, name: 'Parts_Fluid' }, ...sides] };
}

/** The four-digit series' half thickness at 12 %, with the last term that closes the trailing edge. */
function nacaHalfThickness(x: number): number {
  const polynomial = -0.126 * x - 0.3516 * x ** 2 + 0.2843 * x ** 3 - 0.1036 * x ** 4;
  return 0.6 * (0.2969 * Math.sqrt(Math.max(x, 0)) + polynomial);
}

/** The mesh of `aerofoil`, whose body is pressed onto a NACA 0012. The change fades outwards. */
export function naca0012(chord: number, [around, radial]: number[]): Mesh {
  const mesh = aerofoil(1, [around, radial]);
  const from = mesh.nodes.coordinates;
  const coordinates = from.map((value) => value * chord);
  for (let node = 0; node < from.length / 3; node++) {
    const onBody = 3 * (node % around);
    const [x, y] = from.subarray(onBody, onBody + 2);
    const shift = Math.sign(y) * nacaHalfThickness(x) - y;
    const fading = FAR_FIELD_RADII ** -graded(1 + Math.floor(node / around) / radial);
    coordinates[3 * node + 1] += chord * shift * fading;
  }
  return { ...mesh, nodes: { ...mesh.nodes, coordinates } };
}
