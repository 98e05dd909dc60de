import { gather } from '../../mesh/columns';
import type { Mesh } from '../../mesh/model';
import { boundsOf, distanceBetween, pointAt } from '../../mesh/query/bounds';
import { addNormal, signedVolume } from '../../mesh/query/measure';
import { ItemCollector, type Items } from './items';
import { buildSurface } from '../surface';
import { nodesOfSelection, type Selected } from './resolve';
import { Selectables } from './selectables';

const MEASURES = [null, 'length', 'area', 'volume'] as const;

/** Over flat facets through all of the item's nodes. */
function sizeOf(items: Items, item: number, xyz: Float64Array): number {
  const cell = items.typeOf(item);
  const nodes = items.nodesOf(item);
  if (cell.dimension === 3) return Math.abs(signedVolume(xyz, cell, nodes, 0));
  let size = 0;
  if (cell.dimension === 1) {
    const chain = cell.edges[0].map((place) => pointAt(xyz, nodes[place]));
    for (let i = 1; i < chain.length; i++) size += distanceBetween(chain[i - 1], chain[i]);
  }
  const normal = new Float64Array(3);
  const { triangles } = cell;
  for (let i = 0; i < triangles.length; i += 3) {
    addNormal(
      normal.fill(0),
      xyz,
      nodes[triangles[i]],
      nodes[triangles[i + 1]],
      nodes[triangles[i + 2]],
    );
    size += Math.hypot(normal[0], normal[1], normal[2]) / 2;
  }
  return size;
}

/** Of elements that differ in dimension, those of the highest count. */
export function measureOf({ nodes }: Mesh, { items, members }: Selected) {
  const dimension = members.reduce((most, item) => Math.max(most, items.typeOf(item).dimension), 0);
  const kind = MEASURES[dimension];
  if (!kind) return null;
  let value = 0;
  for (const item of members) {
    if (items.typeOf(item).dimension === dimension) value += sizeOf(items, item, nodes.coordinates);
  }
  return { kind, value };
}

function cadFacesAmong(mesh: Mesh, { kind, members }: Selected): number[] {
  if (kind !== 'faces' || !mesh.cad) return [];
  const selected = new Set(members);
  const touched = [...Selectables.of(mesh).cadFaces()].filter(([, faces]) =>
    faces.some((face) => selected.has(face)),
  );
  return touched.map(([tag]) => tag);
}

export function describeSelection(mesh: Mesh, selected: Selected, offset: number, limit: number) {
  const { kind, items, members } = selected;
  const { ids, coordinates } = mesh.nodes;
  const nodes = nodesOfSelection(selected);
  const points = new Float64Array(3 * nodes.length);
  nodes.forEach((node, i) => points.set(pointAt(coordinates, node), 3 * i));
  const isSide = kind === 'edges' || kind === 'faces';
  const page = Array.from(members.subarray(offset, offset + limit), (item) => ({
    id: isSide ? null : items.cells.ids[item],
    element_id: isSide ? Selectables.of(mesh).elements().cells.ids[items.parents[item]] : null,
    nodes: [...gather(ids, items.nodesOf(item))],
  }));
  return {
    kind,
    count: members.length,
    node_count: nodes.length,
    measure: measureOf(mesh, selected),
    bounding_box: nodes.length > 0 ? boundsOf(points) : null,
    cad_faces: cadFacesAmong(mesh, selected),
    members: page,
  };
}

export function drawSelection(mesh: Mesh, { items, members }: Selected) {
  const collector = new ItemCollector();
  for (const item of members) collector.add(items.typeOf(item), item, items.nodesOf(item));
  const { cells } = collector.finish(mesh.nodes.ids.length);
  return buildSurface(mesh.nodes, cells, 'selection').surface;
}
