import { structuredMesh } from '../src-main/mesh/generate/structured';
import { meshSurface } from '../src-main/meshes/mesh-surface';
import { fit, THREE_QUARTER_VIEW } from '../src-renderer/viewer/camera';
import { pick } from '../src-renderer/viewer/picking';
import { Sight } from '../src-renderer/viewer/sight';
import { formatTime, median, seconds, timeInTurns, type Row } from './measure';

const ROUNDS = 21;
const SIZE = { width: 1000, height: 600 };
const PIXEL = { x: 520, y: 280 };

/** The window's own picking code on the skin of the large mesh, against testing every triangle. */
export async function picking(): Promise<Row[]> {
  const surface = meshSurface(
    structuredMesh({ kind: 'box', size: [1, 1, 1], divisions: [55, 55, 55], triangles: true }),
  );
  const drawn = {
    surface,
    positions: surface.positions,
    hiddenCells: new Uint8Array(),
    isShown: true,
  };
  const sight = new Sight(
    [drawn],
    fit(THREE_QUARTER_VIEW, surface.bounds, SIZE, 0),
    SIZE,
    surface.origin,
  );
  const points = Float32Array.from(
    [...surface.node_ids.keys()].flatMap((node) => sight.project(0, node)),
  );
  const search = async () => sight.hit(PIXEL);
  const scan = async () => pick({ ...surface, points }, PIXEL.x, PIXEL.y);
  const first = await seconds(search);
  const [searched, scanned] = (await timeInTurns(ROUNDS, [search, scan])).map(median);
  return [
    {
      measure: 'Large mesh, a pick: scanning every face / ours',
      figures: `${formatTime(scanned)} / ${formatTime(searched)} (the first: ${formatTime(first)})`,
      ratio: scanned / searched,
    },
  ];
}
