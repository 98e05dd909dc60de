import { existsSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { SHARED_CASES, SHARED_CASES_FOLDER } from '../support/reference-cases';
import { slowIf } from '../support/slow';
import { expect, test } from './fixture';
import type { WorkbenchWindow } from './workbench-window';

type Reference = (typeof SHARED_CASES)[number];

function listFolder(folder: string) {
  return ['.', ...readdirSync(folder, { recursive: true, encoding: 'utf8' })].map((name) => {
    const { size, mtimeMs } = statSync(path.join(folder, name));
    return { name, size, mtimeMs };
  });
}

function expectDigits(actual: number[], expected: number[], tolerance: number) {
  expected.forEach((value, index) => {
    expect(Math.abs(actual[index] - value), `${actual} against ${expected}`).toBeLessThanOrEqual(
      tolerance * Math.abs(value),
    );
  });
}

async function runPastStep(workbench: WorkbenchWindow, step: number) {
  await workbench.button('Run').click();
  const reachedStep = async () =>
    Number(/Step (\d+)/.exec((await workbench.runStatus.textContent()) ?? '')?.[1]);
  await expect.poll(reachedStep, { timeout: 250_000, intervals: [500] }).toBeGreaterThan(step);
  await workbench.button('Cancel').click();
  await workbench.expectRunStatus('Cancelled');
}

async function expectEigenvalues(workbench: WorkbenchWindow, eigenvalues: number[]) {
  await workbench.showTab('Modes');
  const cells = workbench.page.getByRole('table', { name: 'Modes' }).locator('td:nth-child(2)');
  await expect(cells).toHaveCount(eigenvalues.length);
  expectDigits((await cells.allInnerTexts()).map(Number), eigenvalues, 1e-7);
  await cells.nth(2).click();
  await expect(workbench.legend).toContainText(/Mode 3 · 1\.6398\d* Hz/);
}

async function expectNodeValue(workbench: WorkbenchWindow, reference: Reference) {
  const { step, node, position, modelPart } = reference;
  const [, field, axis] = /^(.*?)(?:_([XYZ]))?$/.exec(reference.variable ?? 'DISPLACEMENT') ?? [];
  await expect(workbench.legend).toBeVisible();
  // The last frames arrive a moment after the run's end.
  await expect(async () => {
    if (step > 1) await workbench.enter('Go to step', step);
    await expect(workbench.legend).toContainText(`Step ${step} ·`, { timeout: 2000 });
  }).toPass({ timeout: 20_000 });
  await workbench.choose('Field', field);
  await expect(workbench.legend).toContainText(field);
  await expect(workbench.legend).toContainText(`Step ${step} ·`);
  await workbench.enter('Node id', node);
  if (position) {
    expectDigits(Object.values(await workbench.readProbe('Deformed')), position, 5e-6);
    return;
  }
  const shown = await workbench.readProbe(field, modelPart);
  expectDigits(axis ? [shown[axis]] : Object.values(shown), [reference.value].flat(), 1e-7);
}

async function expectUnconvergedMarks(workbench: WorkbenchWindow, step: number) {
  await expect(
    workbench.page.getByRole('img', { name: 'Steps that did not converge' }),
  ).toBeVisible();
  await workbench.enter('Go to step', step);
  await expect(workbench.legend).toContainText('Step did not converge');
}

test.skip(!existsSync(SHARED_CASES_FOLDER), 'The third-party cases are not beside this checkout.');

for (const reference of SHARED_CASES) {
  const { folder: name, parametersFile, unconverged, eigenvalues } = reference;
  const tag = slowIf(Boolean(reference.long || unconverged) || name === 'catenoid-formfinding');
  test(`a person opens, runs and reads ${name} ${parametersFile ?? ''}${tag}`, async ({
    workbench,
  }, testInfo) => {
    test.setTimeout(300_000);
    const folder = path.join(SHARED_CASES_FOLDER, name);
    const before = listFolder(folder);
    await workbench.openCase(folder);
    if (parametersFile) {
      await workbench.choose('Parameters file', parametersFile);
      await expect(workbench.page.getByRole('banner')).toContainText(parametersFile);
    }

    if (reference.long) await runPastStep(workbench, reference.step);
    else await workbench.run(unconverged ? /not converge/i : /^Converged in/);

    if (eigenvalues) await expectEigenvalues(workbench, eigenvalues);
    else await expectNodeValue(workbench, reference);
    if (unconverged) await expectUnconvergedMarks(workbench, unconverged[0]);
    await workbench.page.screenshot({ path: testInfo.outputPath('results.png') });
    expect(listFolder(folder)).toEqual(before);
  });
}
