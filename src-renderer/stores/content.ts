import { create } from 'zustand';
import type { ErrorDescription, MeshSurface, Surface } from '../client/types';
import type { SurfaceField, Variable } from '../client/types';
import type { Filtering } from '../filters/store';
import type { ResultSource } from './results';
import type { Frame } from './run-history';

export interface ModelPiece {
  path: string;
  modelPart: string | null;
  /** What is left of `whole` after clipping and hiding. */
  surface: MeshSurface;
  whole: MeshSurface;
}

export interface ResultPiece {
  path: string;
  modelPart: string | null;
  surface: Surface;
  field?: SurfaceField;
  displacement?: SurfaceField;
  /** The piece that a filter has made this one of. */
  whole?: ResultPiece;
  /** Arrows or lines that are drawn over it. */
  overlay?: ResultPiece;
}

export interface ModelContent {
  kind: 'model';
  pieces: ModelPiece[];
}

export interface ResultContent {
  kind: 'results';
  source: ResultSource;
  frame: Frame;
  pieces: ResultPiece[];
  variables: Variable[];
  variable: Variable | null;
  /** The largest seen in this run, so that one warp factor serves all of its steps. */
  peakDisplacement: number;
  filtering?: Filtering;
}

export type Content = ModelContent | ResultContent;

interface ContentState {
  /** What is drawn. Labels come from here, never from what was asked for, so they cannot lie. */
  content: Content | null;
  error: ErrorDescription | null;
  /** How long the last picture took to draw. */
  drawMilliseconds: number;
}

export const useContent = create<ContentState>(() => ({
  content: null,
  error: null,
  drawMilliseconds: 0,
}));

export function selectResults({ content }: ContentState): ResultContent | null {
  return content?.kind === 'results' ? content : null;
}
