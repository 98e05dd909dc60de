import type { MeshSurface } from '../client/types';
import type { ModelPiece } from '../stores/content';
import { useView } from '../stores/view';
import { isPartHidden, partKey } from '../viewer/part-colors';
import type { PieceHit, Sight } from '../viewer/sight';
import { cellOf, nearestOnLine } from './targets';

type Part = MeshSurface['parts'][number];

/** Pixels within which a click is on a line or point condition. */
const REACH = 5;

/** The key of the part whose colour shows at a hit: conditions before elements, small before large. */
export function partAt(
  sight: Sight,
  { path, surface }: ModelPiece,
  hit: PieceHit,
  x: number,
  y: number,
) {
  const { hiddenParts } = useView.getState();
  const nodes = sight.nodesOf(hit);
  const isNear = (from: number, to: number) => {
    const { distance } = nearestOnLine(sight, hit.piece, [from, to], { x, y });
    return distance <= REACH;
  };
  const holds = (list: Uint32Array, corners: number, suits: (own: number[]) => boolean) => {
    for (let at = list.indexOf(hit.node); at >= 0; at = list.indexOf(hit.node, at + 1)) {
      const start = at - (at % corners);
      if (suits([...list.subarray(start, start + corners)])) return true;
    }
    return false;
  };
  // The two halves of a quadrilateral may be cut the other way in its condition.
  const covers = ({ triangles }: Part) => nodes.every((node) => triangles.includes(node));
  const tests: [keyof Part, (part: Part) => boolean][] = [
    ['points', ({ points }) => holds(points, 1, ([node]) => isNear(node, node))],
    ['lines', ({ lines }) => holds(lines, 2, ([from, to]) => isNear(from, to))],
    ['triangles', covers],
    ['cells', ({ cells }) => cells.includes(cellOf(surface, hit))],
  ];
  const shown = surface.parts.filter(({ name }) => !isPartHidden(partKey(path, name), hiddenParts));
  for (const [list, test] of tests) {
    const found = shown
      .toReversed()
      .toSorted((a, b) => a[list].length - b[list].length)
      .find(test);
    if (found) return partKey(path, found.name);
  }
  return null;
}
