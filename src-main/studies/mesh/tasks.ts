import { highestDimension } from '../../mesh/query/sides';
import { qualityOfBlocks } from '../../mesh/query/quality';
import { orderOf } from '../../mesh/shape-functions';
import { meshFiles } from '../../meshes/mesh-files';

/** These run in the compute process. */
export const meshStudyTasks = {
  /** Only the cells of the highest dimension count: a solid's stiffeners do not set its size. */
  async gaugeMeshLevel({ file }: { file: string }) {
    const { mesh } = await meshFiles.read(file);
    const all = mesh.elements.length > 0 ? mesh.elements : mesh.geometries;
    const dimension = highestDimension(all);
    const body = all.filter(({ cell }) => cell.dimension === dimension);
    const { size } = qualityOfBlocks(mesh.nodes.coordinates, body);
    const measure = size.reduce((sum, one) => sum + Math.abs(one), 0);
    return {
      dimension,
      cellCount: size.length,
      element_size: (measure / size.length) ** (1 / dimension),
      order: body.reduce((highest, { cell }) => Math.max(highest, orderOf(cell)), 1),
    };
  },
};

export type MeshStudyTasks = typeof meshStudyTasks;
