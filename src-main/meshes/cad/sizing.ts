import { WorkbenchError } from '../../platform/errors';
import {
  entitiesOf,
  entityKey,
  meshedDimension,
  type CadDescription,
  type CadEntity,
} from './description';
import type { Meshing } from './recipe';

const MAX_CAD_ELEMENTS = 5_000_000;
const CELLS_AROUND_A_CIRCLE = 16;
const FEWEST_AROUND_A_CIRCLE = 12;
const TRIANGLE_AREA = Math.sqrt(3) / 4;
// Fitted to Gmsh's meshes: tetrahedra for each cube of the size, and extra ones for each triangle.
const TETRAHEDRA_IN_A_CUBE = 4.4;
const TETRAHEDRA_ON_A_TRIANGLE = 0.6;
const TETRAHEDRA_ON_A_SMALL_TRIANGLE = 3;
const TRIANGLES_ON_A_SHORT_SEGMENT = 8;

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

function smallestSize(size: number, { size_min, local_sizes }: Meshing): number {
  return local_sizes.reduce((least, local) => Math.min(least, local.size), size_min ?? size / 10);
}

/** Gmsh's options. What is left out stays as a script has set it. */
export function gmshOptions(meshing: Meshing): Record<string, number> {
  const { size, size_min, order, quads, curve_density = 1 } = meshing;
  return {
    ...(size_min && { 'Mesh.MeshSizeMin': size_min }),
    ...(size && {
      'Mesh.MeshSizeMax': size,
      'Mesh.MeshSizeMin': smallestSize(size, meshing),
      'Mesh.MeshSizeFactor': 1,
      'Mesh.MeshSizeFromPoints': 0,
      'Mesh.MeshSizeFromCurvature': Math.round(CELLS_AROUND_A_CIRCLE * curve_density),
      'Mesh.MinimumCircleNodes': Math.round(FEWEST_AROUND_A_CIRCLE * curve_density),
    }),
    ...(order && { 'Mesh.ElementOrder': order }),
    'Mesh.SecondOrderIncomplete': 1,
    // This algorithm leaves no triangle.
    ...(quads && { 'Mesh.RecombineAll': 1, 'Mesh.RecombinationAlgorithm': 3 }),
  };
}

/** A round size that puts about twenty cells along the body, and two across its walls. */
export function suggestSize(description: CadDescription): number {
  const { min, max } = description.box;
  const diagonal = Math.hypot(...max.map((high, axis) => high - min[axis]));
  const [area, volume] = [2, 3].map((d) => sum(entitiesOf(description, d).map((e) => e.measure)));
  const halfWall = volume > 0 ? volume / area : Infinity;
  const size = Math.max(diagonal / 60, Math.min(diagonal / 20, halfWall));
  return Number(size.toPrecision(1));
}

export function estimateMesh(description: CadDescription, meshing: Meshing & { size: number }) {
  const { size, curve_density = 1 } = meshing;
  const aroundCircle = CELLS_AROUND_A_CIRCLE * curve_density;
  const smallest = smallestSize(size, meshing);
  const local = new Map(
    meshing.local_sizes.map((at) => [entityKey(at.dimension, at.tag), at.size]),
  );
  const cubesIn = ({ dimension, tag, measure, curvatures }: CadEntity) => {
    const largest = Math.min(size, local.get(entityKey(dimension, tag)) ?? size);
    const sizes = (curvatures.length > 0 ? curvatures : [0]).map((curvature) =>
      Math.max(smallest, Math.min(largest, (2 * Math.PI) / (aroundCircle * curvature))),
    );
    return (measure * sum(sizes.map((own) => own ** -dimension))) / sizes.length;
  };
  const count = (dimension: number) => {
    const entities = entitiesOf(description, dimension);
    const all = sum(entities.map(cubesIn));
    return { all, extra: all - sum(entities.map(({ measure }) => measure)) / size ** dimension };
  };
  const [edges, faces, solids] = [1, 2, 3].map(count);
  const dimension = meshedDimension(description, meshing.dim);
  const smallTriangles = faces.extra / TRIANGLE_AREA + TRIANGLES_ON_A_SHORT_SEGMENT * edges.extra;
  const fewest = 2 * entitiesOf(description, 2).length + edges.all;
  const triangles = (faces.all - faces.extra) / TRIANGLE_AREA + fewest;
  const tetrahedra =
    TETRAHEDRA_IN_A_CUBE * solids.all +
    TETRAHEDRA_ON_A_TRIANGLE * triangles +
    TETRAHEDRA_ON_A_SMALL_TRIANGLE * smallTriangles;
  const surfaceNodes = (triangles + smallTriangles) / 2;
  const [elements, corners, sides] = [
    [edges.all, edges.all, edges.all],
    meshing.quads
      ? [surfaceNodes, surfaceNodes, 2 * surfaceNodes]
      : [2 * surfaceNodes, surfaceNodes, 3 * surfaceNodes],
    [tetrahedra, tetrahedra / 6.5 + surfaceNodes / 2, 1.15 * tetrahedra + 1.5 * surfaceNodes],
  ][dimension - 1];
  return {
    elements: Math.ceil(elements),
    nodes: Math.ceil(corners + (meshing.order === 2 ? sides : 0)),
  };
}

/** `scale` turns the CAD's lengths into those in which the caller gave the sizes. */
export function refuseBadSizes(description: CadDescription, meshing: Meshing, scale = 1): void {
  const { size, size_min, quads, dim } = meshing;
  if (quads && meshedDimension(description, dim) === 3) {
    throw new WorkbenchError('InvalidArguments', 'quads is for surfaces, and this is a solid.', {
      hint: 'Leave quads out, or set dim to 2. mdpa_extrude makes hexahedra of quadrilaterals.',
    });
  }
  if (size === null) return;
  const shown = (length: number) => Number((length * scale).toPrecision(3));
  if (size_min && size_min > size) {
    throw new WorkbenchError('InvalidArguments', `size_min is larger than size, ${shown(size)}.`, {
      hint: 'Lower size_min, or leave it out.',
    });
  }
  const { elements } = estimateMesh(description, { ...meshing, size });
  if (elements <= MAX_CAD_ELEMENTS) return;
  const [estimate, limit] = [elements, MAX_CAD_ELEMENTS].map((n) =>
    Number(n.toPrecision(2)).toLocaleString('en'),
  );
  throw new WorkbenchError(
    'TooLarge',
    `These sizes would give about ${estimate} elements; the limit is ${limit}.`,
    {
      status: 413,
      hint: `Use larger sizes, and check their unit: ${shown(suggestSize(description))} suits this geometry.`,
    },
  );
}
