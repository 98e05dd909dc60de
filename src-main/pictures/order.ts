// What the service hands to the offscreen page, and gets back.
import type { CaseDescription } from '../cases/schema';
import type { SurfaceField, Variable } from '../results/field-schema';
import type { Provenance } from '../results/reply-schema';
import type { Drawn, Style } from './schema';

/** The content of a figure's file of values. */
export interface FigureValues {
  /** The one that was asked for, or else all. */
  fields: SurfaceField[];
  displacement?: SurfaceField;
}

/** The arrays are in files, so that they never cross the service's event loop. */
export interface StagedFigure {
  surfaceUrl: string;
  valuesUrl: string;
}

export interface StagedFrame {
  model: StagedFigure;
  /** Of the whole, when the model is filtered. */
  outline?: StagedFigure;
  arrowScale?: number;
  warnings: string[];
  variables: Variable[];
  component: number | null;
}

export interface OrderedFrame extends StagedFrame {
  provenance: Provenance;
  /** Of the displacement; a mode shape swings by it. */
  amplitude: number;
}

export interface Order {
  frames: OrderedFrame[];
  style: Style;
  description: CaseDescription | null;
  /** Asks for a GIF instead of a PNG. */
  fps?: number;
}

export interface Delivery extends Drawn {
  /** In base64. */
  data: string;
  warnings: string[];
}
