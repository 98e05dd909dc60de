import fc from 'fast-check';
import { expect, test } from 'vitest';
import { principalValues } from './principal';

test("principal values are ordered, and have the tensor's three invariants", () => {
  const component = fc.oneof(fc.constant(0), fc.integer({ min: -100, max: 100 }));
  const property = fc.property(fc.array(component, { minLength: 6, maxLength: 6 }), (tensor) => {
    const found = new Float64Array(3);
    principalValues(tensor, found);
    const [a, b, c] = found;
    const [xx, yy, zz, xy, yz, xz] = tensor;
    expect(a + 1e-9).toBeGreaterThan(b);
    expect(b + 1e-9).toBeGreaterThan(c);
    expect(a + b + c).toBeCloseTo(xx + yy + zz, 9);
    expect(a * b + b * c + c * a).toBeCloseTo(
      xx * yy + yy * zz + zz * xx - xy ** 2 - yz ** 2 - xz ** 2,
      7,
    );
    expect(a * b * c).toBeCloseTo(
      xx * yy * zz + 2 * xy * yz * xz - xx * yz ** 2 - yy * xz ** 2 - zz * xy ** 2,
      5,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
