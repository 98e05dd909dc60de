import fc from 'fast-check';
import { expect, test } from 'vitest';
import { structuredMesh } from '../generate/structured';
import type { Mesh } from '../model';
import { cellQuality } from '../query/quality';
import { freeSides } from '../query/sides';
import { convertCells } from './convert-cells';
import { countOf, idsOf } from './members';

const sideCount = (mesh: Mesh) =>
  freeSides(mesh).reduce(
    (sum, { cell, connectivity }) => sum + connectivity.length / cell.nodeCount,
    0,
  );

test('local refinement fills the body, and leaves no hanging node or bare side', () => {
  const picks = fc.array(fc.array(fc.nat(), { minLength: 1, maxLength: 3 }), {
    minLength: 1,
    maxLength: 4,
  });
  const property = fc.property(
    fc.boolean(),
    fc.boolean(),
    picks,
    (isSolid, isQuadratic, rounds) => {
      const size = isSolid ? [3, 1, 2] : [3, 2];
      const kind = isSolid ? 'box' : 'rectangle';
      let mesh = structuredMesh({ kind, size, divisions: size.map(() => 2), triangles: true });
      if (isQuadratic) ({ mesh } = convertCells(mesh, { mode: 'linear_to_quadratic' }));
      for (const round of rounds) {
        const ids = idsOf(mesh, 'elements');
        const elements = round.map((pick) => ids[pick % ids.length]);
        ({ mesh } = convertCells(mesh, { mode: 'refine_uniform', local: { elements } }));
        expect(countOf(mesh, 'elements')).toBeGreaterThan(ids.length);
      }
      const quality = cellQuality(mesh);
      expect(quality.size.reduce((sum, one) => sum + one)).toBeCloseTo(6, 10);
      expect(Math.min(...quality.scaledJacobian)).toBeGreaterThan(0.02);
      expect(sideCount(mesh)).toBe(countOf(mesh, 'conditions'));
      const { ids, coordinates } = mesh.nodes;
      const places = Array.from(ids, (_, node) =>
        coordinates.subarray(3 * node, 3 * node + 3).join(),
      );
      expect(new Set(places).size).toBe(ids.length);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 12 });
});
