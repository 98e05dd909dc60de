import { writeFile } from 'node:fs/promises';
import { writeMdpa } from '../src-main/mesh/formats/mdpa/write';
import { structuredMesh } from '../src-main/mesh/generate/structured';

/** A unit cube of tetrahedra with ten-digit coordinates; by default 998,250 of them, in 50 MB. */
export async function writeLargeMesh(file: string, cellsPerSide = 55): Promise<void> {
  const mesh = structuredMesh({
    kind: 'box',
    size: [1, 1, 1],
    divisions: [cellsPerSide, cellsPerSide, cellsPerSide],
    triangles: true,
  });
  mesh.nodes.coordinates = mesh.nodes.coordinates.map((value) => Number(value.toPrecision(10)));
  await writeFile(file, writeMdpa(mesh));
}
