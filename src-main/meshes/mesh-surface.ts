import { CELL_TYPES } from '../mesh/cell-types';
import { cellsOfBlocks, type Cells } from '../mesh/cells';
import { concatenate, gather, IndexColumn } from '../mesh/columns';
import type { EntityKind, Mesh, Part } from '../mesh/model';
import { PrimitiveCollector } from '../mesh/query/drawing';
import { membersOf, partsByPath } from '../mesh/query/parts';
import { buildSurface, geometryKey, NOT_DRAWN } from './surface';
import type { MeshSurface } from './surface-schema';

/** Boundary entities as node indices of primitives. */
function drawBoundary(entities: [Cells, Uint32Array][]) {
  const collector = new PrimitiveCollector();
  for (const [{ types, offsets, connectivity }, members] of entities) {
    for (const index of members) {
      const cell = CELL_TYPES[types[index]];
      if (cell.dimension < 3) collector.add(cell, connectivity, offsets[index], index);
    }
  }
  const { triangles, lines, vertices } = collector.finish();
  return { triangles: triangles.nodes, lines: lines.nodes, points: vertices.nodes };
}

function placesOf(members: Uint32Array, places: Uint32Array): Uint32Array {
  const drawn = new IndexColumn();
  for (let i = 0; i < members.length; i++) {
    if (places[members[i]] !== NOT_DRAWN) drawn.push(places[members[i]]);
  }
  return drawn.toArray();
}

/** The body is the elements; failing those the geometries, and failing those the conditions. */
function bodyKind(mesh: Mesh): EntityKind {
  const kinds = ['elements', 'geometries', 'conditions'] as const;
  return kinds.find((kind) => mesh[kind].some(({ ids }) => ids.length > 0)) ?? 'elements';
}

export function meshSurface(mesh: Mesh): MeshSurface {
  const kind = bodyKind(mesh);
  const body = cellsOfBlocks(mesh[kind]);
  const conditions = cellsOfBlocks(mesh.conditions);
  const geometries = kind === 'geometries' ? body : cellsOfBlocks(mesh.geometries);
  const bodyDimension = mesh[kind].reduce((most, { cell }) => Math.max(most, cell.dimension), 0);
  // A geometry stands for a condition unless it is of the body's own dimension.
  const isBoundary = (index: number) =>
    kind !== 'geometries' || CELL_TYPES[geometries.types[index]].dimension < bodyDimension;

  const draw = ([name, part]: [string, Part]) => {
    const members = membersOf(part, kind);
    const boundary = drawBoundary([
      [conditions, membersOf(part, 'conditions')],
      [geometries, membersOf(part, 'geometries').filter(isBoundary)],
    ]);
    const isNodesOnly = [members, ...Object.values(boundary)].every((list) => list.length === 0);
    if (isNodesOnly) boundary.points = membersOf(part, 'nodes');
    return { name, members, ...boundary };
  };
  const parts = partsByPath(mesh.parts).map(draw);
  const partNodes = parts.map((part) => concatenate([part.triangles, part.lines, part.points]));
  const key = geometryKey(mesh.nodes, body);
  const { surface, drawnNodes, drawnCells } = buildSurface(mesh.nodes, body, key, [
    conditions.connectivity,
    ...partNodes,
  ]);
  return {
    ...surface,
    parts: parts.map(({ name, members, triangles, lines, points }) => ({
      name,
      cells: placesOf(members, drawnCells.places),
      triangles: gather(drawnNodes.places, triangles),
      lines: gather(drawnNodes.places, lines),
      points: gather(drawnNodes.places, points),
    })),
  };
}
