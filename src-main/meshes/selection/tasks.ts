import { editTask, meshFiles } from '../mesh-files';
import { createPartFromSelection } from './create-part';
import { describeSelection, drawSelection } from './describe';
import { resolveSelection } from './resolve';
import type { SelectionQuery } from './schema';

interface SelectRequest extends SelectionQuery {
  file: string;
  offset: number;
  limit: number;
  draw: boolean;
}

export const selectionTasks = {
  async selectInMesh({ file, offset, limit, draw, ...query }: SelectRequest) {
    const { mesh } = await meshFiles.read(file);
    const selected = resolveSelection(mesh, query);
    const surface = draw && selected.members.length > 0 ? drawSelection(mesh, selected) : undefined;
    return { ...describeSelection(mesh, selected, offset, limit), surface };
  },

  createPartFromSelection: editTask(createPartFromSelection),
};

export type SelectionTasks = typeof selectionTasks;
