import fc from 'fast-check';
import { expect, test } from 'vitest';
import { enclosedArea, polygonLoops } from './outline';

const star = fc
  .array(fc.integer({ min: 10, max: 20 }), { minLength: 4, maxLength: 12 })
  .map((radii) =>
    radii.map((radius, i) => {
      const angle = (2 * Math.PI * i) / radii.length;
      return [radius * Math.cos(angle), radius * Math.sin(angle)];
    }),
  );

test('in either winding, the domain lies to the left and side i leaves vertex i', () => {
  const property = fc.property(star, fc.boolean(), fc.boolean(), (points, ...turned) => {
    const small = points.map((point) => point.map((value) => value / 4));
    const [vertices, hole] = [points, small].map((loop, i) =>
      turned[i] ? loop.toReversed() : loop,
    );
    const [outline, inner] = polygonLoops(vertices, [hole]);
    expect(enclosedArea(outline.points)).toBeGreaterThan(0);
    expect(enclosedArea(inner.points)).toBeLessThan(0);
    const side = (loop, i) => [loop[i], loop[(i + 1) % loop.length]].sort();
    outline.parts.forEach((part, i) =>
      expect(side(outline.points, i)).toEqual(side(vertices, Number(part.slice(5)))),
    );
    expect(() => polygonLoops(hole, [vertices])).toThrow(/outside the outline/);
    const smaller = hole.map((point) => point.map((value) => value / 4));
    expect(() => polygonLoops(vertices, [hole, smaller])).toThrow(/hole 1 lies inside hole 0/);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
