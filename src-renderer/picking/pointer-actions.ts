import { create } from 'zustand';
import type { SelectionKind, Vector3 } from '../client/types';
import { nearestNode } from '../filters/nearest-node';
import { cameraOf, useCamera } from '../stores/camera';
import { useCase } from '../stores/case';
import type { Content, ModelPiece } from '../stores/content';
import { applyPick, clearSelection, usePicking, type Combination } from '../stores/picking';
import { probeKindOf } from '../stores/probe';
import { useView, type ProbeTarget } from '../stores/view';
import type { Modifiers, Pixel, PointerActions } from '../viewer/camera-controls';
import type { PieceView } from '../viewer/piece-view';
import { Sight, type PieceHit } from '../viewer/sight';
import { pickThrough, pickVisible, type ScreenBox } from './box';
import { isPlane } from './mesh-facts';
import { partAt } from './part-at';
import { cellOf, targetOf, type Target } from './targets';

interface Drawing {
  content: Content;
  views: PieceView[];
  origin: Vector3;
}

/** What follows the pointer, in pixels. */
export const usePointer = create(() => ({
  hovered: [] as Vector3[][],
  box: null as ScreenBox | null,
}));

function sightOf({ views, origin }: Drawing): Sight {
  const state = useCamera.getState();
  return new Sight(views, cameraOf(state), state.size, origin);
}

function combinationOf({ shiftKey, ctrlKey, metaKey }: Modifiers): Combination {
  if (ctrlKey || metaKey) return 'remove';
  return shiftKey ? 'add' : 'replace';
}

function probeTargetOf({ content, views }: Drawing, hit: PieceHit): ProbeTarget {
  const { piece, node } = hit;
  const { surface } = views[piece];
  if (probeKindOf(content) === 'node') {
    return { kind: 'node', piece, ...nearestNode(surface, node) };
  }
  const cell = cellOf(surface, hit);
  return { kind: 'element', piece, id: surface.cell_ids[cell], index: cell };
}

/** In the model, the tree follows to the part that was clicked. */
function probe(drawing: Drawing, pixel: Pixel) {
  const sight = sightOf(drawing);
  const hit = sight.hit(pixel);
  useView.setState({ probe: hit && probeTargetOf(drawing, hit) });
  if (drawing.content.kind !== 'model') return;
  const key = hit && partAt(sight, drawing.content.pieces[hit.piece], hit, pixel.x, pixel.y);
  useCase.setState({ selection: key && `part:${key}` });
  if (useView.getState().highlightedPart !== null) useView.setState({ highlightedPart: key });
}

function seedKind(kind: SelectionKind, { path }: ModelPiece, hit: PieceHit): SelectionKind {
  if (usePicking.getState().method === 'cad_face') return 'faces';
  const inPlane = useCase.getState().meshes.some((mesh) => mesh.path === path && isPlane(mesh));
  const followsEdges = kind === 'edges' || (kind === 'nodes' && inPlane) || hit.shape === 'lines';
  return followsEdges ? 'edges' : 'faces';
}

function targetAt(
  sight: Sight,
  pieces: ModelPiece[],
  kind: SelectionKind,
  pixel: Pixel,
): Target | null {
  const { method, angle } = usePicking.getState();
  const hit = sight.hit(pixel);
  if (!hit) return null;
  const piece = pieces[hit.piece];
  if (method === 'single' || method === 'box')
    return targetOf(sight, piece.surface, hit, pixel, kind);
  const seed = targetOf(sight, piece.surface, hit, pixel, seedKind(kind, piece, hit));
  const growth = method === 'angle' ? { grow: method, angle } : { grow: method };
  return seed && { ...seed, pick: { ...seed.pick, ...growth } };
}

export function pointerActions(currentDrawing: () => Drawing | null): PointerActions {
  /** Null unless the pointer is to select in the model. */
  function selecting() {
    const drawing = currentDrawing();
    const { kind } = usePicking.getState();
    if (!kind || drawing?.content.kind !== 'model') return null;
    return { kind, sight: sightOf(drawing), pieces: drawing.content.pieces, views: drawing.views };
  }

  return {
    click(pixel, event) {
      const drawing = currentDrawing();
      const now = selecting();
      if (!now) return drawing ? probe(drawing, pixel) : undefined;
      const target = targetAt(now.sight, now.pieces, now.kind, pixel);
      const combination = combinationOf(event);
      if (target) void applyPick(now.pieces[target.piece].path, target.pick, combination);
      else if (combination === 'replace') clearSelection();
    },

    hover(pixel) {
      const now = selecting();
      const target = now && pixel && targetAt(now.sight, now.pieces, now.kind, pixel);
      if (now && target) {
        const project = (node: number) => now.sight.project(target.piece, node);
        usePointer.setState({ hovered: target.outlines.map((nodes) => nodes.map(project)) });
      } else if (usePointer.getState().hovered.length > 0) usePointer.setState({ hovered: [] });
    },

    drawsBox: () => usePicking.getState().method === 'box' && selecting() !== null,

    dragBox: (from, to) => usePointer.setState({ box: { from, to } }),

    cancelBox: () => usePointer.setState({ box: null }),

    endBox(event) {
      const { box } = usePointer.getState();
      usePointer.setState({ box: null });
      const now = selecting();
      if (!box || !now) return;
      const { selection, selectsThrough } = usePicking.getState();
      const camera = useCamera.getState();
      const combination = combinationOf(event);
      // A selection lies in one mesh: the one that it began in, or else the first in the box.
      for (const [piece, { path }] of now.pieces.entries()) {
        const isOther = combination !== 'replace' && selection !== null && selection.path !== path;
        if (isOther || !now.views[piece].isShown) continue;
        const pick = selectsThrough
          ? pickThrough(box, cameraOf(camera), camera.size)
          : pickVisible(box, now.sight, piece, now.views[piece], now.kind);
        if (pick) return void applyPick(path, pick, combination);
      }
      if (combination === 'replace') clearSelection();
    },
  };
}
