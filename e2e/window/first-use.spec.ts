import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { buildCantilever, editJson } from '../support/reference-cases';
import { expect, test } from './fixture';

test('a case folder that is dropped on the window opens', async ({ workbench, agent }) => {
  const { page } = workbench;
  test.skip(!(await page.evaluate(() => 'desktop' in window)), 'A browser hides dropped paths.');
  const folder = await buildCantilever(agent);
  const invitation = page.getByText('Drop a case folder to open it');

  await workbench.drop(folder, () => expect(invitation).toBeVisible());
  await expect(workbench.viewport).toHaveAttribute('data-drawn', path.join(folder, 'mesh.mdpa'));
  await expect(invitation).toBeHidden();
});

test.describe('with a Kratos that the workbench installed itself', () => {
  test.use({ environment: { KRATOS_WORKBENCH_PYTHON: '' } });
  test.describe.configure({ timeout: 900_000 });

  test('one click installs an application that a case needs @slow', async ({
    workbench,
    agent,
  }) => {
    const { page } = workbench;
    const overrides = { constitutive_law: 'KirchhoffSaintVenantPlaneStrain2DLaw' };
    const folder = await buildCantilever(agent, { overrides });
    editJson(folder, ({ solver_settings }) => (solver_settings.analysis_type = 'non_linear'));
    const mesh = path.join(folder, 'mesh.mdpa');
    writeFileSync(mesh, readFileSync(mesh, 'utf8').replace('SmallDisplacement', 'TotalLagrangian'));
    await workbench.openCase(folder);
    const need = page.getByText('This case needs ConstitutiveLawsApplication.');
    await expect(need.first()).toBeVisible();
    await workbench.showTab('Problems');
    await expect(page.locator('body')).not.toContainText('kratos_install');

    await workbench.button('Install').click();
    const progress = page.getByRole('progressbar', { name: 'Installation' });
    await expect(progress).toBeVisible();
    await expect(progress).toBeHidden({ timeout: 600_000 });
    await expect(need).toHaveCount(0);
    await workbench.run();
    await expect(page.getByTestId('legend-max')).toHaveText(/^4\.3\d*e-4$/);
  });
});
