// What follows an edit of the case's mesh: a toast, or a dialog if there is something to read.
import { create } from 'zustand';
import { call, describeError } from '../client/call';
import type { MeshSummary } from '../client/types';
import { Button } from '../shell/controls/button';
import { FormDialog } from '../shell/controls/form-dialog';
import { useCase } from '../stores/case';
import { closeDialog, showDialog } from '../stores/layout';
import { attempt, showToast } from '../stores/toasts';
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

/** Such as a support on a part that the new mesh lacks. */
async function errorsOfCase(): Promise<string[]> {
  const { description } = useCase.getState();
  if (!description) return [];
  const { case_dir, parameters_file } = description;
  const errors = await call('case_describe', { case_dir, parameters_file }).then(
    ({ problems }) => problems.filter(({ severity }) => severity === 'error'),
    (error) => [describeError(error)],
  );
  return errors.map(({ message, hint }) => `${message} ${hint}`);
}

async function lastEditOf(path: string): Promise<number | undefined> {
  const { edits } = await call('history_list', { path, limit: 1 });
  return edits.at(0)?.id;
}

/** Makes one edit of the file, and tells how it went. `title` is in the past tense. */
export async function editMesh(title: string, path: string, edit: () => Promise<Written>) {
  const before = await lastEditOf(path);
  const { mesh, issues = [], warnings = [] } = await edit();
  const [edit_id, caseErrors] = await Promise.all([lastEditOf(path), errorsOfCase()]);
  const counts = formatCounts(mesh);
  const errors = [...issues, ...caseErrors];
  const undo = () => call('history_undo', { edit_id });
  if (edit_id === before) {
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
