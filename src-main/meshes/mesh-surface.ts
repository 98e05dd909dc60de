import { CELL_TYPES } from '../mesh/cell-types';
import { cellsOfBlocks, type Cells } from '../mesh/cells';
import { concatenate, gather, IndexColumn } from '../mesh/columns';
import { maskOf, rowsWhere } from '../mesh/edit/rows';
import type { EntityKind, Mesh, Part } from '../mesh/model';
import { beyondPlane, takeCells } from '../mesh/query/clip';
import { PrimitiveCollector } from '../mesh/query/drawing';
import { conditionsWithoutParent } from '../mesh/query/orphans';
import { findPart, membersOf, partsByPath } from '../mesh/query/parts';
import { buildSurface, geometryKey, NOT_DRAWN } from './surface';
import { cadFacesOf } from './surface-cad';
import type { MeshSurface, SurfaceFilter } from './surface-schema';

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

/** The indices of the cells that the filter leaves; undefined if that is all of them. */
function remaining(mesh: Mesh, kind: EntityKind, body: Cells, filter: SurfaceFilter) {
  const { clip, parts, hidden_parts } = filter;
  if (!clip && !parts && !hidden_parts) return undefined;
  const count = body.types.length;
  const maskOfParts = (paths: string[]) =>
    maskOf(count, concatenate(paths.map((path) => membersOf(findPart(mesh, path), kind))));
  const shown = parts && maskOfParts(parts);
  const hidden = hidden_parts && maskOfParts(hidden_parts);
  const isClipped = clip && beyondPlane(mesh.nodes.coordinates, body, clip);
  const kept = rowsWhere(count, (i) => shown?.[i] !== 0 && hidden?.[i] !== 1 && !isClipped?.(i));
  return kept.length < count ? kept : undefined;
}

/** Drops from a list of entities those that lay on cells that were left out. */
function withoutStranded(entities: Cells, whole: Cells, body: Cells, nodeCount: number) {
  if (body === whole || entities.types.length === 0) return (members: Uint32Array) => members;
  const stranded = new Set(conditionsWithoutParent(entities, body, nodeCount));
  return (members: Uint32Array) => members.filter((index) => !stranded.has(index));
}

export function meshSurface(mesh: Mesh, filter: SurfaceFilter = {}): MeshSurface {
  const kind = bodyKind(mesh);
  const nodeCount = mesh.nodes.ids.length;
  const whole = cellsOfBlocks(mesh[kind]);
  const kept = remaining(mesh, kind, whole, filter);
  const body = kept ? takeCells(whole, kept) : whole;
  const conditions = cellsOfBlocks(mesh.conditions);
  const geometries = kind === 'geometries' ? whole : cellsOfBlocks(mesh.geometries);
  const bodyDimension = mesh[kind].reduce((most, { cell }) => Math.max(most, cell.dimension), 0);
  // A geometry stands for a condition unless it is of the body's own dimension.
  const isBoundary = (index: number) =>
    kind !== 'geometries' || CELL_TYPES[geometries.types[index]].dimension < bodyDimension;

  const shownConditions = withoutStranded(conditions, whole, body, nodeCount);
  const shownGeometries = withoutStranded(geometries, whole, body, nodeCount);
  const isNodeShown = kept && maskOf(nodeCount, body.connectivity);

  const draw = ([name, part]: [string, Part]) => {
    const members = membersOf(part, kind);
    const ownConditions = membersOf(part, 'conditions');
    const ownGeometries = membersOf(part, 'geometries').filter(isBoundary);
    const boundary = drawBoundary([
      [conditions, shownConditions(ownConditions)],
      [geometries, shownGeometries(ownGeometries)],
    ]);
    if ([members, ownConditions, ownGeometries].every((list) => list.length === 0)) {
      boundary.points = membersOf(part, 'nodes').filter((node) => isNodeShown?.[node] !== 0);
    }
    return { name, members, ...boundary };
  };
  const parts = partsByPath(mesh.parts).map(draw);
  const partNodes = parts.map((part) => concatenate([part.triangles, part.lines, part.points]));
  const key = geometryKey(mesh.nodes, body);
  const alsoDrawn = kept ? partNodes : [conditions.connectivity, ...partNodes];
  const built = buildSurface(mesh.nodes, body, key, alsoDrawn, whole.types.length === 0);
  const { surface, drawing, drawnNodes, drawnCells } = built;
  const { triangleSides } = drawing;
  const cellIndices = kept ? gather(kept, drawnCells.indices) : drawnCells.indices;
  const cellPlaces = new Uint32Array(whole.types.length).fill(NOT_DRAWN);
  cellIndices.forEach((index, place) => (cellPlaces[index] = place));
  return {
    ...surface,
    cell_indices: cellIndices,
    triangle_sides: triangleSides,
    triangle_cad_faces: cadFacesOf(
      mesh.cad?.cells ?? [],
      body,
      drawing.triangles.cells,
      triangleSides,
    ),
    parts: parts.map(({ name, members, triangles, lines, points }) => ({
      name,
      cells: placesOf(members, cellPlaces),
      triangles: gather(drawnNodes.places, triangles),
      lines: gather(drawnNodes.places, lines),
      points: gather(drawnNodes.places, points),
    })),
  };
}
