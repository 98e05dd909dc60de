import { describe, expect, test } from 'vitest';
import { parseMesh, refusalOf, STRIP } from '../testing/samples';
import { compileExpression } from './expression';
import { selectNodes } from './selector';

describe('an expression at (3, 2, -1)', () => {
  test.each([
    ['-x**2', -9],
    ['(-x)**2', 9],
    ['--x**2', 9],
    ['1 - -x**2*2', 19],
    ['2**3**2', 512],
    ['y**-2**2', 1 / 16],
    ['-y**-1', -0.5],
    ['2*x**2', 18],
    ['-x % y', 1],
    ['x % -y', -1],
    ['x - y - z', 2],
    ['12 / x / y', 2],
    ['min(x, y, z) + max(x, y) * abs(z)', 2],
    ['sqrt(x**2 + 16) + log(e) + cos(pi)', 5],
    ['\t.5e1 ', 5],
  ])('%s is %d', (text, value) => expect(compileExpression(text)(3, 2, -1)).toBe(value));

  test.each([
    '',
    '()',
    'x y',
    'x, y',
    '(x, y)',
    'x < 1',
    'x ^ 2',
    '!x',
    'x.constructor',
    'constructor(x)',
    '(x)(y)',
    'process',
    '"1"',
    'true',
    'x ? 1 : 2',
    'sqrt(x, y)',
    'min(x)',
    'x**y',
    'x**17',
    '2x',
    'sqrt(z)',
    '0/0',
    `${'-'.repeat(500)}x`,
    `${'('.repeat(1999)}x`,
    `x${'+1'.repeat(2000)}`,
  ])('%.20s is refused', (text) => {
    expect(refusalOf(() => compileExpression(text)(3, 2, -1)).type).toBe('InvalidExpression');
  });
});

describe('a selector', () => {
  const mesh = parseMesh(STRIP);

  test.each([
    [{ all: true }, [1, 2, 3, 4, 5, 6]],
    [{ ids: [6, 1, 6] }, [1, 6]],
    [{ part: 'tip', expression: 'y' }, [3]],
    [{ box: { min: [0.5, 0], max: [1, 0.2] } }, [2, 3]],
    [{ sphere: { center: [0, 0, 0], radius: 0.5 } }, [1, 2, 4]],
    [{ plane: { point: [0.5 + 1e-12, 0], normal: [1e6, 0] } }, [2, 5]],
    [{ plane: { point: [0.6, 0], normal: [1, 0] } }, []],
    [{ plane: { point: [0.6, 0], normal: [1, 0] }, tolerance: 0.2 }, [2, 5]],
  ])('%j gives %j', (selector, ids) => {
    expect(Array.from(selectNodes(mesh, selector), (node) => mesh.nodes.ids[node])).toEqual(ids);
  });

  test.each([
    [{}, 'empty'],
    [{ all: false }, 'empty'],
    [{ ids: [7] }, 'no node 7'],
    [{ part: 'top' }, 'no sub model part top'],
    [{ box: { min: [1, 0], max: [0, 1] } }, 'above its max'],
    [{ plane: { point: [0, 0], normal: [0, 0] } }, 'zero'],
    [{ expression: 'sqrt(x - 0.2)' }, 'no value at (0, 0, 0)'],
  ])('%j is refused', (selector, message) => {
    expect(refusalOf(() => selectNodes(mesh, selector)).message).toContain(message);
  });
});
