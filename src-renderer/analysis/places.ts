// The tools speak of undeformed places, and the viewport may draw the model deformed.
import { call } from '../client/call';
import type { Output, Vector3 } from '../client/types';
import { moveCamera } from '../stores/camera';
import { useView } from '../stores/view';
import { appearanceOf } from '../viewer/appearance';
import { useAppearance } from '../viewer/use-appearance';
import { WARP_VARIABLE, warpPoint } from '../viewer/warp';
import { useMark } from './marks';
import type { Subject } from './subject';
import { useAnswer } from './use-answer';

const PATH_MARK_SAMPLES = 41;

function warped(point: Vector3, displacement: Output<'results_probe'>['value'], factor: number) {
  const [x, y = 0, z = 0] = [displacement].flat().map((component) => component ?? NaN);
  return warpPoint(point, [x, y, z], factor);
}

function useWarpFactor({ content, piece }: Subject): number {
  const { warpFactor } = useAppearance(content);
  return piece.displacement ? warpFactor : 0;
}

/** Draws a path where the material along it is drawn. */
export function usePathMark(subject: Subject, points: Vector3[]) {
  const factor = useWarpFactor(subject);
  const query = { ...subject.run, variable: WARP_VARIABLE, points, num_samples: PATH_MARK_SAMPLES };
  const { data } = useAnswer(
    'results_line',
    factor === 0 ? null : query,
    subject.moment,
    subject.revision,
  );
  const inside = data?.samples.filter(({ value }) => value !== null);
  const moved = inside?.map(({ coordinates, value }) => warped(coordinates, value, factor));
  useMark('path', moved?.length ? moved : points);
}

export function useSpotMark(subject: Subject, point: Vector3 | null) {
  const factor = useWarpFactor(subject);
  const query =
    point && factor !== 0
      ? { ...subject.run, variable: WARP_VARIABLE, point, interpolate: true }
      : null;
  const { data } = useAnswer('results_probe', query, subject.moment, subject.revision);
  useMark('spot', point && data ? warped(point, data.value, factor) : point);
}

/** Brings a place to the middle of the view. */
export async function centerOn({ content, piece, run, moment }: Subject, point: Vector3) {
  const factor = piece.displacement ? appearanceOf(content, useView.getState()).warpFactor : 0;
  const query = { ...run, ...moment, variable: WARP_VARIABLE, point };
  const focus =
    factor === 0 ? point : warped(point, (await call('results_probe', query)).value, factor);
  moveCamera((camera) => ({ ...camera, focus }));
}
