import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Field } from '../mesh/grid';
import { encodeBinaryReply } from '../platform/binary-reply';
import { WorkbenchError } from '../platform/errors';
import { grids } from '../results/grids';
import { describeVariable } from '../results/variables';
import { colorChoice, warpField } from './choose-fields';
import { cropGrid } from './crop';
import { filterFigure, outlineFigure, skinFigure, type Figure } from './figures';
import type { FigureValues, StagedFrame } from './order';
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

/** Frames of one geometry share its file. */
async function storeFigure(folder: string, figure: Figure, fields: Field[], warp?: Field) {
  const { surface, valuesOf } = figure;
  const values: FigureValues = {
    fields: fields.flatMap((field) => valuesOf(field) ?? []),
    displacement: warp && valuesOf(warp),
  };
  return {
    surfaceUrl: await store(path.join(folder, surface.geometry_key), surface),
    valuesUrl: await store(path.join(folder, randomUUID()), values),
  };
}

/** These run in the compute process. */
export const pictureTasks = {
  /** Writes the arrays of one frame for the page. */
  async stageFrame({ file, style, folder }: Staging): Promise<StagedFrame> {
    const whole = await grids.read(file);
    if (whole.nodes.coordinates.length === 0) {
      throw new WorkbenchError('NothingShown', `${file} has no points to draw.`, {
        hint: 'results_list shows the other files.',
      });
    }
    const grid = style.crop_bounds ? cropGrid(whole, style.crop_bounds) : whole;
    const { filter, warp_by } = style;
    const variable = style.variable ?? (filter && 'variable' in filter ? filter.variable : null);
    const choice = colorChoice(grid, { ...style, variable });
    const fields = choice ? [choice.field] : grid.fields;
    const warp = warp_by ? warpField(grid, warp_by) : undefined;
    const filtered = filter && filterFigure(grid, filter, warp ? [...fields, warp] : fields);
    return {
      model: await storeFigure(folder, filtered?.figure ?? skinFigure(grid), fields, warp),
      outline: filter && (await storeFigure(folder, outlineFigure(grid), [], warp)),
      variables: fields.map((field) => describeVariable(grid, field)),
      component: choice?.component ?? null,
      arrowScale: filtered?.arrowScale,
      warnings: filtered?.warnings ?? [],
    };
  },
};

export type PictureTasks = typeof pictureTasks;
