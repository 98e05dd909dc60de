import { expect, type Locator, type Page } from '@playwright/test';

const RUN_TIMEOUT = 200_000;

/** What a person does in the window, and what they read in it. */
export class WorkbenchWindow {
  readonly viewport: Locator;
  readonly legend: Locator;
  readonly probe: Locator;
  readonly runStatus: Locator;
  readonly transport: Locator;
  readonly sessionStatus: Locator;
  readonly feed: Locator;
  readonly dialog: Locator;
  readonly editor: Locator;
  readonly editorText: Locator;

  constructor(readonly page: Page) {
    this.viewport = page.getByTestId('viewport');
    this.legend = this.region('Legend');
    this.probe = this.region('Probe');
    this.runStatus = this.region('Run status');
    this.transport = this.region('Live session');
    this.sessionStatus = this.region('Session status');
    this.feed = page.getByRole('complementary', { name: 'Activity' });
    this.dialog = page.locator('.modal');
    this.editor = this.region('Editor');
    this.editorText = this.editor.locator('.view-lines');
  }

  region(name: string): Locator {
    return this.page.getByRole('region', { name, exact: true });
  }

  button(name: string): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  treeRow(name: string): Locator {
    return this.page.getByRole('row', { name, exact: true });
  }

  async showTab(name: string) {
    await this.page.getByRole('tab', { name }).click();
  }

  async command(title: string) {
    await this.page.keyboard.press('ControlOrMeta+K');
    await this.page.getByRole('combobox', { name: 'Search commands' }).fill(title);
    await this.page.getByRole('menuitem', { name: title }).click();
  }

  async choose(list: string, option: string) {
    await this.page.locator('.choice').getByRole('button', { name: list }).click();
    await this.page.getByRole('option', { name: option, exact: true }).click();
  }

  async enter(field: string, text: string | number) {
    const input = this.page.getByRole('textbox', { name: field });
    await input.fill(String(text));
    await input.press('Enter');
  }

  async fill(field: string, text: string | number) {
    await this.page.getByRole('textbox', { name: field, exact: true }).fill(String(text));
  }

  /** Drops a file or folder from the disk, as the system would. */
  async drop(file: string, whileOver?: () => Promise<void>) {
    const devTools = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: [file], dragOperationsMask: 1 };
    const drag = (type: 'dragEnter' | 'dragOver' | 'drop') =>
      devTools.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data });
    await drag('dragEnter');
    await drag('dragOver');
    await whileOver?.();
    await drag('drop');
  }

  async openCase(folder: string) {
    await this.command('Open a case by its path');
    await this.enter('Folder path', folder);
    await expect(this.page.getByRole('dialog', { name: 'Open a case folder' })).toBeHidden();
    await expect(this.viewport).toHaveAttribute('data-drawn', /\.mdpa$/);
  }

  async openExample(title: string) {
    await this.region('Examples').getByRole('button', { name: title }).click();
    await expect(this.viewport).toHaveAttribute('data-drawn', /\.mdpa$/);
  }

  async showFeed() {
    if (!(await this.feed.isVisible())) await this.button('Toggle the activity feed').click();
  }

  feedEntry(text: string | RegExp): Locator {
    return this.feed.getByRole('listitem').filter({ hasText: text });
  }

  /** Waits until the viewport has drawn the solver as it is in this status. */
  async expectLiveFrame({ session_id, revision }: { session_id: string; revision: number }) {
    await expect(this.viewport).toHaveAttribute('data-drawn', `session:${session_id}:${revision}`);
  }

  async expectRunStatus(text: string | RegExp) {
    await expect(this.runStatus).toContainText(text, { timeout: RUN_TIMEOUT });
  }

  async run(outcome = /^Converged in/) {
    await this.button('Run').click();
    await this.expectRunStatus(new RegExp(`^Failed|${outcome.source}`, outcome.flags));
    await expect(this.runStatus).toContainText(outcome, { timeout: 1000 });
  }

  /** The numbers of one of the probe's tables, by row. */
  async readProbe(table: string, modelPart?: string): Promise<Record<string, number>> {
    const scope = modelPart ? this.probe.getByRole('group', { name: modelPart }) : this.probe;
    const shown = scope.getByRole('table', { name: table, exact: true });
    await expect(shown).toBeVisible();
    const rows = (await shown.getByRole('row').allInnerTexts()).map((row) => row.split('\t'));
    return Object.fromEntries(rows.map(([label, value]) => [label, Number(value)]));
  }

  /** Replaces text through the editor's own search, as typing would. */
  async replaceInEditor(text: string, replacement: string) {
    const { keyboard } = this.page;
    await this.editor.locator('.editor-scrollable').click({ position: { x: 5, y: 15 } });
    await keyboard.press('ControlOrMeta+F');
    await this.editor.getByRole('textbox', { name: 'Find', exact: true }).fill(text);
    await expect(this.editor.locator('.matchesCount')).toHaveText(/^\d+ of/);
    await keyboard.press('Escape');
    await keyboard.insertText(replacement);
  }
}
