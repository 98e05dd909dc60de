import { writeFile } from 'node:fs/promises';
import { writeMdpaChunks } from '../../mesh/formats/mdpa/write';
import { meshFiles } from '../../meshes/mesh-files';
import { WorkbenchError } from '../../platform/errors';

interface MoveRequest {
  source: string;
  draft: string;
  ids: Float64Array;
  positions: Float64Array;
  /** Places in the mesh as the file has it. */
  points: number[][];
}

const AT_NODE = 1e-9;

/** These run in the compute process. */
export const designTasks = {
  /** Gives where each of the points goes, or null for one that is at no node. */
  async moveNodes({ source, draft, ids, positions, points }: MoveRequest) {
    const { mesh } = await meshFiles.read(source);
    const before = mesh.nodes.coordinates;
    const rows = new Map(Array.from(ids, (id, row) => [id, row]));
    const coordinates = new Float64Array(before.length);
    mesh.nodes.ids.forEach((id, index) => {
      const row = rows.get(id);
      if (row === undefined) {
        throw new WorkbenchError('CannotWriteBack', `The session has no node ${id} of ${source}.`, {
          hint: 'Nothing was written. Leave the shape out of `inputs`.',
        });
      }
      coordinates.set(positions.subarray(3 * row, 3 * row + 3), 3 * index);
    });
    await writeFile(draft, writeMdpaChunks({ ...mesh, nodes: { ...mesh.nodes, coordinates } }));

    const reach = AT_NODE * before.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    return points.map((point) => {
      const index = mesh.nodes.ids.findIndex((_, node) =>
        point.every((value, axis) => Math.abs(value - before[3 * node + axis]) <= reach),
      );
      return index < 0 ? null : [...coordinates.subarray(3 * index, 3 * index + point.length)];
    });
  },
};

export type DesignTasks = typeof designTasks;
