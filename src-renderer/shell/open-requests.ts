// What the system asks the desktop app to open: a double-clicked mesh, or a path on its command line.
import type { OpenRequest } from '../../src-preload/bridge';
import { call } from '../client/call';
import { baseName, parentOf } from '../client/paths';
import { showImport } from '../meshing/import-source';
import { openCase } from '../stores/case-actions';
import { closeDialog, useLayout } from '../stores/layout';
import { showError, showToast } from '../stores/toasts';
import { useWorkbench } from '../stores/workbench';

export const CASE_FILE = /\.(json|py)$/i;

export function sayOnlyOneIsTaken(count: number, name: string) {
  if (count === 1) return;
  showToast({ tone: 'info', message: `Of the ${count} files, only ${name} is taken.` });
}

async function isMeshOfCase(mesh: string): Promise<boolean> {
  // A refusal only means that the folder holds no case.
  const found = await call('case_describe', { case_dir: parentOf(mesh), quick: true }).catch(
    () => undefined,
  );
  return found?.meshes.some(({ path }) => path === mesh) ?? false;
}

async function open({ path, isFolder, others }: OpenRequest) {
  const name = baseName(path);
  sayOnlyOneIsTaken(others + 1, name);
  if (isFolder || CASE_FILE.test(name)) await openCase(path);
  else if (await isMeshOfCase(path)) await openCase(parentOf(path));
  else return showImport({ name, path });
  if (useLayout.getState().dialog === 'import-mesh') closeDialog();
}

export function followOpenRequests() {
  const { desktop } = window;
  if (!desktop) return;
  // Not before the first state has arrived, which would replace the opened case.
  const unsubscribe = useWorkbench.subscribe(async ({ isLoaded }) => {
    if (!isLoaded) return;
    unsubscribe();
    for (;;) await open(await desktop.nextOpenRequest()).catch(showError);
  });
}
