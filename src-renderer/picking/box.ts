// What a box on the screen selects.
import type { MeshPick, SelectionKind, Surface, Vector3 } from '../client/types';
import { pan, rightOf, type Camera, type Size } from '../viewer/camera';
import type { Pixel } from '../viewer/camera-controls';
import { SHAPES, type Shape, type Sight } from '../viewer/sight';
import { add, dot, scale } from '../viewer/vectors';

export interface ScreenBox {
  from: Pixel;
  to: Pixel;
}

/** All whose nodes lie in the box, at any depth. */
export function pickThrough({ from, to }: ScreenBox, camera: Camera, size: Size): MeshPick {
  const middle = pan(
    camera,
    (size.width - from.x - to.x) / 2,
    (size.height - from.y - to.y) / 2,
  ).focus;
  const beyond = (direction: Vector3, pixels: number) => {
    const along = ['x', 'y', 'z'].map((name, axis) => `(${direction[axis]})*${name}`).join('+');
    return `abs(${along}-(${dot(direction, middle)}))-${Math.abs(pixels) / 2 / camera.pixelsPerUnit}`;
  };
  const sides = [beyond(rightOf(camera), to.x - from.x), beyond(camera.up, to.y - from.y)];
  return { selector: { expression: `max(${sides.join(',')})` } };
}

/** Those that lie wholly in the box and whose middle is in sight. Null if there are none. */
export function pickVisible(
  { from, to }: ScreenBox,
  sight: Sight,
  piece: number,
  { surface, hiddenCells }: { surface: Surface; hiddenCells: Uint8Array },
  kind: SelectionKind,
): MeshPick | null {
  const isInside = new Uint8Array(surface.node_ids.length).map((_, node) => {
    const [x, y] = sight.project(piece, node);
    return Number((x - from.x) * (x - to.x) <= 0 && (y - from.y) * (y - to.y) <= 0);
  });
  const isSeen = (nodes: number[]) => {
    if (!nodes.every((node) => isInside[node])) return false;
    const sum = nodes.map((node) => sight.project(piece, node)).reduce(add);
    return sight.sees(scale(sum, 1 / nodes.length));
  };
  const shown = (shape: Shape) =>
    [...surface[SHAPES[shape].owners].entries()]
      .filter(([, cell]) => !hiddenCells[cell])
      .map(([index, cell]) => ({ cell, nodes: sight.nodesOf({ piece, shape, index }) }));
  const primitives = [...shown('triangles'), ...shown('lines'), ...shown('vertices')];
  const shownNodes = new Set(primitives.flatMap(({ nodes }) => nodes));
  const byIds = (ids: number[]) => (ids.length > 0 ? { ids } : null);

  if (kind === 'nodes') {
    return byIds(
      [...shownNodes].filter((node) => isSeen([node])).map((node) => surface.node_ids[node]),
    );
  }
  if (kind === 'elements') {
    const cut = primitives.filter(({ nodes }) => nodes.some((node) => !isInside[node]));
    const cells = new Set(primitives.filter(({ nodes }) => isSeen(nodes)).map(({ cell }) => cell));
    for (const { cell } of cut) cells.delete(cell);
    return byIds([...cells].map((cell) => surface.cell_ids[cell]));
  }
  const lists = primitives
    .map(({ nodes }) => nodes)
    .filter(({ length }) => length === (kind === 'faces' ? 3 : 2));
  for (let i = 0; kind === 'edges' && i < surface.outline.length; i += 2) {
    const ends = [surface.outline[i], surface.outline[i + 1]];
    if (ends.every((node) => shownNodes.has(node))) lists.push(ends);
  }
  const node_lists = lists
    .filter(isSeen)
    .map((nodes) => nodes.map((node) => surface.node_ids[node]));
  return node_lists.length > 0 ? { node_lists, skip_missing: true } : null;
}
