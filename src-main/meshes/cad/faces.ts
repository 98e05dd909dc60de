import { takeRows } from '../../mesh/edit/rows';
import { sequence } from '../../mesh/columns';
import type { Mesh } from '../../mesh/model';
import { boundsOf } from '../../mesh/query/bounds';
import { membersOf, partsByPath } from '../../mesh/query/parts';
import { qualityOfBlocks } from '../../mesh/query/quality';
import { highestDimension } from '../../mesh/query/sides';
import type { Vector3 } from '../../platform/arrays';
import { Coverage } from './coverage';
import { keepsShape, scaleOf } from './placement';
import type { Origin } from './recipe';
import { Regions, type Region } from './regions';
import { centreOf } from './relay';
import type { CadFace } from './schema';

function measure({ nodes }: Mesh, { cells }: Origin, face: Region) {
  const moment: Vector3 = [0, 0, 0];
  let area = 0;
  for (const block of cells.filter(({ tag, cell }) => tag === face.tag && cell.dimension === 2)) {
    const ids = sequence(block.connectivity.length / block.cell.nodeCount);
    const { size } = qualityOfBlocks(nodes.coordinates, [
      { ...block, name: '', ids, propertyIds: ids },
    ]);
    size.forEach((own, row) => {
      area += own;
      centreOf(nodes.coordinates, block, row).forEach((at, axis) => (moment[axis] += at * own));
    });
  }
  const centre: Vector3 = [moment[0] / area, moment[1] / area, moment[2] / area];
  return {
    meshed_area: area,
    centre,
    bounding_box: boundsOf(takeRows(nodes.coordinates, face.nodes, 3)),
  };
}

export function listCadFaces(mesh: Mesh, origin: Origin): CadFace[] {
  const regions = new Regions(mesh, origin, []);
  const coverage = new Coverage(mesh, regions);
  const isSolid = highestDimension(mesh.elements) === 3;
  const covers = partsByPath(mesh.parts).map(([path, part]) => {
    const { layers, regions: all } = coverage.ofPart(part);
    // A body holds the nodes of all its faces without being any of them.
    const isBody = isSolid && membersOf(part, 'elements').length > 0;
    return {
      path,
      regions: new Set(
        isBody ? all.filter((region) => layers.some((layer) => layer.region === region)) : all,
      ),
    };
  });
  const known = new Map(origin.recipe.faces.map((face) => [face.tag, face]));
  const growth = keepsShape(origin.placement) ? scaleOf(origin.placement) ** 2 : 0;
  return regions.all
    .filter(({ dimension }) => dimension === 2)
    .toSorted((a, b) => a.tag - b.tag)
    .map((face) => {
      const meshed = measure(mesh, origin, face);
      const { type = 'Unknown', area } = known.get(face.tag) ?? {};
      const parts = covers.filter((part) => part.regions.has(face)).map(({ path }) => path);
      return {
        tag: face.tag,
        type,
        area: area && growth ? area * growth : meshed.meshed_area,
        ...meshed,
        parts,
      };
    });
}
