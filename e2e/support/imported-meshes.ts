import { readFileSync } from 'node:fs';
import path from 'node:path';
import { readMdpa } from '../../src-main/mesh/formats/mdpa/read';
import { membersOf, partsByPath } from '../../src-main/mesh/query/parts';
import { kratosPython, run, tempFolder } from './service';

export const GMSH_SAMPLES = Object.entries({
  line: [2, 3],
  triangle: [3, 6],
  quadrilateral: [4, 8, 9],
  tetrahedron: [4, 10],
  hexahedron: [8, 20, 27],
  prism: [6, 15, 18],
  pyramid: [5, 13, 14],
}).flatMap(([family, counts]) => counts.map((count) => `${family}${count}`));

/** A folder with each sample under each extension. Its groups are body, skin and far. */
export async function writeGmshSamples(extensions) {
  const folder = tempFolder('gmsh');
  const script = path.join(import.meta.dirname, 'gmsh-samples.py');
  const { status, stderr } = await run(kratosPython(), [script, folder, ...extensions]);
  if (status !== 0) throw new Error(stderr);
  return folder;
}

/** Each cell as the places of its nodes in order, so that ids and the order of rows drop out. */
export function shapeOf(file) {
  const { mesh } = readMdpa(readFileSync(file), file);
  const place = (node) =>
    Array.from(mesh.nodes.coordinates.subarray(3 * node, 3 * node + 3), (x) =>
      Math.round(x * 1e4 + 0.123),
    ).join();
  const cells = (kind) =>
    mesh[kind].flatMap(({ cell, connectivity, ids }) =>
      Array.from(ids, (_, row) =>
        Array.from(connectivity.subarray(row * cell.nodeCount, (row + 1) * cell.nodeCount), place),
      ),
    );
  const [elements, conditions] = [cells('elements'), cells('conditions')];
  const parts = partsByPath(mesh.parts).map(([name, part]) => [
    name,
    {
      nodes: Array.from(membersOf(part, 'nodes'), place).sort(),
      elements: Array.from(membersOf(part, 'elements'), (i) => elements[i].join(' ')).sort(),
      conditions: Array.from(membersOf(part, 'conditions'), (i) => conditions[i].join(' ')).sort(),
    },
  ]);
  return Object.fromEntries(parts);
}
