// What follows an edit of the case's mesh: a toast, or a dialog if there is something to read.
import { create } from 'zustand';
import { call } from '../client/call';
import type { MeshSummary, Problem } from '../client/types';
import { Button } from '../shell/controls/button';
import { FormDialog } from '../shell/controls/form-dialog';
import { useCase } from '../stores/case';
import { closeDialog, showDialog } from '../stores/layout';
import { attempt, showToast } from '../stores/toasts';
import { useView } from '../stores/view';
import { Findings, formatCounts } from './mesh-report';

export interface Written {
  mesh: MeshSummary;
  issues?: string[];
  warnings?: string[];
}

interface Outcome {
  title: string;
  counts: string;
  errors: string[];
  warnings: string[];
  undo(): Promise<unknown>;
}

const useOutcome = create<Outcome | null>(() => null);

async function problemsOfCase(): Promise<Problem[]> {
  const { description } = useCase.getState();
  if (!description) return [];
  const { case_dir, parameters_file } = description;
  // A case that cannot be read has a notice of its own.
  const found = await call('case_describe', { case_dir, parameters_file }).catch(() => null);
  return found?.problems ?? [];
}

/** Those that the edit has caused, such as a support on a part that is gone. */
function newProblems(before: Problem[], after: Problem[], severity: Problem['severity']) {
  const known = new Set(before.map(({ message }) => message));
  return after
    .filter((problem) => problem.severity === severity && !known.has(problem.message))
    .map(({ message, hint }) => `${message} ${hint}`);
}

async function lastEditOf(path: string): Promise<number | undefined> {
  const { edits } = await call('history_list', { path, limit: 1 });
  return edits.at(0)?.id;
}

/** Makes one edit of the file, and tells how it went. `title` is in the past tense. */
export async function editMesh(title: string, path: string, edit: () => Promise<Written>) {
  const [earlierEdit, before] = await Promise.all([lastEditOf(path), problemsOfCase()]);
  const written = await edit();
  const [edit_id, after] = await Promise.all([lastEditOf(path), problemsOfCase()]);
  // Results would go on showing the mesh of their run.
  useView.setState({ mode: 'model' });
  const counts = formatCounts(written.mesh);
  const errors = [...(written.issues ?? []), ...newProblems(before, after, 'error')];
  const warnings = [...(written.warnings ?? []), ...newProblems(before, after, 'warning')];
  const undo = () => call('history_undo', { edit_id });
  if (edit_id === earlierEdit) {
    closeDialog();
    showToast({ tone: 'info', message: 'The mesh is as it was.', hint: warnings.join(' ') });
  } else if (errors.length + warnings.length > 0) {
    useOutcome.setState({ title, counts, errors, warnings, undo }, true);
    showDialog('mesh-outcome');
  } else {
    closeDialog();
    const action = { label: 'Undo', run: () => attempt(undo()) };
    showToast({ tone: 'info', message: title, hint: counts, action });
  }
}

export function OutcomeDialog() {
  const outcome = useOutcome();
  if (!outcome) return null;
  const { title, counts, errors, warnings, undo } = outcome;
  return (
    <FormDialog
      title={title}
      hint={counts}
      closeLabel={null}
      submitLabel="Keep"
      onSubmit={closeDialog}
      actions={(perform) => (
        <Button onPress={() => perform(() => undo().then(closeDialog))}>Undo</Button>
      )}
    >
      <Findings tone="error" texts={errors} />
      <Findings tone="warning" texts={warnings} />
    </FormDialog>
  );
}
