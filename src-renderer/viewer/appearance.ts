import { useComparison } from '../stores/comparison';
import type { Content, ResultContent } from '../stores/content';
import { useSweeps } from '../stores/sweeps';
import type { Range, ViewState } from '../stores/view';
import { chooseComponent, isSameVariable, rangeOf, variableKey, variableNameOf } from './fields';
import { diagonalOf, unionOf } from './vectors';
import { automaticWarp } from './warp';

/** Beyond this many, edges would hide the colours. */
const MOST_EDGES = { model: 30_000, results: 3000 };

/** How results are drawn, with every automatic choice made. Scene and legend both read it. */
export interface Appearance extends Pick<ViewState, 'undeformed' | 'isCurved'> {
  component: number;
  /** Of the step on show; in a comparison, of both sides. */
  extremes: Range | null;
  rangeKind: 'step' | 'all_steps' | 'locked';
  colorRange: Range | null;
  canWarp: boolean;
  /** 0 when the model is drawn undeformed. */
  warpFactor: number;
}

/** The field that was asked for, if another stands in for it. */
export function absentVariable({ variable, variables }: ResultContent, view: ViewState) {
  const wanted = view.variable;
  const isThere = [variable, ...variables].some((each) => each && variableKey(each) === wanted);
  return wanted === null || isThere ? null : variableNameOf(wanted);
}

/** The content, and the run beside it. */
function sidesOf(content: ResultContent): ResultContent[] {
  const beside = useComparison.getState().content;
  return beside ? [content, beside] : [content];
}

/** What is known of all the steps of both sides. */
export function sweepsOf(content: ResultContent) {
  const key = content.variable && variableKey(content.variable);
  const sides = sidesOf(content).filter((side) => isSameVariable(side.variable, content.variable));
  const known = useSweeps.getState().sweeps.filter(({ variable }) => variable === key);
  const sweeps = sides.map((side) => known.find(({ source }) => source === side.source));
  return {
    ranges: sweeps.flatMap((sweep) => sweep?.ranges ?? []),
    pending: sweeps.reduce(
      (sum, sweep, i) => sum + (sweep?.pending ?? sides[i].source.frames.length),
      0,
    ),
    unreadable: sweeps.reduce((sum, sweep) => sum + (sweep?.unreadable ?? 0), 0),
  };
}

function colorsOf(content: ResultContent, view: ViewState) {
  const { variable, frame } = content;
  // A component or a range that was chosen for one field means nothing for its stand-in.
  const isStandIn = absentVariable(content, view) !== null;
  const component = variable ? chooseComponent(variable, isStandIn ? null : view.component) : 0;
  const fields = sidesOf(content)
    .filter((side) => side === content || isSameVariable(side.variable, variable))
    .flatMap((side) => side.pieces.flatMap((piece) => piece.field ?? []));
  const extremes = rangeOf(fields, component);
  const spanning = (rangeKind: Appearance['rangeKind'], colorRange: Range | null) => {
    return { component, extremes, rangeKind, colorRange };
  };
  if (view.lockedRange && !isStandIn) return spanning('locked', view.lockedRange);
  if (!view.spansAllSteps || frame.mode !== undefined) return spanning('step', extremes);
  return spanning('all_steps', rangeOf([...fields, ...sweepsOf(content).ranges], component));
}

export function appearanceOf(content: ResultContent, view: ViewState): Appearance {
  const { pieces, frame } = content;
  const canWarp = pieces.some((piece) => piece.displacement);
  const size = diagonalOf(unionOf(pieces.map((piece) => piece.surface.bounds)));
  const peak = Math.max(...sidesOf(content).map((side) => side.peakDisplacement));
  const factor = view.warpFactor ?? automaticWarp(size, peak, frame.mode !== undefined);
  return {
    ...colorsOf(content, view),
    canWarp,
    warpFactor: canWarp && view.isWarped ? factor : 0,
    undeformed: view.undeformed,
    isCurved: view.isCurved,
  };
}

export function showsEdges(content: Content | null, chosen: boolean | null): boolean {
  if (chosen !== null || !content) return chosen ?? true;
  const edges = content.pieces.reduce((sum, { surface }) => sum + surface.edges.length / 2, 0);
  return edges <= MOST_EDGES[content.kind];
}
