import { create } from 'zustand';
import { call, describeError } from '../client/call';
import type { ErrorDescription, StudySummary } from '../client/types';
import { isOutdated } from './study-facts';

const LISTED_STUDIES = 200;

interface StudiesState {
  studies: Record<string, StudySummary>;
  /** Counts each study's changes, so that its variants are read again. */
  revisions: Record<string, number>;
  isLoaded: boolean;
  error: ErrorDescription | null;
  /** The panel shows the open case's newest while this is none of that case's. */
  chosenId: string | null;
  /** What sets apart the variants that have been opened, by job. */
  variantNames: Record<string, string>;
}

export const useStudies = create<StudiesState>(() => ({
  studies: {},
  revisions: {},
  isLoaded: false,
  error: null,
  chosenId: null,
  variantNames: {},
}));

export function storeStudy(study: StudySummary) {
  const { studies, revisions } = useStudies.getState();
  const id = study.study_id;
  if (isOutdated(study, studies[id])) return;
  useStudies.setState({
    studies: { ...studies, [id]: study },
    revisions: { ...revisions, [id]: (revisions[id] ?? 0) + 1 },
  });
}

export async function loadStudies() {
  try {
    const { studies } = await call('study_list', { limit: LISTED_STUDIES });
    useStudies.setState({ studies: {}, isLoaded: true, error: null });
    studies.forEach(storeStudy);
  } catch (error) {
    useStudies.setState({ isLoaded: true, error: describeError(error) });
  }
}

/** Newest first. */
export function studiesOfCase(studies: StudiesState['studies'], caseDir?: string): StudySummary[] {
  return Object.values(studies)
    .filter((study) => study.source_case_dir === caseDir)
    .toSorted((a, b) => b.created_at - a.created_at);
}
