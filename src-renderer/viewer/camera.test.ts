import { expect, test } from 'vitest';
import type { Bounds, Vector3 } from '../client/types';
import { fit, naturalView, orbit, project, THREE_QUARTER_VIEW, VIEWS, zoom } from './camera';

const SIZE = { width: 800, height: 400 };
const BOX: Bounds = { min: [10, 0, 0], max: [14, 1, 2] };

test('a flat model is seen face-on, and a solid from a corner', () => {
  expect(naturalView({ min: [0, 0, 5], max: [1, 1, 5] })).toBe(VIEWS['+Z']);
  expect(naturalView({ min: [0, 0, 0], max: [1, 0, 1] })).toBe(VIEWS['−Y']);
  expect(naturalView(BOX)).toBe(THREE_QUARTER_VIEW);
});

test.each(Object.entries(VIEWS))('%s fits the model clear of the legend', (_, view) => {
  const camera = fit(view, BOX, SIZE, 200);
  for (let corner = 0; corner < 8; corner++) {
    const point = [0, 1, 2].map((axis) => (corner & (1 << axis) ? BOX.max : BOX.min)[axis]);
    const [x, y] = project(camera, SIZE, point as Vector3);
    expect(Math.abs(x - 300)).toBeLessThan(300);
    expect(Math.abs(y - 200)).toBeLessThan(200);
  }
});

test('zooming keeps the point under the pointer, and orbiting its pivot', () => {
  const camera = fit(VIEWS.Isometric, BOX, SIZE, 200);
  const [x, y] = project(camera, SIZE, BOX.max);
  for (const moved of [zoom(camera, 3, x - 400, y - 200), orbit(camera, BOX.max, 40, -25)]) {
    expect(project(moved, SIZE, BOX.max).slice(0, 2)).toEqual([
      expect.closeTo(x),
      expect.closeTo(y),
    ]);
  }
});

test('the near side of the model follows the pointer', () => {
  const camera = fit(VIEWS['+Z'], BOX, SIZE, 0);
  const [x, y] = project(orbit(camera, camera.focus, 20, 20), SIZE, [12, 0.5, 2]);
  expect(x).toBeGreaterThan(400);
  expect(y).toBeGreaterThan(200);
});
