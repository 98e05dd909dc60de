import path from 'node:path';
import { BRACKET, writeBracket } from '../support/cad';
import { tempFolder } from '../support/service';
import { expect, test } from './fixture';
import { PickingSteps } from './picking-steps';

const FORCE = 1000;
const YOUNG_MODULUS = 210e9;
const [LENGTH, WIDTH] = BRACKET.size.map((millimetres) => millimetres / 1000);
const THICKNESS = BRACKET.thickness / 1000;
const TIP = [LENGTH, WIDTH / 2, THICKNESS / 2];

/** The foot as a cantilever from the middle of the wall, narrowed by its bore. By Castigliano. */
function beamDeflection() {
  const radius = BRACKET.footBore.radius / 1000;
  const boreFromTip = LENGTH - BRACKET.footBore.centre[0] / 1000;
  const slices = 1000;
  const step = (LENGTH - THICKNESS / 2) / slices;
  let deflection = 0;
  for (let slice = 0; slice < slices; slice++) {
    const arm = (slice + 0.5) * step;
    const gap = 2 * Math.sqrt(Math.max(0, radius ** 2 - (arm - boreFromTip) ** 2));
    const inertia = ((WIDTH - gap) * THICKNESS ** 3) / 12;
    deflection += (FORCE * arm ** 2 * step) / (YOUNG_MODULUS * inertia);
  }
  return deflection;
}

test('a STEP bracket is dropped, meshed, given parts and solved', async ({ workbench, agent }) => {
  const { dialog } = workbench;
  await workbench.drop(await writeBracket(path.join(tempFolder('cad'), 'bracket.step')));
  await expect(dialog).toContainText('1 solid · 10 faces');
  await expect(dialog).toContainText('80 × 40 × 60 mm');
  await workbench.fill('Element size', 7);
  await expect(dialog.getByLabel('Estimate')).toContainText(/About [\d,]+ elements/);
  await workbench.button('Mesh and import').click();
  await expect(workbench.region('Mesh report')).toContainText('SmallDisplacementElement3D10N');
  await workbench.button('Create a case').click();
  await expect(workbench.viewport).toHaveAttribute('data-drawn', /\.mdpa$/);

  const picking = new PickingSteps(workbench, agent);
  await picking.pickFaceIntoPart('wall', [0, WIDTH / 2, 0.015], [-1, 0, 0]);
  await picking.pickFaceIntoPart('tip', TIP, [1, 0, 0]);
  await agent.call('add_boundary_condition', {
    kind: 'fix_displacement',
    model_part: 'Structure.wall',
  });
  await agent.call('add_boundary_condition', {
    kind: 'surface_load',
    model_part: 'Structure.tip',
    modulus: FORCE / (WIDTH * THICKNESS),
    direction: [0, 0, -1],
  });
  await workbench.run();

  const [{ job_id }] = (await agent.call('job_list', {})).jobs;
  const reactions = await agent.call('results_summary', { job_id, variable: 'REACTION_Z' });
  expect(reactions.statistics.REACTION_Z.mean * reactions.num_points).toBeCloseTo(FORCE, 1);
  const { value } = await agent.call('results_probe', {
    job_id,
    variable: 'DISPLACEMENT_Z',
    point: TIP,
  });
  expect(Math.abs(-value / beamDeflection() - 1)).toBeLessThan(0.05);
});
