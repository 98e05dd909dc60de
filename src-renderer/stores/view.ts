import { create } from 'zustand';
import type { ColorMapName } from '../viewer/color-maps';
import type { DisplayUnits } from '../viewer/display-units';
import { variableKey } from '../viewer/fields';
import type { ResultContent } from './content';

export type Range = [min: number, max: number];

/** A node or an element, by its Kratos id or, in a file without ids, by its place. */
export interface ProbeTarget {
  kind: 'node' | 'element';
  id?: number;
  index?: number;
  /** Which of the drawn meshes; all of them if absent, since their ids may overlap. */
  piece?: number;
}

/** Leaves out the elements beyond a coordinate or, if flipped, those before it. */
export interface Clip {
  axis: number;
  position: number;
  isFlipped: boolean;
}

/** What the person has asked to see. The viewer follows it, and never writes back. */
export interface ViewState {
  mode: 'model' | 'results';
  /** Null keeps to the newest frame. */
  frameIndex: number | null;
  isPlaying: boolean;
  /** A `variableKey`. Here and below, null leaves the choice to the viewer. */
  variable: string | null;
  component: number | null;
  isWarped: boolean;
  warpFactor: number | null;
  showsEdges: boolean | null;
  showsGlyphs: boolean;
  lockedRange: Range | null;
  /** The colours span all the steps, unless a range is locked. */
  spansAllSteps: boolean;
  colorMap: ColorMapName;
  /** Null for a smooth scale. */
  bands: number | null;
  /** What is drawn of the undeformed model behind a deformed one. */
  undeformed: 'outline' | 'wireframe' | 'none';
  isCurved: boolean;
  showsExtremes: boolean;
  showsHover: boolean;
  displayUnits: DisplayUnits;
  /** The run that stands beside the results on show. */
  comparedJobId: string | null;
  /** `partKey`s. */
  hiddenParts: string[];
  highlightedPart: string | null;
  /** The only part that is drawn. */
  isolatedPart: string | null;
  clip: Clip | null;
  probe: ProbeTarget | null;
  /** What a click picks in a live session, which can be asked about either. */
  livePick: ProbeTarget['kind'];
}

export const useView = create<ViewState>(() => ({
  mode: 'model',
  frameIndex: null,
  isPlaying: false,
  variable: null,
  component: null,
  isWarped: true,
  warpFactor: null,
  showsEdges: null,
  showsGlyphs: true,
  lockedRange: null,
  spansAllSteps: false,
  colorMap: 'Turbo',
  bands: null,
  undeformed: 'outline',
  isCurved: true,
  showsExtremes: false,
  showsHover: true,
  displayUnits: {},
  comparedJobId: null,
  hiddenParts: [],
  highlightedPart: null,
  isolatedPart: null,
  clip: null,
  probe: null,
  livePick: 'node',
}));

export function resetView() {
  useView.setState({ ...useView.getInitialState(), colorMap: useView.getState().colorMap });
}

export function showVariable(variable: string) {
  useView.setState({ mode: 'results', variable, component: null, lockedRange: null });
}

/** A range belongs to one field, so that field is chosen with it. */
export function lockRange({ variable }: ResultContent, lockedRange: Range) {
  useView.setState({ variable: variable && variableKey(variable), lockedRange });
}

export function togglePart(key: string) {
  const { hiddenParts } = useView.getState();
  const others = hiddenParts.filter((hidden) => hidden !== key);
  const wasHidden = others.length < hiddenParts.length;
  useView.setState({ mode: 'model', hiddenParts: wasHidden ? others : [...others, key] });
}
