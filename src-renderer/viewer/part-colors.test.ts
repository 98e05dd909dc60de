import { expect, test } from 'vitest';
import { hiddenCellsOf, isPartHidden, paintCells, partKey, styleParts } from './part-colors';

const NONE = new Uint32Array();

function body(name: string, ...cells: number[]) {
  return { name, cells: Uint32Array.from(cells), triangles: NONE, lines: NONE, points: NONE };
}

test('hiding a part hides the parts in it, and not one with a longer name', () => {
  const hides = (hidden: string, name: string) =>
    isPartHidden(partKey('/m', name), [partKey('/m', hidden)]);
  expect([hides('wall', 'wall.top'), hides('wall', 'wall2'), hides('', 'wall')]).toEqual([
    true,
    false,
    true,
  ]);
});

test('a highlighted part is painted over the others, and a hidden one is left out', () => {
  const choices = {
    hiddenParts: [partKey('/m', 'c')],
    highlightedPart: partKey('/m', 'b'),
    isolatedPart: null,
  };
  const { styles, baseColor } = styleParts(
    '/m',
    [body('b', 1), body('all', 0, 1, 2), body('c', 2)],
    new Map(),
    choices,
  );
  const painted = paintCells(
    Uint32Array.of(0, 1, 1, 2, 2, 3),
    Uint32Array.of(0, 1, 2),
    styles,
    baseColor,
    hiddenCellsOf(styles, 3, false),
  );
  expect([...painted.indices]).toEqual([0, 1, 1, 2]);
  expect([...painted.colors]).toEqual([185, 192, 203, 255, 138, 0]);
});
