import { create } from 'zustand';
import { call } from '../../client/call';
import { isInside } from '../../client/paths';
import type { CaseDescription, Specification } from '../../client/types';
import { formError } from '../../shell/controls/form-dialog';
import { hasCase, useCase } from '../../stores/case';
import { saveAllDocuments, useDocuments } from '../../stores/documents';
import { showDialog } from '../../stores/layout';
import { numbersIn, valueAt, type CaseValue } from './case-values';

export type StudyKind = Specification['kind'];

export interface FormStart {
  kind: StudyKind;
  /** Those that can be varied, the likeliest first. */
  values: CaseValue[];
}

export const useStudyForm = create<FormStart>(() => ({ kind: 'parameter', values: [] }));

function nameInCase(path: string, { case_dir }: CaseDescription): string {
  return isInside(case_dir, path) ? path.slice(case_dir.length + 1).replaceAll('\\', '/') : path;
}

function rank({ pointer }: CaseValue): number {
  const likeliest = [/\/THICKNESS$/, /\/Variables\//, /\/(modulus|value)$/, /^\/processes\//, /./];
  return likeliest.findIndex((pattern) => pattern.test(pointer));
}

export async function openStudyForm(kind: StudyKind, first?: CaseValue) {
  const { description } = useCase.getState();
  if (!description) return;
  await saveAllDocuments();
  const byFile = await Promise.all(
    description.json_files.map(async (path) => {
      const { text } = await call('file_read', { path });
      return numbersIn(nameInCase(path, description), text.replace(/^\uFEFF/, ''));
    }),
  );
  const others = byFile
    .flat()
    .filter(({ file, pointer }) => file !== first?.file || pointer !== first.pointer)
    .toSorted((a, b) => rank(a) - rank(b));
  useStudyForm.setState({ kind, values: first ? [first, ...others] : others });
  showDialog('study');
}

export function canSweepAtCursor(): boolean {
  const { activePath } = useDocuments.getState();
  return activePath !== null && hasCase();
}

export async function sweepAtCursor() {
  const { description } = useCase.getState();
  const { activePath, documents } = useDocuments.getState();
  const document = documents.find(({ path }) => path === activePath);
  if (!description || !document) return;
  // The editor is loaded only when it is first shown.
  const { cursorOffset } = await import('../../editor/sweep-action');
  const file = nameInCase(document.path, description);
  const value = valueAt(file, document.text, cursorOffset(document));
  if (!value) throw formError('There is no value on this line.', 'Put the cursor on one to sweep.');
  await openStudyForm('parameter', value);
}
