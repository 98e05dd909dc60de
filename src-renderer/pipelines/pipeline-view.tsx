import { Copy, Pencil, Play, Settings2, Square } from 'lucide-react';
import { useState } from 'react';
import type { PipelineEntry, RunStatus, RunSummary } from '../../src-main/pipelines/schema';
import { call } from '../client/call';
import { withoutToolAdvice } from '../client/hints';
import { useQuery } from '../client/use-query';
import { Button, IconButton } from '../shell/controls/button';
import { EmptyState, Notice } from '../shell/controls/feedback';
import { attempt } from '../stores/toasts';
import { editPipeline, startPipeline } from './actions';
import { CopyDialog, RunOptionsDialog } from './forms';
import { Graph } from './graph';
import { StageDetails } from './stage-details';
import { sourceOf, STATUS_TONES, usePipelines } from './store';

/** The stage that most wants a look. */
function mostTelling({ stages }: RunStatus) {
  return (
    stages.find(({ status }) => status === 'failed') ??
    stages.find(({ status }) => status === 'running') ??
    stages.findLast(({ output }) => output?.rows) ??
    stages[stages.length - 1]
  );
}

function RunView({ id }: { id: string }) {
  const revision = usePipelines((state) => state.runsRevision);
  const chosen = usePipelines((state) => state.stage);
  const { data: run, error } = useQuery('get_pipeline_run', { run_id: id }, revision);
  if (!run) return <EmptyState title={error?.message ?? 'Loading…'} />;
  const stage = run.stages.find(({ name }) => name === chosen) ?? mostTelling(run);
  const { done, total } = run.progress;
  const titles = {
    running: `Running: ${done} of ${total} stages done.`,
    failed: `Failed at ${mostTelling(run).name}.`,
    succeeded: run.summary,
    cancelled: run.summary,
  };
  return (
    <>
      <Notice tone={STATUS_TONES[run.status]} title={titles[run.status]} hint={`Run ${run.id}`}>
        {run.status === 'running' && (
          <Button
            icon={Square}
            onPress={() => attempt(call('cancel_pipeline_run', { run_id: id }))}
          >
            Cancel the run
          </Button>
        )}
      </Notice>
      <Graph stages={run.stages} chosen={stage.name} />
      <StageDetails runId={run.id} stage={stage} />
    </>
  );
}

export function PipelineView({ entry, run }: { entry: PipelineEntry; run?: RunSummary }) {
  const { name, file, description, stages, error, runs_script } = entry;
  const [form, setForm] = useState<'options' | 'copy'>();
  const closeForm = () => setForm(undefined);
  const isDisabled = !!error || run?.status === 'running';
  const start = () =>
    runs_script ? setForm('options') : attempt(startPipeline({ pipeline: sourceOf(entry) }));
  return (
    <div className="pipeline-view column">
      <header>
        <div className="spacer selectable">
          <h3 title={file ?? undefined}>{name}</h3>
          <p className="soft">{description || file}</p>
        </div>
        {file ? (
          <Button icon={Pencil} onPress={() => attempt(editPipeline(entry))}>
            Edit
          </Button>
        ) : (
          <Button icon={Copy} onPress={() => setForm('copy')}>
            Copy to a folder…
          </Button>
        )}
        <Button variant="primary" icon={Play} isDisabled={isDisabled} onPress={start}>
          Run the pipeline
        </Button>
        <IconButton
          icon={Settings2}
          label="Run with options…"
          isDisabled={isDisabled}
          onPress={() => setForm('options')}
        />
      </header>
      {error && <Notice tone="error" title={error.message} hint={withoutToolAdvice(error.hint)} />}
      {run && <RunView key={run.id} id={run.id} />}
      {!run && !error && (
        <>
          <Graph stages={stages} />
          <EmptyState title="Not run yet" hint="Later runs compute only the stages that changed." />
        </>
      )}
      {form === 'options' && <RunOptionsDialog entry={entry} onClose={closeForm} />}
      {form === 'copy' && <CopyDialog example={name} onClose={closeForm} />}
    </div>
  );
}
