// How a dropped or chosen file gets to the import dialog.
import { create } from 'zustand';
import { formError } from '../shell/controls/form-dialog';
import { showDialog } from '../stores/layout';
import { attempt } from '../stores/toasts';

/** What still fits into one request of 32 MB once it is base64. */
const MOST_SENT_MEGABYTES = 23;

export type ImportSource =
  | { name: string; path: string }
  | { name: string; path?: undefined; content: string; encoding: 'base64' };

/** `serial` tells one drop of a file from the next. */
export const useImport = create(() => ({ source: null as ImportSource | null, serial: 0 }));

function readBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(',')[1] ?? '');
    reader.onerror = () => reject(formError(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });
}

async function sourceOf(file: File): Promise<ImportSource> {
  const { name } = file;
  const path = window.desktop?.pathOfFile(file);
  if (path) return { name, path };
  if (file.size > MOST_SENT_MEGABYTES * 2 ** 20) {
    throw formError(
      `${name} is larger than the ${MOST_SENT_MEGABYTES} MB that a browser can send.`,
      "Use the desktop app, or put the file on the service's machine and have an agent import it by its path.",
    );
  }
  return { name, content: await readBase64(file), encoding: 'base64' };
}

export function showImport(source: ImportSource) {
  useImport.setState(({ serial }) => ({ source, serial: serial + 1 }));
  showDialog('import-mesh');
}

export async function importFile(file: File) {
  showImport(await sourceOf(file));
}

export function chooseFileToImport() {
  const chooser = document.createElement('input');
  chooser.type = 'file';
  chooser.addEventListener('change', () => {
    const file = chooser.files?.item(0);
    if (file) attempt(importFile(file));
  });
  chooser.click();
}
