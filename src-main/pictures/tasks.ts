import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Field } from '../mesh/grid';
import { encodeBinaryReply } from '../platform/binary-reply';
import { WorkbenchError } from '../platform/errors';
import { onSkin, skinOf } from '../results/frames';
import { grids } from '../results/grids';
import { describeVariable } from '../results/variables';
import { colorChoice, warpField } from './choose-fields';
import { cropGrid } from './crop';
import type { FrameValues, StagedFrame } from './order';
import type { Style } from './schema';

interface Staging {
  file: string;
  style: Style;
  folder: string;
}

async function store(file: string, content: object): Promise<string> {
  if (!existsSync(file)) await writeFile(file, encodeBinaryReply(content));
  return pathToFileURL(file).href;
}

/** These run in the compute process. */
export const pictureTasks = {
  /** Writes the arrays of one frame for the page. Frames of one geometry share its file. */
  async stageFrame({ file, style, folder }: Staging): Promise<StagedFrame> {
    const whole = await grids.read(file);
    if (whole.nodes.coordinates.length === 0) {
      throw new WorkbenchError('NothingShown', `${file} has no points to draw.`, {
        hint: 'results_list shows the other files.',
      });
    }
    const grid = style.crop_bounds ? cropGrid(whole, style.crop_bounds) : whole;
    const choice = colorChoice(grid, style);
    const fields = choice ? [choice.field] : grid.fields;
    const skin = skinOf(grid);
    const drawn = (field: Field) => onSkin(grid, field, skin);
    const values: FrameValues = {
      fields: fields.map(drawn),
      displacement: style.warp_by ? drawn(warpField(grid, style.warp_by)) : undefined,
    };
    return {
      surfaceUrl: await store(path.join(folder, skin.surface.geometry_key), skin.surface),
      valuesUrl: await store(path.join(folder, randomUUID()), values),
      variables: fields.map((field) => describeVariable(grid, field)),
      component: choice?.component ?? null,
    };
  },
};

export type PictureTasks = typeof pictureTasks;
