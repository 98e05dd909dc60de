// The shapes that the Generate form offers, and the command that makes each.
import { call } from '../client/call';
import type { Input, Physics, Vector3 } from '../client/types';
import type { Written } from './edit-mesh';
import type { GeneratedTypes } from './generated-types';
import { readLoops } from './outline';

export interface Dimensions {
  size: Vector3;
  divisions: Vector3;
  length: number;
  segments: number;
  innerRadius: number;
  radius: number;
  height: number;
  angle: number;
  rings: number;
  sectors: number;
  layers: number;
  elementSize: number;
  corners: string;
}

interface Request extends Dimensions {
  path: string;
  physics: Physics;
  types: GeneratedTypes;
  /** Triangles or tetrahedra. */
  triangles: boolean;
}

export interface Shape {
  label: string;
  /** The dimensions of the cases that it suits. */
  axes: number[];
  /** Of a cell. Thermal and fluid solvers take only simplices; structural ones take either. */
  nodes: { structural?: number; simplex?: number };
  parts: string;
  fields: (keyof Dimensions)[];
  write(request: Request): Promise<Written>;
}

type Grid = Pick<Input<'mdpa_create_structured_mesh'>, 'kind' | 'size' | 'divisions'>;

async function writeGrid({ path, types, triangles }: Request, grid: Grid): Promise<Written> {
  return {
    mesh: await call('mdpa_create_structured_mesh', { path, triangles, ...types, ...grid }),
  };
}

function writeGeometry(
  { path, types }: Request,
  kind: Input<'mdpa_create_geometry_mesh'>['kind'],
  params: Record<string, unknown>,
) {
  return call('mdpa_create_geometry_mesh', { path, kind, params, ...types, overwrite: true });
}

function writeWithGmsh(
  { path, types, physics, elementSize }: Request,
  shape: 'cylinder' | 'sphere',
  shape_params: Record<string, number>,
) {
  const target = { output: path, overwrite: true, physics, ...types };
  return call('mesh_generate_gmsh', {
    ...target,
    kind: 'shape',
    shape,
    shape_params,
    size: elementSize,
  });
}

const ringsOf = ({ rings, sectors }: Request) => ({ n_radial: rings, n_theta: sectors });

export const SHAPES: Shape[] = [
  {
    label: 'Rectangle',
    axes: [2],
    nodes: { structural: 4, simplex: 3 },
    parts: 'left, right, bottom, top',
    fields: ['size', 'divisions'],
    write: (request) =>
      writeGrid(request, {
        kind: 'rectangle',
        size: request.size.slice(0, 2),
        divisions: request.divisions.slice(0, 2),
      }),
  },
  {
    label: 'Box',
    axes: [3],
    nodes: { structural: 8, simplex: 4 },
    parts: 'xmin, xmax, ymin, ymax, zmin, zmax',
    fields: ['size', 'divisions'],
    write: (request) =>
      writeGrid(request, { kind: 'box', size: request.size, divisions: request.divisions }),
  },
  {
    label: 'Annulus',
    axes: [2],
    nodes: { structural: 4, simplex: 3 },
    parts: 'inner, outer; start and end if it is open',
    fields: ['innerRadius', 'radius', 'angle', 'rings', 'sectors'],
    write(request) {
      const { innerRadius: r_inner, radius: r_outer, angle, triangles } = request;
      const params = { r_inner, r_outer, angle, triangles, ...ringsOf(request) };
      return writeGeometry(request, 'annulus', params);
    },
  },
  {
    label: 'Disc',
    axes: [2],
    nodes: { simplex: 3 },
    parts: 'boundary',
    fields: ['radius', 'rings', 'sectors'],
    write: (request) =>
      writeGeometry(request, 'disc', { radius: request.radius, ...ringsOf(request) }),
  },
  {
    label: 'Polygon',
    axes: [2],
    nodes: { simplex: 3 },
    parts: 'one for each side and hole',
    fields: ['corners', 'elementSize'],
    write(request) {
      const [vertices, ...holes] = readLoops(request.corners);
      const params = { vertices, holes, target_size: request.elementSize };
      return writeGeometry(request, 'polygon', params);
    },
  },
  {
    label: 'Cylinder',
    axes: [3],
    nodes: { structural: 6 },
    parts: 'lateral, zmin, zmax',
    fields: ['radius', 'height', 'rings', 'sectors', 'layers'],
    write(request) {
      const { radius, height, layers: n_z } = request;
      return writeGeometry(request, 'cylinder', { radius, height, n_z, ...ringsOf(request) });
    },
  },
  {
    label: 'Sphere',
    axes: [3],
    nodes: { structural: 8 },
    parts: 'surface',
    fields: ['radius', 'segments'],
    write: (request) =>
      writeGeometry(request, 'sphere', { radius: request.radius, divisions: request.segments }),
  },
  {
    label: 'Cylinder of tetrahedra',
    axes: [3],
    nodes: { simplex: 4 },
    parts: 'boundary',
    fields: ['radius', 'height', 'elementSize'],
    write: (request) =>
      writeWithGmsh(request, 'cylinder', { radius: request.radius, height: request.height }),
  },
  {
    label: 'Sphere of tetrahedra',
    axes: [3],
    nodes: { simplex: 4 },
    parts: 'boundary',
    fields: ['radius', 'elementSize'],
    write: (request) => writeWithGmsh(request, 'sphere', { radius: request.radius }),
  },
  {
    label: 'Line of trusses',
    axes: [2, 3],
    nodes: { structural: 2 },
    parts: 'start, end',
    fields: ['length', 'segments'],
    write: (request) =>
      writeGrid(request, { kind: 'line', size: [request.length], divisions: [request.segments] }),
  },
];
