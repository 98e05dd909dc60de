// The program that an adapting job calls for its next mesh, so that it needs no service.
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { convertMeshCells, saveProjectedCells } from '../../meshes/cad/convert-tasks';
import { toFailure } from '../../platform/errors';

type Conversion = Parameters<typeof convertMeshCells>[0];

const STEPS = {
  convert: convertMeshCells,
  /** After Gmsh has moved the points that `convert` left in the folder. */
  finish: async (conversion: Conversion) => ({ saved: await saveProjectedCells(conversion) }),
};

async function answer(step: keyof typeof STEPS, folder: string): Promise<object> {
  try {
    const conversion = JSON.parse(await readFile(path.join(folder, 'request.json'), 'utf8'));
    return await STEPS[step]({ ...conversion, folder });
  } catch (error) {
    return toFailure(error);
  }
}

const [step, folder] = process.argv.slice(2);
const answered = await answer(step as keyof typeof STEPS, folder);
await writeFile(path.join(folder, 'answer.json'), JSON.stringify(answered));
