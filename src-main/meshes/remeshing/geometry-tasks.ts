import { CELLS } from '../../mesh/cell-types';
import { IndexColumn } from '../../mesh/columns';
import { enclosedArea, extentOf, polygonLoops, type Loop } from '../../mesh/generate/outline';
import {
  refuseOverBudget,
  sampleSizes,
  sizeFunction,
  UNIT_TRIANGLE_AREA,
} from '../../mesh/generate/polygon-sizes';
import { annulus, cylinder, disc, sphere } from '../../mesh/generate/round';
import { meshOfShape, type Shape, type ShapeTypes } from '../../mesh/generate/shape';
import { areaVector, signedVolume } from '../../mesh/query/measure';
import { WorkbenchError } from '../../platform/errors';
import { saveMesh, type Destination } from '../mesh-files';
import { readIndices, readNumbers, writeArrays } from '../array-files';
import { readParams, type GeometryKind } from './geometry-schema';
import type { PolygonRequest } from './polygon';

const ROUND_SHAPES = {
  annulus: (params: object) => annulus(readParams('annulus', params)),
  disc: (params: object) => disc(readParams('disc', params)),
  sphere: (params: object) => sphere(readParams('sphere', params)),
  cylinder: (params: object) => cylinder(readParams('cylinder', params)),
};

interface RoundRequest extends ShapeTypes {
  kind: keyof typeof ROUND_SHAPES;
  params: object;
  destination: Destination;
}

interface PolygonWork {
  folder: string;
  request: PolygonRequest;
}

function measureOf({ coordinates, cell, connectivity }: Shape): number {
  const area = new Float64Array(3);
  let sum = 0;
  for (let start = 0; start < connectivity.length; start += cell.nodeCount) {
    if (cell.dimension === 2) areaVector(area, coordinates, cell, connectivity, start);
    sum += cell.dimension === 2 ? area[2] : signedVolume(coordinates, cell, connectivity, start);
  }
  return sum;
}

function saveShape(kind: GeometryKind, shape: Shape, types: ShapeTypes, destination: Destination) {
  const result = { kind, measure: measureOf(shape) };
  return saveMesh({ mesh: meshOfShape(shape, types), result }, destination);
}

const areaOf = (loops: Loop[]) => loops.reduce((sum, { points }) => sum + enclosedArea(points), 0);

/** `edges` has rows of a side's number and two nodes. */
function boundariesOf(loops: Loop[], edges: Uint32Array): Shape['boundaries'] {
  const partOfSide = loops.flatMap(({ parts }) => parts);
  const columns = new Map(partOfSide.map((part) => [part, new IndexColumn()]));
  for (let i = 0; i < edges.length; i += 3) {
    columns
      .get(partOfSide[edges[i]])
      ?.extend(2)
      .set(edges.subarray(i + 1, i + 3));
  }
  return [...columns].map(([part, nodes]) => ({
    parts: [part],
    cell: CELLS.line2,
    connectivity: nodes.toArray(),
  }));
}

export const geometryTasks = {
  createRoundMesh({ kind, params, destination, ...types }: RoundRequest) {
    return saveShape(kind, ROUND_SHAPES[kind](params), types, destination);
  },

  checkPolygon(request: PolygonRequest) {
    const loops = polygonLoops(request.vertices, request.holes ?? []);
    const extent = extentOf(loops[0].points);
    const size = request.target_size ?? 2 * extent;
    const sides = loops.flatMap(({ points }) =>
      points.map(([x, y], i) => {
        const [nextX, nextY] = points[(i + 1) % points.length];
        return Math.max(4 ** request.refinements, Math.hypot(nextX - x, nextY - y) / size);
      }),
    );
    const alongSides = sides.slice(2).reduce((sum, count) => sum + count);
    const overArea = areaOf(loops) / ((request.quads ? 1 : UNIT_TRIANGLE_AREA) * size ** 2);
    refuseOverBudget(Math.max(alongSides, overArea), request.max_elements);
    const sizeAt = sizeFunction(request, size);
    for (const vertex of request.vertices) sizeAt(vertex);
    return { loops, extent };
  },

  async samplePolygonSizes({ folder, request, largest }: PolygonWork & { largest: number }) {
    const coordinates = readNumbers(folder, 'coordinates');
    const cells = readIndices(folder, 'cells');
    const triangles = Array.from({ length: cells.length / 3 }, (_, row) =>
      Array.from(cells.subarray(3 * row, 3 * row + 3), (node) => [
        coordinates[3 * node],
        coordinates[3 * node + 1],
      ]),
    );
    await writeArrays(folder, { sizes: sampleSizes(triangles, request, largest) });
  },

  async savePolygon(work: PolygonWork & { loops: Loop[]; destination: Destination }) {
    const { folder, request, loops, destination } = work;
    const shape: Shape = {
      coordinates: readNumbers(folder, 'coordinates'),
      cell: request.quads ? CELLS.quadrilateral4 : CELLS.triangle3,
      connectivity: readIndices(folder, 'cells'),
      boundaries: boundariesOf(loops, readIndices(folder, 'edges')),
    };
    refuseOverBudget(shape.connectivity.length / shape.cell.nodeCount, request.max_elements);
    if (!(Math.abs(measureOf(shape) / areaOf(loops) - 1) < 1e-6)) {
      throw new WorkbenchError('MeshingFailed', "Gmsh's cells do not fill the polygon.", {
        hint: 'Look for very short sides or narrow gaps, or give a smaller size.',
      });
    }
    return saveShape('polygon', shape, request, destination);
  },
};
