import type { RunStatus } from '../../src-main/pipelines/schema';
import { withoutToolAdvice } from '../client/hints';
import { Button } from '../shell/controls/button';
import { Notice } from '../shell/controls/feedback';
import { formatDuration } from '../shell/format';
import { attempt } from '../stores/toasts';
import { showResults } from './actions';
import { StageFiles } from './stage-files';
import { ChecksTable, ConvergenceTable, RowsTable } from './stage-tables';

type Stage = RunStatus['stages'][number];

function origin({ cached_from, started_at, finished_at }: Stage): string {
  if (cached_from) return `Its inputs are unchanged since run ${cached_from}.`;
  return started_at && finished_at ? `It took ${formatDuration(finished_at - started_at)}.` : '';
}

export function StageDetails({ runId, stage }: { runId: string; stage: Stage }) {
  const { name, status, summary, description, error, output, job_id } = stage;
  const { rows = [], row_count = 0, warnings = [], units, convergence, checks } = output ?? {};
  return (
    <section className="pipeline-stage scroll selectable" tabIndex={0} aria-label={`Stage ${name}`}>
      <header>
        <strong className="truncate spacer">{name}</strong>
        {job_id && !output && (
          <Button onPress={() => attempt(showResults(job_id))}>Show the run</Button>
        )}
        {output && <StageFiles key={`${runId}/${name}`} run_id={runId} stage={name} />}
      </header>
      {description && <p className="soft">{description}</p>}
      {error ? (
        <Notice tone="error" title={error.message} hint={withoutToolAdvice(error.hint)} />
      ) : (
        <p>
          {status === 'pending' ? `Waits for ${stage.needs.join(', ') || 'its turn'}.` : summary}{' '}
          <span className="soft">{origin(stage)}</span>
        </p>
      )}
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning" title="" hint={withoutToolAdvice(warning)} />
      ))}
      {checks && <ChecksTable checks={checks} />}
      {convergence && <ConvergenceTable of={convergence} units={units} />}
      {rows.length > 0 && <RowsTable rows={rows} units={units} />}
      {row_count > rows.length && <p className="soft">results.csv has all {row_count} variants.</p>}
    </section>
  );
}
