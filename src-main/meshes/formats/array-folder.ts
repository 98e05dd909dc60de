// How meshes pass to and from the meshio worker: raw arrays in a file each, and a list of them.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { findCellType } from '../../mesh/cell-types';
import { splitBySets } from '../../mesh/import/labelled-cells';
import { orderMiddleNodes } from '../../mesh/import/middle-nodes';
import { dropFaceCentres } from '../../mesh/import/raw-edits';
import type { RawMesh } from '../../mesh/raw-mesh';
import { readIndices, readNumbers } from '../array-files';

/** Every string but a set's name is the name of an array's file. */
interface Manifest {
  points: string;
  node_ids: string;
  blocks: {
    dimension: number;
    node_count: number;
    connectivity: string;
    ids: string;
    sets: [name: string, rows: string][];
  }[];
  node_sets: [name: string, nodes: string][];
  lost_face_centres: boolean;
  notes: string[];
}

export function readArrayFolder(folder: string): RawMesh {
  const manifest: Manifest = JSON.parse(readFileSync(path.join(folder, 'manifest.json'), 'utf8'));
  const indices = (name: string) => readIndices(folder, name);
  const sets = (listed: [string, string][]) =>
    listed.map(([name, members]) => [name, indices(members)] as const);
  const coordinates = readNumbers(folder, manifest.points);
  const blocks = manifest.blocks.flatMap((block) => {
    const cell = findCellType(block.dimension, block.node_count);
    if (!cell) throw new Error(`The worker gave an unknown cell of ${block.node_count} nodes.`);
    const connectivity = orderMiddleNodes(coordinates, cell, indices(block.connectivity));
    const ids = indices(block.ids);
    return splitBySets(
      { cell, connectivity, ids: ids.length > 0 ? ids : undefined },
      sets(block.sets),
    );
  });
  const nodes = { ids: indices(manifest.node_ids), coordinates };
  const raw = { nodes, blocks, nodeSets: new Map(sets(manifest.node_sets)), notes: manifest.notes };
  return manifest.lost_face_centres ? dropFaceCentres(raw) : raw;
}
