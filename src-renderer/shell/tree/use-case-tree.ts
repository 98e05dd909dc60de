import { useMemo } from 'react';
import type { Variable } from '../../client/types';
import { useCase } from '../../stores/case';
import { selectResults, useContent } from '../../stores/content';
import { jobsOfCase, useJobs } from '../../stores/jobs';
import { sessionVerdict } from '../../stores/session-facts';
import { sessionsOfCase, useSessions } from '../../stores/sessions';
import { useSetup } from '../../stores/setup';
import { studiesOfCase, useStudies } from '../../studies/store';
import { studyGroup } from '../../studies/study-nodes';
import { conditionGroup } from './condition-nodes';
import { meshGroup } from './mesh-nodes';
import { resultGroup, runGroup } from './result-nodes';
import { sessionGroup } from './session-nodes';
import { materialGroup, solverGroup } from './setup-nodes';
import type { TreeNode } from './tree-node';

/** Gives a set-up group the worst mark of its rows, so that folding it hides no problem. */
function withGroupStatus(group: TreeNode): TreeNode {
  const marks = [group, ...(group.children ?? [])].flatMap((node) => node.status ?? []);
  return { ...group, status: marks.find(({ tone }) => tone === 'error') ?? marks.at(0) };
}

/** The case in working order. */
export function useCaseTree(): TreeNode[] {
  const description = useCase((state) => state.description);
  const meshes = useCase((state) => state.meshes);
  const conditions = useSetup((state) => state.conditions);
  const conditionsError = useSetup((state) => state.error);
  const fileSeries = useCase((state) => state.fileSeries);
  // Compared as text, so that a new frame with the same fields does not rebuild the tree.
  const variablesJson = useContent((state) =>
    JSON.stringify(selectResults(state)?.variables ?? []),
  );
  // Likewise, a run's progress is not shown here, and so is no reason to draw the tree again.
  useJobs(({ jobs }) =>
    jobsOfCase(jobs, description?.case_dir)
      .map((job) => `${job.job_id} ${job.state}`)
      .join(),
  );
  useSessions(({ sessions }) =>
    sessionsOfCase(sessions, description?.case_dir)
      .map((session) => `${session.session_id} ${sessionVerdict(session).label}`)
      .join(),
  );
  const studies = useStudies((state) => state.studies);

  const setup = useMemo(() => {
    if (!description) return [];
    return [
      meshGroup(description, meshes),
      materialGroup(description, meshes),
      conditionGroup(description, meshes, conditions, conditionsError),
      solverGroup(description, meshes),
    ].map(withGroupStatus);
  }, [description, meshes, conditions, conditionsError]);
  const results = useMemo(
    () => resultGroup(JSON.parse(variablesJson) as Variable[], fileSeries),
    [variablesJson, fileSeries],
  );

  if (!description) return [];
  const runs = runGroup(
    jobsOfCase(useJobs.getState().jobs, description.case_dir),
    description.parameters_file,
  );
  const sessions = sessionsOfCase(useSessions.getState().sessions, description.case_dir);
  return [
    ...setup,
    runs,
    ...(sessions.length > 0 ? [sessionGroup(sessions)] : []),
    studyGroup(studiesOfCase(studies, description.case_dir)),
    results,
  ];
}
