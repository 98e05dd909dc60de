// The open case's conditions, and the form that adds or changes one.
import { create } from 'zustand';
import { call, describeError, ServiceError } from '../client/call';
import { joinPath } from '../client/paths';
import { coalesce } from '../client/scheduling';
import type { CaseCondition, CaseDescription, ErrorDescription, Output } from '../client/types';
import type { FormKind } from '../setup/condition-kinds';
import { useCase } from './case';
import { showViewport } from './documents';
import { useLayout } from './layout';
import { useView } from './view';

export type Material = CaseDescription['materials'][number];

export type SetupForm =
  | { name: 'condition'; kind: FormKind; edited?: CaseCondition }
  | { name: 'material'; edited?: Material }
  | { name: 'solver' };

/** For each condition. */
const MOST_GLYPHS = 30;

interface SetupState {
  /** Null until they have been read. */
  conditions: CaseCondition[] | null;
  temperature: Output<'case_conditions'>['temperature'];
  /** Why the conditions cannot be listed. */
  error: ErrorDescription | null;
  form: SetupForm | null;
  /** Counts openings, so that each starts afresh. */
  serial: number;
}

export const useSetup = create<SetupState>(() => ({
  conditions: null,
  temperature: null,
  error: null,
  form: null,
  serial: 0,
}));

export function openForm(form: SetupForm) {
  useSetup.setState(({ serial }) => ({ form, serial: serial + 1 }));
  useLayout.setState({ showsSidebar: true });
  useView.setState({ mode: 'model', probe: null });
  if (!useLayout.getState().isSplit) showViewport();
}

/** After a change, a row's id may be another's. */
export function deselect() {
  useCase.setState({ selection: null });
  useView.setState({ highlightedPart: null, probe: null });
}

export function closeForm() {
  useSetup.setState({ form: null });
  deselect();
}

export function conditionRowId({ id }: Pick<CaseCondition, 'id'>): string {
  return `condition:${id}`;
}

export function parametersPathOf({ case_dir, parameters_file }: CaseDescription): string {
  return joinPath(case_dir, parameters_file);
}

/** An id is a place in the file, so another's edit can hand it to another condition. */
export async function presentIdOf(
  wanted: CaseCondition,
  { case_dir, parameters_file }: CaseDescription,
) {
  const { conditions } = await call('case_conditions', { case_dir, parameters_file });
  const essence = ({ kind, model_part, stage, summary, interval }: CaseCondition) =>
    JSON.stringify([kind, model_part, stage, summary, interval]);
  const alike = conditions.filter((each) => essence(each) === essence(wanted));
  const present = alike.find(({ id }) => id === wanted.id) ?? alike.at(0);
  if (present) return present.id;
  throw new ServiceError({
    type: 'Conflict',
    message: 'This condition has been changed or removed meanwhile.',
    hint: 'Select it again in the tree.',
  });
}

function openPath(): string | null {
  const { description } = useCase.getState();
  return description && parametersPathOf(description);
}

const refreshConditions = coalesce(async () => {
  const { description } = useCase.getState();
  if (!description) return;
  const { case_dir, parameters_file } = description;
  const update = await call('case_conditions', {
    case_dir,
    parameters_file,
    glyphs: MOST_GLYPHS,
  }).then(
    ({ conditions, temperature }) => ({ conditions, temperature, error: null }),
    (error) => ({ conditions: [], error: describeError(error) }),
  );
  if (openPath() === parametersPathOf(description)) useSetup.setState(update);
});

/** The description is read again whenever a file of the case changes. */
export function followConditions() {
  let shownPath: string | null = null;
  useCase.subscribe((now, before) => {
    if (now.description === before.description) return;
    if (openPath() !== shownPath) useSetup.setState({ conditions: null, error: null, form: null });
    shownPath = openPath();
    refreshConditions();
  });
}
