import { expect, test } from 'vitest';
import { emptyCase } from '../support/condition-cases';
import { useService } from '../support/fixtures';
import { plateFromCad, studyMeshes } from '../support/mesh-studies';
import { expectWithin } from '../support/presets';

const workbench = useService();
const PEAK = { name: 'peak', kind: 'max', variable: 'NODAL_VON_MISES_STRESS' };

test('a heated square converges with order 2 to the series solution', async () => {
  const mesh = { size: [1, 1], triangles: true };
  const model = await emptyCase(
    workbench.agent,
    'thermal_stationary',
    { ...mesh, divisions: [2, 2], element_name: 'Element2D3N' },
    { overrides: { conductivity: 1 } },
  );
  await model.add('volume_heat_source', 'domain', { value: 1 });
  for (const side of ['left', 'right', 'top', 'bottom'])
    await model.add('fix_temperature', side, { value: 0 });
  const variable = 'TEMPERATURE';
  const { convergence, variants, valuesOf, warnings } = await studyMeshes(
    workbench.agent,
    model,
    {
      mesh: { kind: 'rectangle', ...mesh },
      divisions: [16, 24, 48].map((n) => [n, n]),
      rtol: 0.00125,
    },
    [
      { name: 'centre', variable, point: [0.5, 0.5] },
      { name: 'mean', kind: 'integral', quantity: 'integral', variable, column: 'mean' },
      { name: 'loss', kind: 'integral', quantity: 'heat_flow' },
      { name: 'edge', kind: 'max', variable, part: 'left' },
      { name: 'between', variable, point: [0.3, 0.3] },
    ],
  );
  expect(warnings).toEqual([]);
  expect(convergence.centre.observed_order).toBeCloseTo(2, 1);
  for (const [name, exact] of Object.entries({ centre: 0.0736713533, mean: 0.0351442537 })) {
    expectWithin(convergence[name].extrapolated, exact, 5e-5);
    expectWithin(valuesOf(name)[2], exact, convergence[name].gci);
  }
  expectWithin(convergence.loss.extrapolated, -1, 1e-9);
  expect(valuesOf('edge')).toEqual([0, 0, 0]);
  expect(convergence.between).toMatchObject({ verdict: 'point_moves', observed_order: null });
  const { previous, finest } = variants[1].comparisons.centre;
  expect(finest.absolute_difference).toBe(valuesOf('centre')[2] - valuesOf('centre')[1]);
  expect([previous.within_tolerance, finest.within_tolerance]).toEqual([false, true]);
  expect(variants[1]).toMatchObject({ divisions: [24, 24], mesh: { num_nodes: 625 } });
});

test('the peak under a point load is flagged, and the load stays one', async () => {
  const grid = { size: [1, 1], divisions: [3, 3] };
  const model = await emptyCase(workbench.agent, 'structural_static', grid);
  await model.edit('create_sub_model_part', { name: 'corner', node_ids: [16] });
  await model.add('clamp', 'bottom');
  await model.add('point_load', 'corner', { modulus: 1000, direction: [0, -1, 0] });
  const { convergence, warnings } = await studyMeshes(
    workbench.agent,
    model,
    { refinements: [0, 2, 3] },
    [
      PEAK,
      { name: 'dent', variable: 'DISPLACEMENT', point: [1, 1], component: 1 },
      { name: 'support', kind: 'integral', quantity: 'reaction', column: 'force_y' },
    ],
  );
  expect(convergence.peak).toMatchObject({ verdict: 'diverging', extrapolated: null });
  expect(convergence.peak.observed_order).toBeCloseTo(-1, 1);
  expect(convergence.dent.verdict).toBe('diverging');
  expect(convergence.support.verdict).toBe('exact');
  expectWithin(convergence.support.extrapolated, 1000, 1e-9);
  expect(warnings.join()).toContain('faceted');

  const refusal = (levels) =>
    workbench.agent.refusal('study_start', {
      case_dir: model.case_dir,
      specification: { kind: 'mesh', ...levels },
      responses: [PEAK],
    });
  const grids = (...counts) => ({
    mesh: { kind: 'rectangle', size: [1, 1] },
    divisions: counts.map((n) => [n, n]),
  });
  expect((await refusal({ refinements: [1, 1] })).message).toContain('not finer');
  expect((await refusal({ sizes: [0.2, 0.1] })).message).toContain('no CAD source');
  expect((await refusal({ sizes: [2, 1], refinements: [0, 1] })).message).toContain('one form');
  expect((await refusal(grids(1500, 3000))).type).toBe('TooLarge');
  expect((await refusal(grids(2, 4))).message).toContain('corner');
});

test('a total force on a curved edge stays total when the CAD is meshed again', async () => {
  const script = 'occ.cut([(2, occ.addDisk(0, 0, 0, 2, 2))], [(2, occ.addDisk(0, 0, 0, 1, 1))])';
  const model = await plateFromCad(workbench.agent, { script, size: 1 });
  await model.add('clamp', 'edge_1');
  await model.add('total_force', 'edge_2', { value: ['5 kN', 0, 0] });
  const { valuesOf } = await studyMeshes(workbench.agent, model, { sizes: [0.8, 0.4] }, [
    { name: 'support', kind: 'integral', quantity: 'reaction', column: 'force_x' },
    { name: 'area', kind: 'integral', quantity: 'mass', column: 'volume' },
  ]);
  for (const force of valuesOf('support')) expectWithin(force, -5000, 1e-9);
  const [coarse, fine] = valuesOf('area').map((area) => 3 * Math.PI - area);
  expectWithin(coarse / fine, 4, 0.02);
});
