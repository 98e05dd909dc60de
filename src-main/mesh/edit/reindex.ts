import { gather, sortedUnique } from '../columns';
import { MEMBER_KINDS, type DataBlock, type MemberKind, type Mesh, type Part } from '../model';
import { takeDataRows } from './data-rows';
import { rowsWhere } from './rows';

export const GONE = 0xffffffff;

/** By kind, the new index (or GONE) for each old one. A kind that is left out keeps its indices. */
export type IndexMaps = Partial<Record<MemberKind, Uint32Array>>;

function mapList(list: Uint32Array, map?: Uint32Array): Uint32Array {
  return map ? sortedUnique(gather(map, list).filter((index) => index !== GONE)) : list;
}

function mapData(blocks: DataBlock[], map?: Uint32Array): DataBlock[] {
  if (!map) return blocks;
  return blocks.flatMap((block) => {
    const indices = gather(map, block.indices);
    const rows = rowsWhere(indices.length, (row) => indices[row] !== GONE);
    if (rows.length === indices.length) return [{ ...block, indices }];
    return rows.length > 0 ? [takeDataRows({ ...block, indices }, rows)] : [];
  });
}

function mapPart(part: Part, maps: IndexMaps): Part {
  const mapped = { ...part, parts: part.parts.map((child) => mapPart(child, maps)) };
  for (const kind of MEMBER_KINDS) mapped[kind] = mapList(part[kind], maps[kind]);
  return mapped;
}

/**
 * Points everything that refers to a node or entity at its new index. The caller rearranges the
 * nodes and blocks themselves, and has removed every cell that stands on a node that is gone.
 */
export function reindex(mesh: Mesh, maps: IndexMaps): Mesh {
  const { nodes } = maps;
  const mapCells = <Block extends { connectivity: Uint32Array }>(blocks: Block[]) =>
    nodes
      ? blocks.map((block) => ({ ...block, connectivity: gather(nodes, block.connectivity) }))
      : blocks;
  return {
    ...mesh,
    ...(mesh.cad && { cad: { ...mesh.cad, cells: mapCells(mesh.cad.cells) } }),
    elements: mapCells(mesh.elements),
    conditions: mapCells(mesh.conditions),
    geometries: mapCells(mesh.geometries),
    constraints: mapCells(mesh.constraints),
    nodalData: mapData(mesh.nodalData, nodes),
    elementalData: mapData(mesh.elementalData, maps.elements),
    conditionalData: mapData(mesh.conditionalData, maps.conditions),
    parts: mesh.parts.map((part) => mapPart(part, maps)),
    legacyMeshes: mesh.legacyMeshes.map((legacy) => ({
      ...legacy,
      nodes: mapList(legacy.nodes, nodes),
      elements: mapList(legacy.elements, maps.elements),
      conditions: mapList(legacy.conditions, maps.conditions),
    })),
    communicators: mesh.communicators.map(({ data, lists }) => ({
      data,
      lists: lists.map((list) => ({ ...list, nodes: mapList(list.nodes, nodes) })),
    })),
  };
}
