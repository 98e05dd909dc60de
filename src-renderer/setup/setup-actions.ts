// The palette's entries for setting up a case.
import { call } from '../client/call';
import type { CaseCondition } from '../client/types';
import type { Action } from '../shell/actions';
import { useCase } from '../stores/case';
import { deselect, openForm, presentIdOf, type Material } from '../stores/setup';
import { useView } from '../stores/view';
import { FORM_KINDS, KIND_FORMS, kindsFor, type FormKind } from './condition-kinds';
import { labelOf } from './condition-label';
import { saveChange } from './save-change';
import { targetOf } from './stages';

const description = () => useCase.getState().description;

export const canSetUp = () => kindsFor(description()).length > 0;

function addAction(kind: FormKind): Action {
  return {
    title: `Add: ${KIND_FORMS[kind].title}…`,
    isAvailable: () => kindsFor(description()).includes(kind),
    run: () => openForm({ name: 'condition', kind }),
  };
}

export async function removeCondition(condition: CaseCondition) {
  const open = description();
  if (!open) return;
  await saveChange(`Removed: ${labelOf(condition)}.`, async () => {
    const id = await presentIdOf(condition, open);
    await call('remove_boundary_condition', { ...targetOf(open, condition.stage), id });
  });
  deselect();
}

export async function removeMaterial({ file, model_part }: Material) {
  await saveChange(`Removed the material of ${model_part}.`, async () => {
    await call('materials_remove_property', { materials_file: file, model_part_name: model_part });
  });
  deselect();
}

export const SETUP_ACTIONS = {
  ...(Object.fromEntries(FORM_KINDS.map((kind) => [kind, addAction(kind)])) as Record<
    FormKind,
    Action
  >),
  addMaterial: {
    title: 'Add: Material…',
    isAvailable: canSetUp,
    run: () => openForm({ name: 'material' }),
  },
  editSolver: {
    title: 'Solver settings…',
    isAvailable: () => description()?.kind !== 'cosimulation' && Boolean(description()?.solver),
    run: () => openForm({ name: 'solver' }),
  },
  toggleGlyphs: {
    title: 'Supports and loads',
    shortcut: 'G',
    isAvailable: () => description() !== null,
    run: () => useView.setState(({ showsGlyphs }) => ({ showsGlyphs: !showsGlyphs })),
  },
} satisfies Record<string, Action>;
