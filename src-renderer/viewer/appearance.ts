import type { Content, ResultContent } from '../stores/content';
import type { Range, ViewState } from '../stores/view';
import { chooseComponent, rangeOf } from './fields';
import { diagonalOf, unionOf } from './vectors';
import { automaticWarp } from './warp';

/** Beyond this many, edges would hide the colours. */
const MOST_EDGES = { model: 30_000, results: 3000 };

/** How results are drawn, with every automatic choice made. Scene and legend both read it. */
export interface Appearance {
  component: number;
  extremes: Range | null;
  colorRange: Range | null;
  canWarp: boolean;
  /** 0 when the model is drawn undeformed. */
  warpFactor: number;
}

export function appearanceOf(content: ResultContent, view: ViewState): Appearance {
  const { variable, pieces, peakDisplacement, frame } = content;
  const component = variable ? chooseComponent(variable, view.component) : 0;
  const fields = pieces.flatMap((piece) => piece.field ?? []);
  const extremes = rangeOf(fields, component);
  const canWarp = pieces.some((piece) => piece.displacement);
  const size = diagonalOf(unionOf(pieces.map((piece) => piece.surface.bounds)));
  const factor = view.warpFactor ?? automaticWarp(size, peakDisplacement, frame.mode !== undefined);
  return {
    component,
    extremes,
    colorRange: view.lockedRange ?? extremes,
    canWarp,
    warpFactor: canWarp && view.isWarped ? factor : 0,
  };
}

export function showsEdges(content: Content | null, chosen: boolean | null): boolean {
  if (chosen !== null || !content) return chosen ?? true;
  const edges = content.pieces.reduce((sum, { surface }) => sum + surface.edges.length / 2, 0);
  return edges <= MOST_EDGES[content.kind];
}
