import { CircleX, FlaskConical } from 'lucide-react';
import { useMemo } from 'react';
import { Warnings } from '../analysis/answered';
import { useAnswer } from '../analysis/use-answer';
import { withoutToolAdvice } from '../client/hints';
import type { CaseDescription, ErrorDescription, StudyStatus } from '../client/types';
import { ACTIONS, perform } from '../shell/actions';
import { Button } from '../shell/controls/button';
import { EmptyState, StatusMark } from '../shell/controls/feedback';
import { shortcutLabel } from '../shell/shortcuts';
import { useCase } from '../stores/case';
import { useSetup } from '../stores/setup';
import { useView } from '../stores/view';
import { displayUnitOf } from '../viewer/display-units';
import { columnsOf } from './columns';
import { ConvergenceAdvice, ConvergenceTable } from './convergence-table';
import { loadStudies, studiesOfCase, useStudies } from './store';
import { StudyBar } from './study-bar';
import { StudyPlot } from './study-plot';
import { StudyTable } from './study-table';
import { useStudy } from './use-study';
import './study-panel.css';

function Failure({ error, onRetry }: { error: ErrorDescription; onRetry(): void }) {
  return (
    <EmptyState icon={CircleX} title={error.message} hint={withoutToolAdvice(error.hint)}>
      <Button onPress={onRetry}>Try again</Button>
    </EmptyState>
  );
}

function NoStudy() {
  const keys = shortcutLabel(ACTIONS.sweepValue);
  return (
    <EmptyState
      icon={FlaskConical}
      title="No study of this case yet"
      hint={`A study runs the case for many values or meshes. In the editor, right-click a value and choose “Sweep this value…”, or press ${keys}.`}
    >
      <div className="study-starts">
        <Button onPress={() => perform(ACTIONS.newStudy)}>Sweep values…</Button>
        <Button onPress={() => perform(ACTIONS.newMeshStudy)}>Check mesh convergence…</Button>
      </div>
    </EmptyState>
  );
}

interface VariantsProps {
  study: StudyStatus;
  description: CaseDescription;
  revision: number;
}

function Variants({ study, description, revision }: VariantsProps) {
  const displayUnits = useView((view) => view.displayUnits);
  const temperatureScale = useSetup((state) => state.temperature);
  const columns = useMemo(() => {
    const unitOfVariable = (name: string) =>
      displayUnitOf(name, { description, temperatureScale }, displayUnits);
    return columnsOf(study, { description, unitOfVariable });
  }, [study, description, temperatureScale, displayUnits]);
  const { study_id, specification, state } = study;
  // While a finer mesh is still being solved, a verdict would be on the wrong three.
  const isJudged = specification.kind === 'mesh' && state !== 'running';
  const results = useAnswer('study_results', isJudged ? { study_id } : null, {}, revision);
  const convergence = results.data?.convergence;
  return (
    <>
      <Warnings
        warnings={
          results.error
            ? [results.error.message]
            : study.warnings.map((warning) => withoutToolAdvice(warning))
        }
      />
      <div className="study-body">
        <div className="column scroll" data-judged={Boolean(convergence)}>
          {convergence && (
            <ConvergenceTable responses={columns.responses} convergence={convergence} />
          )}
          <StudyTable variants={study.variants} columns={columns} />
          {convergence && <ConvergenceAdvice convergence={convergence} />}
        </div>
        {columns.responses.length > 0 && (
          <StudyPlot study={study} columns={columns} convergence={convergence} />
        )}
      </div>
    </>
  );
}

function StudyBody({ id, description }: { id: string; description: CaseDescription }) {
  const revision = useStudies((state) => state.revisions[id]);
  const { data, error } = useStudy(id, revision);
  if (error) return <Failure error={error} onRetry={loadStudies} />;
  if (!data) return <EmptyState title="Reading the study…" />;
  return <Variants study={data} description={description} revision={revision} />;
}

export function StudyPanel() {
  const description = useCase((state) => state.description);
  const { studies: all, chosenId, isLoaded, error } = useStudies();
  const studies = studiesOfCase(all, description?.case_dir);
  const study = studies.find(({ study_id }) => study_id === chosenId) ?? studies.at(0);
  if (error) return <Failure error={error} onRetry={loadStudies} />;
  if (!isLoaded || !description) return <EmptyState title="Reading the studies…" />;
  if (!study) return <NoStudy />;
  return (
    <div className="column study-panel" key={study.study_id}>
      <StudyBar study={study} studies={studies} />
      <StudyBody id={study.study_id} description={description} />
    </div>
  );
}

export function StudyBadge() {
  const caseDir = useCase((state) => state.description?.case_dir);
  const isRunning = useStudies(({ studies }) =>
    studiesOfCase(studies, caseDir).some(({ state }) => state === 'running'),
  );
  return isRunning && <StatusMark tone="busy" label="Running" />;
}
