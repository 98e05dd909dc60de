// Takes the camera to the elements that need a look.
import type { Bounds, Vector3 } from '../client/types';
import { cameraOf, useCamera } from '../stores/camera';
import { showPanel } from '../stores/layout';
import { showAllParts } from '../stores/parts';
import { applyPick, choosePickKind, usePicking, type Selection } from '../stores/picking';
import { rateMeshes, useQuality, type Rating } from '../stores/quality';
import { useView, type Clip } from '../stores/view';
import { fit, type Orientation } from '../viewer/camera';
import { centerOf, cross, diagonalOf, normalize } from '../viewer/vectors';

/** The element fills this share of the view, and its neighbours the rest. */
const FILLED_SHARE = 0.35;

export interface Suspect {
  rating: Rating;
  id: number;
  value: number | null;
  isInverted: boolean;
}

/** The inverted elements, then the worst of the others. */
export function suspectsOf(rating: Rating): Suspect[] {
  const { inverted, worst } = rating.quality;
  const others = worst.filter(({ id }) => !inverted.some((each) => each.id === id));
  return [...inverted, ...others].map(({ id, value }, place) => ({
    rating,
    id,
    value,
    isInverted: place < inverted.length,
  }));
}

export function isVisited({ rating, id }: Suspect, selection: Selection | null): boolean {
  const isOneElement = selection?.kind === 'elements' && selection.count === 1;
  return isOneElement && selection.path === rating.path && selection.picks[0].ids?.[0] === id;
}

/** Cuts in from the nearest side of the model to the element's back, so that it stands free. */
function clipTo(element: Bounds, model: Bounds): Clip {
  const center = centerOf(element);
  const cuts = [0, 1, 2].flatMap((axis) => {
    const share = (center[axis] - model.min[axis]) / (model.max[axis] - model.min[axis]);
    return [
      { depth: 1 - share, clip: { axis, isFlipped: false, position: element.min[axis] } },
      { depth: share, clip: { axis, isFlipped: true, position: element.max[axis] } },
    ];
  });
  return cuts.reduce((best, cut) => (cut.depth < best.depth ? cut : best)).clip;
}

function facing({ axis, isFlipped }: Clip): Orientation {
  const slanted: Vector3 = [0.35, -0.35, 0.35];
  slanted[axis] = isFlipped ? -1 : 1;
  const toEye = normalize(slanted);
  const upright: Vector3 = axis === 2 ? [0, 1, 0] : [0, 0, 1];
  return { toEye, up: normalize(cross(toEye, cross(upright, toEye))) };
}

export async function visit(suspect: Suspect) {
  const { path, whole } = suspect.rating;
  choosePickKind('elements');
  await applyPick(path, { ids: [suspect.id] }, 'replace');
  const { selection } = usePicking.getState();
  const box = selection?.bounding_box;
  if (!box || !isVisited(suspect, selection)) return;
  const clip = selection.measure?.kind === 'volume' ? clipTo(box, whole.bounds) : null;
  showAllParts();
  useView.setState({ clip });
  const state = useCamera.getState();
  const framed = diagonalOf(box) > 0 ? box : whole.bounds;
  const camera = fit(clip ? facing(clip) : cameraOf(state), framed, state.size, 0);
  useCamera.setState({ manual: { ...camera, pixelsPerUnit: camera.pixelsPerUnit * FILLED_SHARE } });
}

/** With none visited, the next one is the worst. */
export async function visitNext(step: 1 | -1) {
  showPanel('quality');
  await rateMeshes();
  const suspects = useQuality.getState().ratings.flatMap(suspectsOf);
  const current = suspects.findIndex((each) => isVisited(each, usePicking.getState().selection));
  const next = suspects.at(current < 0 ? 0 : (current + step) % suspects.length);
  if (next) await visit(next);
}
