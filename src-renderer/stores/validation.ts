// The open case as it would be if the typing were saved.
import { create } from 'zustand';
import { call } from '../client/call';
import { coalesce } from '../client/scheduling';
import type { Output, Problem } from '../client/types';
import { useCase } from './case';
import { isDirty, useDocuments } from './documents';

const TYPING_PAUSE_MILLISECONDS = 250;
const NONE: Problem[] = [];

interface ValidationState {
  /** Null while nothing is unsaved: the case's description has the problems then. */
  draftProblems: Problem[] | null;
  size: Output<'validate_case'>['size'] | null;
}

export const useValidation = create<ValidationState>(() => ({ draftProblems: null, size: null }));

export function unsavedTexts(): Record<string, string> {
  const dirty = useDocuments.getState().documents.filter(isDirty);
  return Object.fromEntries(dirty.map(({ path, text }) => [path, text]));
}

export function useCaseProblems(): Problem[] {
  const saved = useCase((state) => state.description?.problems);
  return useValidation((state) => state.draftProblems) ?? saved ?? NONE;
}

const revalidate = coalesce(async () => {
  const { description } = useCase.getState();
  if (!description) return useValidation.setState(useValidation.getInitialState());
  const { case_dir, parameters_file } = description;
  const { documents } = useDocuments.getState();
  const drafts = unsavedTexts();
  // A case that cannot be read has a notice of its own.
  const verdict = await call('validate_case', { case_dir, parameters_file, drafts }).catch(
    () => null,
  );
  const isCurrent =
    useCase.getState().description === description &&
    useDocuments.getState().documents === documents;
  if (!isCurrent) return;
  const draftProblems = verdict && Object.keys(drafts).length > 0 ? verdict.problems : null;
  useValidation.setState({ draftProblems, size: verdict?.size ?? null });
});

export function startValidating() {
  let pause: ReturnType<typeof setTimeout> | undefined;
  useCase.subscribe((now, before) => {
    if (now.description === before.description) return;
    if (now.description?.case_dir !== before.description?.case_dir) {
      // A case's first description is a quick one, and the full one follows.
      return useValidation.setState(useValidation.getInitialState());
    }
    revalidate();
  });
  useDocuments.subscribe((now, before) => {
    if (now.documents === before.documents) return;
    clearTimeout(pause);
    pause = setTimeout(revalidate, TYPING_PAUSE_MILLISECONDS);
  });
}
