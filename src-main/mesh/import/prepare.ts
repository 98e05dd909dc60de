import { WorkbenchError } from '../../platform/errors';
import type { JsonObject } from '../../platform/json';
import { concatenate, sequence, sortedUnique } from '../columns';
import { compose } from '../edit/transform';
import { emptyMesh, type CadCells, type EntityBlock, type Mesh } from '../model';
import { orientOutward } from '../query/sides';
import type { RawBlock, RawMesh } from '../raw-mesh';
import { partsOfGroups, type PlacedBlock } from './groups';
import { byCellType, cellCount } from './labelled-cells';
import { placeInSpace, scaleCoordinates, type UnitChoice } from './placement';
import { repairMesh, type Repairs } from './repair';
import { chooseTypes, type TypeChoice } from './retype';
import { solverLimits } from './solver-limits';

export interface PrepareOptions extends TypeChoice, UnitChoice {
  property_id?: number;
  /** Fills `mesh.cad`. Cells that are in no group then give no conditions. */
  cad?: { recipe: JsonObject };
}

export interface Preparation {
  /** Of the elements. */
  dim: number;
  /** What the coordinates were multiplied by. */
  scale: number;
  repairs: Repairs;
}

export interface Prepared {
  mesh: Mesh;
  result: Preparation;
  notes: string[];
}

export function topDimension(blocks: readonly Pick<RawBlock, 'cell'>[]): number {
  return blocks.reduce((most, { cell }) => Math.max(most, cell.dimension), 0);
}

const areUsableIds = (ids: Uint32Array, count: number) =>
  ids.length === count && !ids.includes(0) && sortedUnique(ids).length === count;

/** One block for each cell type, with the file's own ids where Kratos can take them. */
function joinBlocks(kind: PlacedBlock['kind'], given: RawBlock[], propertyId: number) {
  const ofEachType = byCellType(given);
  const placed: PlacedBlock[] = [];
  let count = 0;
  for (const block of ofEachType.flat()) {
    placed.push({ ...block, kind, first: count });
    count += cellCount(block);
  }
  const own = concatenate(placed.flatMap((block) => block.ids ?? []));
  const ids = areUsableIds(own, count) ? own : sequence(count, 1);
  let end = 0;
  const blocks = ofEachType.map((same): EntityBlock => {
    const { cell } = same[0];
    const connectivity = concatenate(same.map((block) => block.connectivity));
    const length = cellCount({ cell, connectivity });
    const propertyIds = new Uint32Array(length).fill(propertyId);
    return { name: '', cell, connectivity, propertyIds, ids: ids.subarray(end, (end += length)) };
  });
  return { blocks, placed };
}

/** Faces of a solid and edges of a surface. A surface mesh's own faces are listed too. */
function cadCells(mesh: Mesh, blocks: RawBlock[]): CadCells[] {
  const cells = blocks.flatMap(({ entityTag: tag, cell, connectivity }) =>
    tag === undefined || cell.dimension === 3 ? [] : [{ tag, cell, connectivity }],
  );
  const none = new Uint32Array();
  const conditions = cells.map((block) => ({ ...block, name: '', ids: none, propertyIds: none }));
  const outward = orientOutward({ ...mesh, conditions }).mesh.conditions;
  return cells.map((block, i) => ({ ...block, connectivity: outward[i].connectivity }));
}

function sortByRole(blocks: RawBlock[], dim: number, isCad: boolean) {
  const lower = blocks.filter(({ cell }) => cell.dimension < dim);
  const isWanted = ({ cell, groups }: RawBlock) =>
    groups.length > 0 || (!isCad && cell.dimension === dim - 1);
  // Gmsh saves the edges and corners of its geometry as cells, which nobody misses.
  const lost = lower
    .filter((block) => !isWanted(block) && block.entityTag === undefined)
    .reduce((sum, block) => sum + cellCount(block), 0);
  return {
    elements: blocks.filter(({ cell }) => cell.dimension === dim),
    conditions: lower.filter(isWanted),
    notes: lost > 0 ? [`${lost} line or point cells are in no group, and are left out.`] : [],
  };
}

/** Makes a model for Kratos of cells and groups. */
export function prepareMesh(raw: RawMesh, options: PrepareOptions): Prepared {
  const { property_id: propertyId = 1, physics, element_name, cad } = options;
  const blocks = raw.blocks.filter((block) => cellCount(block) > 0);
  if (blocks.length === 0) {
    throw new WorkbenchError('InvalidMesh', 'The mesh has no cells.', {
      hint: 'Mesh the geometry before saving it. Gmsh saves only the cells of physical groups, if there are any.',
    });
  }
  const dim = topDimension(blocks);
  const roles = sortByRole(blocks, dim, cad !== undefined);
  const elements = joinBlocks('elements', roles.elements, propertyId);
  const conditions = joinBlocks('conditions', roles.conditions, propertyId);
  const nodeCount = raw.nodes.coordinates.length / 3;
  const groups = partsOfGroups([...elements.placed, ...conditions.placed], raw.nodeSets, nodeCount);
  const { coordinates: scaled, scale } = scaleCoordinates(raw.nodes.coordinates, options);
  const { coordinates, space, map, notes: moves } = placeInSpace(scaled, dim, options);
  const ids = areUsableIds(raw.nodes.ids, nodeCount) ? raw.nodes.ids : sequence(nodeCount, 1);
  const untyped: Mesh = {
    ...emptyMesh(),
    properties: [{ id: propertyId, entries: [], tables: [] }],
    nodes: { ids, coordinates },
    elements: elements.blocks,
    conditions: conditions.blocks,
    parts: groups.parts,
  };
  const generic = chooseTypes(untyped, { physics: 'generic' }, space);
  const { mesh, repairs, notes: repaired } = repairMesh(chooseTypes(generic, options, space));
  if (cad) {
    const placement = compose(map, [scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, scale, 0]);
    mesh.cad = { recipe: cad.recipe, placement, cells: cadCells(mesh, blocks) };
  }
  const limits = element_name ? [] : solverLimits(mesh, physics);
  const notes = [raw.notes ?? [], roles.notes, groups.notes, moves, repaired, limits].flat();
  return { mesh, result: { dim, scale, repairs }, notes };
}
