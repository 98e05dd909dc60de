import type { Vector3 } from '../client/types';
import { cameraOf, useCamera } from '../stores/camera';
import type { ProbeTarget } from '../stores/view';
import { project } from './camera';
import { pick, type Hit } from './picking';
import type { PieceView } from './piece-view';
import { subtract } from './vectors';

const OWNERS = {
  triangles: 'triangle_cells',
  lines: 'line_cells',
  vertices: 'vertex_cells',
} as const;

function onScreen({ positions }: PieceView, origin: Vector3): Float32Array {
  const state = useCamera.getState();
  const camera = cameraOf(state);
  const localCamera = { ...camera, focus: subtract(camera.focus, origin) };
  const points = new Float32Array(positions.length);
  for (let i = 0; i < positions.length; i += 3) {
    const point: Vector3 = [positions[i], positions[i + 1], positions[i + 2]];
    points.set(project(localCamera, state.size, point), i);
  }
  return points;
}

/** The node or element that is seen at a pixel of the viewport. */
export function probeTargetAt(
  views: PieceView[],
  origin: Vector3,
  { x, y }: { x: number; y: number },
  byElement: boolean,
): ProbeTarget | null {
  let best: (Hit & { piece: number }) | null = null;
  for (const [piece, view] of views.entries()) {
    const mesh = {
      points: onScreen(view, origin),
      triangles: view.drawn('triangles'),
      lines: view.drawn('lines'),
      vertices: view.drawn('vertices'),
    };
    const hit = pick(mesh, x, y);
    if (hit && (!best || hit.score > best.score)) best = { ...hit, piece };
  }
  if (!best) return null;
  const { piece, node, shape, index } = best;
  const { surface } = views[piece];
  if (!byElement) {
    return { kind: 'node', piece, id: surface.node_ids[node], index: surface.node_indices[node] };
  }
  const cell = surface[OWNERS[shape]][index];
  return { kind: 'element', piece, id: surface.cell_ids[cell], index: cell };
}
