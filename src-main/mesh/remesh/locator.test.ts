import fc from 'fast-check';
import { expect, test } from 'vitest';
import { structuredMesh } from '../generate/structured';
import { Locator } from './locator';

const share = fc.integer({ min: 0, max: 120 }).map((step) => step / 120);

test.each([
  ['rectangle', [3, 1]],
  ['box', [3, 1, 2]],
])('the weights found in a %s give the point back', (kind, size) => {
  const mesh = structuredMesh({ kind, size, divisions: size.map(() => 6), triangles: true });
  const xyz = mesh.nodes.coordinates;
  const locator = new Locator(xyz, mesh.elements[0].connectivity, size.length + 1);
  const property = fc.property(fc.tuple(share, share, share), (shares) => {
    const point = shares.map((value, axis) => value * (size[axis] ?? 0));
    locator.find(point);
    expect(Math.min(...locator.weights)).toBeGreaterThanOrEqual(0);
    point.forEach((wanted, axis) => {
      const add = (sum, node, i) => sum + locator.weights[i] * xyz[3 * node + axis];
      expect(locator.nodes.reduce(add, 0)).toBeCloseTo(wanted, 13);
    });
  });
  fc.assert(property, { seed: 1 });
});
