import { rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { convertCells } from '../src-main/mesh/edit/convert-cells';
import { writeMdpa } from '../src-main/mesh/formats/mdpa/write';
import { structuredMesh } from '../src-main/mesh/generate/structured';
import { formatTime, median, scratchFolder, type Row } from './measure';
import { inspectAfresh } from './meshes';

const ROUNDS = 3;
/** Cells along a side of the cube, for 998,250 and 10,110,954 tetrahedra. */
const SIDES = [55, 119];
const GIGABYTE = 1000;

/** Split from hexahedra, since the generator stops at fewer cells. */
async function writeCube(file: string, side: number): Promise<void> {
  const box = structuredMesh({ kind: 'box', size: [1, 1, 1], divisions: [side, side, side] });
  box.nodes.coordinates = box.nodes.coordinates.map((value) => Number(value.toPrecision(10)));
  await writeFile(file, writeMdpa(convertCells(box, { mode: 'hex_to_tet' }).mesh));
}

export async function meshScale(): Promise<Row[]> {
  const folder = scratchFolder();
  const files = SIDES.map((side) => path.join(folder, `cube-${side}.mdpa`));
  for (const [i, file] of files.entries()) await writeCube(file, SIDES[i]);
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    rounds.push({ one: await inspectAfresh(files[0]), ten: await inspectAfresh(files[1]) });
  }
  await rm(folder, { recursive: true });
  const oneTime = median(rounds.map(({ one }) => one.time));
  const tenTime = median(rounds.map(({ ten }) => ten.time));
  const memory = Math.max(...rounds.map(({ ten }) => ten.memory));
  return [
    {
      measure: 'mdpa_inspect: ten million tetrahedra / one million',
      figures: `${formatTime(tenTime)} / ${formatTime(oneTime)}`,
      ratio: tenTime / oneTime,
      goal: { atMost: 13 },
    },
    {
      measure: 'Ten million tetrahedra, peak memory / 2 GB',
      figures: `${memory.toFixed(0)} MB / ${2 * GIGABYTE} MB`,
      ratio: memory / (2 * GIGABYTE),
      goal: { atMost: 1 },
    },
  ];
}
