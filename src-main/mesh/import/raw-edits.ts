import { CELLS, type CellType } from '../cell-types';
import { gather } from '../columns';
import type { RawBlock, RawMesh } from '../raw-mesh';
import { cellCount } from './labelled-cells';

const WITHOUT_CENTRES = new Map<CellType, CellType>([
  [CELLS.quadrilateral9, CELLS.quadrilateral8],
  [CELLS.hexahedron27, CELLS.hexahedron20],
]);

/** The same cells as a type with fewer nodes. */
export function firstNodesOf(block: Pick<RawBlock, 'cell' | 'connectivity'>, cell: CellType) {
  if (cell === block.cell) return { cell, connectivity: block.connectivity };
  const connectivity = new Uint32Array(cellCount(block) * cell.nodeCount).map((_, i) => {
    const row = Math.floor(i / cell.nodeCount);
    return block.connectivity[row * block.cell.nodeCount + (i % cell.nodeCount)];
  });
  return { cell, connectivity };
}

function withoutCentres(block: RawBlock): RawBlock {
  return { ...block, ...firstNodesOf(block, WITHOUT_CENTRES.get(block.cell) ?? block.cell) };
}

/** Drops the nodes that no cell uses, from the node sets too. */
export function dropUnusedNodes(raw: RawMesh): RawMesh {
  const { ids, coordinates } = raw.nodes;
  const isUsed = new Uint8Array(ids.length);
  for (const { connectivity } of raw.blocks) {
    for (let i = 0; i < connectivity.length; i++) isUsed[connectivity[i]] = 1;
  }
  if (!isUsed.includes(0)) return raw;
  const places = new Uint32Array(ids.length);
  for (let node = 1; node < ids.length; node++) places[node] = places[node - 1] + isUsed[node - 1];
  const renumber = (nodes: Uint32Array) =>
    gather(
      places,
      nodes.filter((node) => isUsed[node]),
    );
  return {
    ...raw,
    nodes: {
      ids: ids.filter((_, node) => isUsed[node]),
      coordinates: coordinates.filter((_, i) => isUsed[Math.floor(i / 3)]),
    },
    blocks: raw.blocks.map((block) => ({
      ...block,
      connectivity: gather(places, block.connectivity),
    })),
    nodeSets: new Map([...raw.nodeSets].map(([name, nodes]) => [name, renumber(nodes)])),
  };
}

/** Once prisms and pyramids have lost their face centres, their neighbours must, to still fit. */
export function dropFaceCentres(raw: RawMesh): RawMesh {
  const reduced = dropUnusedNodes({ ...raw, blocks: raw.blocks.map(withoutCentres) });
  const dropped = raw.nodes.ids.length - reduced.nodes.ids.length;
  const note = `Kratos has no 18-node prism or 14-node pyramid, so all cells lost their face and body centres (${dropped} nodes). They are still quadratic.`;
  return { ...reduced, notes: [...(raw.notes ?? []), note] };
}
