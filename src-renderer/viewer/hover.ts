import { create } from 'zustand';
import type { Surface, Vector3 } from '../client/types';
import { cellOf } from '../picking/targets';
import { cameraOf, useCamera } from '../stores/camera';
import { useView } from '../stores/view';
import type { Pixel } from './camera-controls';
import type { PieceView } from './piece-view';
import { Sight } from './sight';

export type Side = 'left' | 'right';

/** What lies under the pointer, as places among the drawn nodes and cells of a piece. */
export interface Hovered {
  side: Side;
  surface: Surface;
  piece: number;
  node: number;
  cell: number;
  pointer: Pixel;
}

export const useHover = create(() => ({ hovered: null as Hovered | null }));

export function hoverOver(side: Side, views: PieceView[], origin: Vector3, pointer: Pixel | null) {
  const camera = useCamera.getState();
  const isWanted = pointer !== null && useView.getState().showsHover;
  const hit = isWanted && new Sight(views, cameraOf(camera), camera.size, origin).hit(pointer);
  if (hit) {
    const { piece, node } = hit;
    const { surface } = views[piece];
    const cell = cellOf(surface, hit);
    useHover.setState({ hovered: { side, surface, piece, node, cell, pointer } });
  } else if (useHover.getState().hovered) useHover.setState({ hovered: null });
}
