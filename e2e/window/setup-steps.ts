import { expect, test, type Locator } from '@playwright/test';
import type { WorkbenchWindow } from './workbench-window';

/** Filling in the forms that set up a case. */
export class SetupSteps {
  readonly form: Locator;
  readonly notices: Locator;

  constructor(private readonly workbench: WorkbenchWindow) {
    this.form = workbench.page.locator('.setup-panel');
    this.notices = workbench.region('Notifications');
  }

  /** From the Add menu of a region, such as Selection or Properties. */
  async addFrom(region: string, title: string) {
    await this.workbench.region(region).getByRole('button', { name: 'Add', exact: true }).click();
    await this.workbench.page.getByRole('menuitem', { name: title, exact: true }).click();
  }

  /** From the tree's Conditions row. */
  async addOn(part: string, title: string) {
    await this.workbench.button('Add a condition').click();
    await this.workbench.page.getByRole('menuitem', { name: title, exact: true }).click();
    await this.choose('On', part);
  }

  async choose(list: string, option: string) {
    await this.form.locator(`.choice-button[aria-label="${list}"]`).click();
    await this.workbench.page.getByRole('option', { name: option, exact: true }).click();
  }

  converted(field: string): Locator {
    return this.form.getByLabel(`${field} in the case's units`);
  }

  async press(button: string) {
    await this.form.getByRole('button', { name: button, exact: true }).click();
  }

  async submit(button = 'Add') {
    await this.press(button);
    await expect(this.form).toBeHidden();
  }

  async dismissNotices() {
    const dismiss = this.notices.getByRole('button', { name: 'Dismiss' });
    while ((await dismiss.count()) > 0) await dismiss.first().click();
  }

  /** For a person to look at. */
  async photograph(name: string) {
    await this.workbench.page.screenshot({ path: test.info().outputPath(`${name}.png`) });
  }
}
