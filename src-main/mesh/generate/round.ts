import { WorkbenchError } from '../../platform/errors';
import { CELLS } from '../cell-types';
import { IndexColumn } from '../columns';
import { refuseTooManyElements, type Patch, type Shape } from './shape';
import { structuredMesh } from './structured';

interface Rings {
  n_radial: number;
  n_theta: number;
}

export interface Annulus extends Rings {
  r_inner: number;
  r_outer: number;
  angle: number;
  triangles: boolean;
}

export interface Cylinder extends Rings {
  radius: number;
  height: number;
  n_z: number;
  inner_radius?: number | null;
}

/** Exact at quarter turns, so that a plane of symmetry has coordinates of exactly zero. */
function direction(degrees: number): number[] {
  const radians = (degrees * Math.PI) / 180;
  const unit = [Math.cos(radians), Math.sin(radians)];
  return degrees % 90 === 0 ? unit.map((value) => Math.round(value) + 0) : unit;
}

function chain(part: string, count: number, nodeAt: (step: number) => number) {
  const connectivity = new Uint32Array(2 * count).map((_, i) => nodeAt((i + 1) >> 1));
  return { parts: [part], cell: CELLS.line2, connectivity };
}

function checkRings({ r_inner, r_outer, n_radial, n_theta, angle, triangles }: Annulus): void {
  if (r_inner >= r_outer) {
    const message = `The inner radius ${r_inner} is not below the outer radius ${r_outer}.`;
    throw new WorkbenchError('InvalidArguments', message, { hint: 'Swap or correct them.' });
  }
  if (angle / n_theta >= 180) {
    const message = `With n_theta ${n_theta}, a cell spans half a turn or more.`;
    const hint = `Use at least ${Math.floor(angle / 180) + 1}.`;
    throw new WorkbenchError('InvalidArguments', message, { hint });
  }
  const perRing = triangles ? 2 * n_theta : n_theta;
  refuseTooManyElements(n_radial * perRing - (r_inner === 0 ? n_theta : 0));
}

/** With an inner radius of zero, the innermost ring is one node, and the cells are triangles. */
export function annulus(rings: Annulus): Shape {
  checkRings(rings);
  const { r_inner, r_outer, n_radial, n_theta, angle, triangles } = rings;
  const isSolid = r_inner === 0;
  const spokes = angle === 360 ? n_theta : n_theta + 1;
  const node = (ring: number, spoke: number) => {
    const place = ring * spokes + (spoke % spokes);
    return isSolid ? Math.max(0, place - spokes + 1) : place;
  };
  const coordinates = new Float64Array(3 * (node(n_radial, spokes - 1) + 1));
  const cells = new IndexColumn();
  for (let ring = 0; ring <= n_radial; ring++) {
    const radius = ring === n_radial ? r_outer : r_inner + ((r_outer - r_inner) * ring) / n_radial;
    for (let spoke = 0; spoke < spokes; spoke++) {
      const [x, y] = direction((angle * spoke) / n_theta);
      const a = node(ring, spoke);
      if (radius > 0) coordinates.set([radius * x, radius * y], 3 * a);
      if (ring === n_radial || spoke === n_theta) continue;
      const [b, c, d] = [node(ring + 1, spoke), node(ring + 1, spoke + 1), node(ring, spoke + 1)];
      const split = a === d ? [a, b, c] : [a, b, c, a, c, d];
      for (const corner of triangles ? split : [a, b, c, d]) cells.push(corner);
    }
  }
  const inner = chain('inner', n_theta, (step) => node(0, n_theta - step));
  const outer = chain(isSolid ? 'boundary' : 'outer', n_theta, (step) => node(n_radial, step));
  const start = chain('start', n_radial, (step) => node(step, 0));
  const end = chain('end', n_radial, (step) => node(n_radial - step, n_theta));
  return {
    coordinates,
    cell: triangles ? CELLS.triangle3 : CELLS.quadrilateral4,
    connectivity: cells.toArray(),
    boundaries: [...(isSolid ? [] : [inner]), outer, ...(angle < 360 ? [start, end] : [])],
  };
}

export function disc({ radius, ...rings }: Rings & { radius: number }): Shape {
  return annulus({ ...rings, r_inner: 0, r_outer: radius, angle: 360, triangles: true });
}

/** Repeats each cell in every layer. A new corner is a corner of the cell, and a level above it. */
function layered(base: Patch, corners: number[][], layers: number, nodesPerLevel: number) {
  const nodes = new IndexColumn();
  for (let layer = 0; layer < layers; layer++) {
    for (let start = 0; start < base.connectivity.length; start += base.cell.nodeCount) {
      for (const [corner, level] of corners) {
        nodes.push(base.connectivity[start + corner] + (layer + level) * nodesPerLevel);
      }
    }
  }
  return nodes.toArray();
}

export function cylinder({ radius, height, n_z, inner_radius, ...rings }: Cylinder): Shape {
  const r_inner = inner_radius ?? 0;
  const triangles = r_inner === 0;
  refuseTooManyElements(
    (triangles ? 2 * rings.n_radial - 1 : rings.n_radial) * rings.n_theta * n_z,
  );
  const section = annulus({ ...rings, r_inner, r_outer: radius, angle: 360, triangles });
  const perLevel = section.coordinates.length / 3;
  const coordinates = new Float64Array(3 * perLevel * (n_z + 1)).map((_, i) => {
    const level = Math.floor(i / (3 * perLevel));
    return i % 3 === 2 ? height * (level / n_z) : section.coordinates[i % (3 * perLevel)];
  });
  const ring = (level: number, count = section.cell.nodeCount) =>
    Array.from({ length: count }, (_, corner) => [corner, level]);
  const walls = section.boundaries.map((edge) => ({
    parts: triangles ? ['lateral'] : edge.parts.flatMap(withLateral),
    cell: CELLS.quadrilateral4,
    connectivity: layered(edge, [...ring(0, 2), ...ring(1, 2).reverse()], n_z, perLevel),
  }));
  const cap = (part: string, corners: number[][]) => ({
    parts: [part],
    cell: section.cell,
    connectivity: layered(section, corners, 1, perLevel),
  });
  return {
    coordinates,
    cell: triangles ? CELLS.prism6 : CELLS.hexahedron8,
    connectivity: layered(section, [...ring(0), ...ring(1)], n_z, perLevel),
    boundaries: [...walls, cap('zmin', ring(0).reverse()), cap('zmax', ring(n_z))],
  };
}

function withLateral(part: string): string[] {
  return part === 'outer' ? [part, 'lateral'] : [part];
}

/** A cube of hexahedra, mapped smoothly so that its faces lie on the sphere. */
export function sphere({ radius, divisions }: { radius: number; divisions: number }): Shape {
  const cube = structuredMesh({
    kind: 'box',
    size: [2, 2, 2],
    divisions: [divisions, divisions, divisions],
  });
  const centred = cube.nodes.coordinates.map((value) => value - 1);
  const coordinates = centred.map((value, i) => {
    const first = i - (i % 3);
    const u = centred[first + ((i + 1) % 3)] ** 2;
    const v = centred[first + ((i + 2) % 3)] ** 2;
    return radius * value * Math.sqrt(1 - u / 2 - v / 2 + (u * v) / 3);
  });
  const [{ cell, connectivity }] = cube.elements;
  const boundaries = [{ ...cube.conditions[0], parts: ['surface'] }];
  return { coordinates, cell, connectivity, boundaries };
}
