import type { Bounds } from '../client/types';
import type { Camera } from './camera';
import { Layer } from './layer';
import type { Stage } from './stage';

const CORNERS = Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0);
const BOUNDS: Bounds = { min: [0, 0, 0], max: [1, 1, 0] };
const CAMERA: Camera = { focus: [0, 0, 0], toEye: [0, 0, 1], up: [0, 1, 0], pixelsPerUnit: 1 };

/** Draws one speck, so that the shaders compile while the service is still reading the mesh. */
export function rehearseDrawing(stage: Stage): void {
  const faces = new Layer(stage.renderer, stage.colorScale, { corners: 3, rank: 0 });
  const edges = new Layer(stage.renderer, stage.colorScale, { corners: 2, rank: 2 });
  faces.show(Uint32Array.of(0, 1, 2), CORNERS);
  faces.paintCells(Uint8Array.of(0, 0, 0));
  edges.show(Uint32Array.of(0, 1), CORNERS);
  edges.paintPlain('#000000');
  const drawAll = () => stage.draw(CAMERA, { width: 4, height: 4 }, BOUNDS, [0, 0, 0]);
  drawAll();
  faces.delete();
  edges.delete();
  // The canvas is stretched over the viewport, where the speck would show as a blot.
  drawAll();
}
