import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fit, orbit, VIEWS } from './camera';
import { pick } from './picking';
import { Sight } from './sight';

const NONE = new Uint32Array();
const SIZE = { width: 800, height: 600 };
const FITTED = fit(VIEWS['+Z'], { min: [-1, -1, -1], max: [1, 1, 1] }, SIZE, 0);

/** A unit sphere of 2 n² triangles, each a cell of its own. */
function sphere(n: number) {
  const [positions, triangles] = [[], []];
  for (let i = 0; i <= n; i++) {
    for (let j = 0; j <= n; j++) {
      const [down, round] = [(Math.PI * i) / n, (2 * Math.PI * j) / n];
      positions.push(
        Math.sin(down) * Math.cos(round),
        Math.cos(down),
        Math.sin(down) * Math.sin(round),
      );
      const at = i * (n + 1) + j;
      if (i < n && j < n) triangles.push(at, at + 1, at + n + 1, at + 1, at + n + 2, at + n + 1);
    }
  }
  const surface = {
    triangles: Uint32Array.from(triangles),
    triangle_cells: new Uint32Array(2 * n * n).map((_, index) => index),
    lines: NONE,
    line_cells: NONE,
    vertices: NONE,
    vertex_cells: NONE,
  };
  return {
    surface,
    positions: Float32Array.from(positions),
    hiddenCells: new Uint8Array(2 * n * n),
    isShown: true,
  };
}

test('a pick tests fewer than one in two hundred of the triangles', () => {
  const sight = new Sight([sphere(300)], FITTED, SIZE, [0, 0, 0]);
  const hit = sight.hit({ x: 430, y: 280 });
  const [x, y, nearness] = sight.project(0, hit.node);
  expect(Math.hypot(x - 430, y - 280)).toBeLessThan(4);
  expect(nearness).toBeGreaterThan(0);
  expect(sight.tested).toBeLessThan(180_000 / 200);
});

test('a pick finds what a scan of every triangle finds, from any side', () => {
  const drawn = sphere(16);
  const whole = (max: number) => fc.integer({ min: 0, max });
  const property = fc.property(whole(800), whole(800), whole(800), whole(600), (dx, dy, x, y) => {
    const sight = new Sight([drawn], orbit(FITTED, [0, 0, 0], dx, dy), SIZE, [0, 0, 0]);
    const nodes = [...Array(drawn.positions.length / 3).keys()];
    const points = Float32Array.from(nodes.flatMap((node) => sight.project(0, node)));
    expect(sight.hit({ x, y })?.score).toBe(pick({ ...drawn.surface, points }, x, y)?.score);
  });
  fc.assert(property, { seed: 5, numRuns: 150 });
});

test('the far side is out of sight until the near side is hidden', () => {
  const drawn = sphere(16);
  const sight = new Sight([drawn], FITTED, SIZE, [0, 0, 0]);
  const farPole = sight.project(0, 8 * 17 + 12);
  expect(sight.sees(farPole)).toBe(false);
  drawn.hiddenCells.set(drawn.hiddenCells.map((_, cell) => Number(cell % 32 < 16)));
  expect(sight.sees(farPole)).toBe(true);
});
