import { expect, test } from 'vitest';
import { emptyCase } from '../support/condition-cases';
import { useService } from '../support/fixtures';
import { plateFromCad, studyMeshes } from '../support/mesh-studies';
import { expectWithin } from '../support/presets';

const workbench = useService();
const PEAK = { name: 'peak', kind: 'max', variable: 'NODAL_VON_MISES_STRESS' };

test.each([{ sizes: [8, 4, 2] }, { refinements: [0, 1, 2] }])(
  "the stress at a hole approaches Kirsch's with %j",
  async (levels) => {
    const script =
      'occ.cut([(2, occ.addRectangle(0, 0, 0, 40, 40))], [(2, occ.addDisk(0, 0, 0, 1, 1))])';
    const model = await plateFromCad(workbench.agent, { script, size: 8, size_min: 0.1, order: 2 });
    const sides = { left: 'x', bottom: 'y', right: '40 - x' };
    for (const [name, expression] of Object.entries(sides))
      await model.edit('create_part_from_selection', {
        name,
        kind: 'edges',
        selector: { expression },
      });
    await model.add('fix_displacement', 'left', { value: [0, null, null] });
    await model.add('fix_displacement', 'bottom', { value: [null, 0, null] });
    await model.add('total_force', 'right', { value: [40e6, 0, 0] });
    const { convergence, valuesOf } = await studyMeshes(workbench.agent, model, levels, [PEAK]);
    const errors = valuesOf('peak').map((peak) => Math.abs(peak - 3e6));
    expect(errors).toEqual(errors.toSorted((a, b) => b - a));
    expect(convergence.peak.verdict).toBe('converging');
    const finest = valuesOf('peak')[2];
    expectWithin(finest, 3e6, 0.02);
    // Unrelated meshes make the order noisy, which the band must own up to.
    if ('sizes' in levels) expectWithin(finest, 3e6, convergence.peak.gci);
    else expectWithin(convergence.peak.extrapolated, 3e6, 0.02);
  },
);

test('the stress at a re-entrant corner is flagged, while the deflection converges', async () => {
  const vertices = [
    [0, 0],
    [1, 0],
    [1, 1],
    [2, 1],
    [2, 2],
    [0, 2],
  ];
  const model = await plateFromCad(workbench.agent, { vertices, size: 0.4, order: 2 });
  await model.add('clamp', 'side_0');
  await model.add('total_force', 'side_3', { value: [0, -1000, 0] });
  const { convergence } = await studyMeshes(workbench.agent, model, { refinements: [1, 2, 3] }, [
    PEAK,
    { name: 'tip', variable: 'DISPLACEMENT_Y', point: [2, 2] },
  ]);
  expect([convergence.peak.verdict, convergence.tip.verdict]).toEqual(['diverging', 'converging']);
  // Williams' exponent for a corner of 270 degrees.
  expectWithin(convergence.peak.observed_order, 0.5445 - 1, 0.2);
});

test("a bar's first axial frequency extrapolates to c / 4L", async () => {
  const overrides = { young_modulus: 2e11, density: 8000, poisson_ratio: 0 };
  const grid = { size: [1, 0.1], divisions: [6, 1] };
  const model = await emptyCase(workbench.agent, 'structural_modal', grid, { overrides });
  await model.add('fix_displacement', 'domain', { value: [null, 0, null] });
  await model.add('fix_displacement', 'left', { value: [0, null, null] });
  const { convergence } = await studyMeshes(workbench.agent, model, { refinements: [0, 1, 2] }, [
    { name: 'first', kind: 'mode' },
  ]);
  expect(convergence.first.observed_order).toBeCloseTo(2, 2);
  expectWithin(convergence.first.extrapolated, 1250, 1e-6);
});
