import type { MeshSurface } from '../client/types';
import { parseColor } from './color-maps';

type Part = MeshSurface['parts'][number];

const BODY_COLORS = ['#9db9de', '#a5d0b3', '#dcc59a', '#c3addd', '#9ad0d3', '#dfafb4'];
const BOUNDARY_COLORS = [
  '#e8590c',
  '#2f9e44',
  '#1c7ed6',
  '#ae3ec9',
  '#e0a400',
  '#0ca5b0',
  '#e64980',
];
const PLAIN_COLOR = '#b9c0cb';
const HIGHLIGHT_COLOR = '#ff8a00';

/** Names a part among several meshes. The empty name stands for the whole mesh. */
export function partKey(meshPath: string, name: string): string {
  return `${meshPath}|${name}.`;
}

/** The dotted name in a key, if the key is of that mesh. */
export function partNameIn(meshPath: string, key: string): string | null {
  return key.startsWith(`${meshPath}|`) ? key.slice(meshPath.length + 1, -1) : null;
}

export function isWithin(key: string, ancestorKey: string): boolean {
  return (
    key.startsWith(ancestorKey) ||
    (ancestorKey.endsWith('|.') && key.startsWith(ancestorKey.slice(0, -1)))
  );
}

export function isPartHidden(key: string, hiddenParts: string[]): boolean {
  return hiddenParts.some((hidden) => isWithin(key, hidden));
}

/** Bodies are pale and boundaries strong, so that a boundary shows on any body. */
export function partColors(parts: Part[], meshIndex: number): Map<string, string> {
  let bodies = meshIndex * 2;
  let boundaries = meshIndex * 4;
  const nextColor = (part: Part) =>
    part.cells.length > 0
      ? BODY_COLORS[bodies++ % BODY_COLORS.length]
      : BOUNDARY_COLORS[boundaries++ % BOUNDARY_COLORS.length];
  return new Map(parts.map((part) => [part.name, nextColor(part)]));
}

/** Corner indices, and an RGB colour for each triangle, line or point. */
export interface Painted {
  indices: Uint32Array;
  colors: Uint8Array;
}

export interface PartStyle {
  part: Part;
  color: string;
  isHidden: boolean;
  isHighlighted: boolean;
  isIsolated: boolean;
}

export interface PartChoices {
  hiddenParts: string[];
  highlightedPart: string | null;
  isolatedPart: string | null;
}

function sizeOf({ cells, triangles, lines, points }: Part): number {
  return cells.length + triangles.length + lines.length + points.length;
}

/** In painting order: small parts over large ones, and the highlighted ones over all. */
export function styleParts(
  path: string,
  parts: Part[],
  colors: Map<string, string>,
  choices: PartChoices,
) {
  const { hiddenParts, highlightedPart, isolatedPart } = choices;
  const styles = parts.map((part): PartStyle => {
    const key = partKey(path, part.name);
    const isHighlighted = highlightedPart !== null && isWithin(key, highlightedPart);
    const ownColor = highlightedPart === null ? colors.get(part.name) : undefined;
    const color = isHighlighted ? HIGHLIGHT_COLOR : (ownColor ?? PLAIN_COLOR);
    const isIsolated = isolatedPart !== null && isWithin(key, isolatedPart);
    return { part, color, isHighlighted, isIsolated, isHidden: isPartHidden(key, hiddenParts) };
  });
  const baseColor = highlightedPart === partKey(path, '') ? HIGHLIGHT_COLOR : PLAIN_COLOR;
  styles.sort(
    (a, b) => Number(a.isHighlighted) - Number(b.isHighlighted) || sizeOf(b.part) - sizeOf(a.part),
  );
  return { styles, baseColor };
}

/** Marks the drawn cells of hidden parts and, if a part is isolated, all that are not its own. */
export function hiddenCellsOf(styles: PartStyle[], cellCount: number, hasIsolated: boolean) {
  const isHidden = new Uint8Array(cellCount).fill(Number(hasIsolated));
  for (const { part } of styles.filter((style) => style.isIsolated)) {
    for (const cell of part.cells) isHidden[cell] = 0;
  }
  for (const { part } of styles.filter((style) => style.isHidden)) {
    for (const cell of part.cells) isHidden[cell] = 1;
  }
  return isHidden;
}

/** Colours the elements' triangles, lines or points, and leaves out the hidden ones. */
export function paintCells(
  indices: Uint32Array,
  owners: Uint32Array,
  styles: PartStyle[],
  baseColor: string,
  isHidden: Uint8Array,
): Painted {
  const corners = indices.length / owners.length;
  const styleOfCell = new Int32Array(isHidden.length).fill(styles.length);
  styles.forEach((style, index) => {
    for (const cell of style.part.cells) styleOfCell[cell] = index;
  });
  const palette = [...styles.map((style) => style.color), baseColor].map(parseColor);
  const kept = new Uint32Array(indices.length);
  const colors = new Uint8Array(owners.length * 3);
  let count = 0;
  owners.forEach((cell, index) => {
    if (isHidden[cell]) return;
    for (let i = 0; i < corners; i++) kept[count * corners + i] = indices[index * corners + i];
    colors.set(palette[styleOfCell[cell]], 3 * count++);
  });
  return { indices: kept.subarray(0, count * corners || 0), colors: colors.subarray(0, count * 3) };
}

const FEW_POINTS = 50;
const CORNERS = { triangles: 3, lines: 2, points: 1 };

/** Joins the parts' conditions of one shape. While a part is highlighted, only its own show. */
export function paintConditions(
  styles: PartStyle[],
  shape: keyof typeof CORNERS,
  nodeCount: number,
): Painted {
  // A part that lists most of the nodes would bury the model under its dots.
  const mostPoints = Math.max(FEW_POINTS, nodeCount / 2);
  const shown = styles
    .filter((style) => !style.isHidden && style.color !== PLAIN_COLOR)
    .filter(
      ({ part, isHighlighted }) =>
        isHighlighted || shape !== 'points' || part.points.length <= mostPoints,
    );
  const indices = new Uint32Array(shown.reduce((sum, { part }) => sum + part[shape].length, 0));
  const colors = new Uint8Array((indices.length / CORNERS[shape]) * 3);
  let start = 0;
  for (const { part, color } of shown) {
    const rgb = parseColor(color);
    const end = start + part[shape].length;
    indices.set(part[shape], start);
    for (let i = start; i < end; i += CORNERS[shape]) colors.set(rgb, (i / CORNERS[shape]) * 3);
    start = end;
  }
  return { indices, colors };
}

/** The edges whose two ends both belong to a triangle that is still drawn. */
export function edgesOn(edges: Uint32Array, triangles: Uint32Array, nodeCount: number) {
  const isDrawn = new Uint8Array(nodeCount);
  for (const node of triangles) isDrawn[node] = 1;
  return edges.filter((node, index) => isDrawn[node] && isDrawn[edges[index ^ 1]]);
}
