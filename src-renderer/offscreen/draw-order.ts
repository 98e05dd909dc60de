import type { Delivery, Order } from '../../src-main/pictures/order';
import type { Bounds } from '../client/types';
import { formatCount } from '../shell/format';
import type { ResultContent } from '../stores/content';
import { useView, type Range, type ViewState } from '../stores/view';
import { appearanceOf } from '../viewer/appearance';
import { fit, naturalView, VIEWS } from '../viewer/camera';
import { componentName } from '../viewer/fields';
import { unitOf } from '../viewer/units';
import { boundsOf, unionOf } from '../viewer/vectors';
import { placeNodes } from '../viewer/warp';
import { Easel, legendScale } from './easel';
import { gifEncoder, pngEncoder } from './encoders';
import { piecesOf, readFrames } from './frame-reader';

const LEGEND_WIDTH = 200;
const CAMERAS = { xy: VIEWS['+Z'], xz: VIEWS['−Y'], yz: VIEWS['+X'], iso: VIEWS.Isometric };

let easel: Easel | undefined;

function greyWarnings({ variable, pieces: [{ path, field, displacement }] }: ResultContent) {
  if (variable && !field) return [`${path} has no ${variable.name}, so it is grey.`];
  const consequences = [
    { values: field, effect: 'drawn grey and left out of the range' },
    { values: displacement, effect: 'drawn undeformed' },
  ];
  return consequences.flatMap(({ values, effect }) => {
    if (!values?.non_finite_count) return [];
    const noun = values.association === 'cell' ? 'element' : 'node';
    const places = formatCount(values.non_finite_count, noun);
    return `${values.name} is not finite at ${places} of ${path}: ${effect}.`;
  });
}

/** One colour range and one warp factor for all the frames. */
async function survey(order: Order) {
  const { warp_factor, show_edges } = order.style;
  const asked: ViewState = {
    ...useView.getInitialState(),
    component: order.frames[0].component,
    warpFactor: warp_factor === 'auto' ? null : warp_factor,
    showsEdges: show_edges ?? null,
  };
  const ends: number[] = [];
  const warnings: string[] = [];
  let widest: ResultContent | undefined;
  for await (const { content } of readFrames(order)) {
    ends.push(...(appearanceOf(content, asked).extremes ?? []));
    warnings.push(...greyWarnings(content));
    if (!widest || content.peakDisplacement > widest.peakDisplacement) widest = content;
  }
  if (!widest) throw new Error('There is no frame to draw');
  const { warpFactor, component } = appearanceOf(widest, asked);
  const lockedRange: Range | null = ends.length > 0 ? [Math.min(...ends), Math.max(...ends)] : null;
  const view = { ...asked, warpFactor, lockedRange };
  return { view, variable: widest.variable, component, warnings };
}

/** Of the model at rest, and of all that it covers as it deforms. */
async function sweep(order: Order, warpFactor: number) {
  const boxes: Bounds[] = [];
  for await (const shot of readFrames(order)) {
    for (const { surface, displacement } of piecesOf(shot)) {
      const warped = placeNodes(surface.positions, [0, 0, 0], displacement, warpFactor);
      boxes.push(surface.bounds, boundsOf(warped, surface.origin));
    }
  }
  return unionOf(boxes);
}

export async function drawOrder(order: Order): Promise<Delivery> {
  const { style, description, fps } = order;
  const { view, variable, component, warnings } = await survey(order);
  const bounds = await sweep(order, view.warpFactor);
  const size = { width: style.window_size[0], height: style.window_size[1] };
  const orientation = style.camera === 'auto' ? naturalView(bounds) : CAMERAS[style.camera];
  const camera = fit(orientation, bounds, size, LEGEND_WIDTH * legendScale(size));
  const encoder = fps === undefined ? pngEncoder() : gifEncoder(fps);
  easel ??= new Easel();
  for await (const shot of readFrames(order)) {
    encoder.add(await easel.paint(shot, { size, camera, bounds, view, description }));
  }
  const isModeShape = order.frames[0].provenance.mode !== undefined;
  return {
    data: await encoder.finish(),
    variable: variable?.name ?? null,
    component_name: (variable && componentName(variable, component)) || null,
    unit: (variable && !isModeShape && unitOf(variable.name, description)) || null,
    data_range: view.lockedRange,
    warp_factor: style.warp_factor === 'auto' ? view.warpFactor : style.warp_factor,
    warnings,
  };
}
