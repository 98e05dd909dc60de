import { FolderOpen } from 'lucide-react';
import { useState } from 'react';
import type { PipelineEntry, RunSummary } from '../../src-main/pipelines/schema';
import { useQuery } from '../client/use-query';
import { IconButton } from '../shell/controls/button';
import { EmptyState, StatusMark } from '../shell/controls/feedback';
import { Modal } from '../shell/dialogs/modal';
import { formatMoment } from '../shell/format';
import { closeDialog } from '../stores/layout';
import { FolderDialog } from './forms';
import { PipelineView } from './pipeline-view';
import { choosePipeline, sourceOf, STATUS_TONES, usePipelines } from './store';
import './pipelines.css';

const LISTED_RUNS = 200;

function PipelineList({ entries, chosen }: { entries: PipelineEntry[]; chosen: PipelineEntry }) {
  return (
    <div role="group" aria-label="Pipeline files" className="scroll">
      {entries.map((entry) => (
        <button
          key={sourceOf(entry)}
          className="row-button"
          title={entry.file ?? undefined}
          aria-pressed={entry === chosen}
          onClick={() => choosePipeline(sourceOf(entry))}
        >
          <span className="truncate spacer">{entry.name}</span>
          {entry.error && <StatusMark tone="error" label="Cannot run" />}
          {!entry.file && <span className="soft">example</span>}
        </button>
      ))}
    </div>
  );
}

function RunList({ runs, chosen }: { runs: RunSummary[]; chosen?: RunSummary }) {
  return (
    <div role="group" aria-label="Pipeline runs" className="scroll fill">
      {runs.map((run) => (
        <button
          key={run.id}
          className="row-button"
          title={run.summary}
          aria-pressed={run === chosen}
          onClick={() => usePipelines.setState({ runId: run.id })}
        >
          <StatusMark tone={STATUS_TONES[run.status]} label={run.status} />
          <span className="spacer numeric">{formatMoment(run.created_at)}</span>
          {run.actor.kind === 'agent' && <span className="soft truncate">{run.actor.name}</span>}
        </button>
      ))}
    </div>
  );
}

export function PipelinesDialog() {
  const { source, runId, runsRevision, listRevision } = usePipelines();
  const [directory, setDirectory] = useState<string>();
  const [isBrowsing, setBrowsing] = useState(false);
  const { data, error } = useQuery('list_pipelines', { directory }, listRevision);
  const all = useQuery('list_pipeline_runs', { limit: LISTED_RUNS }, runsRevision).data?.runs;
  const entries = data?.pipelines ?? [];
  const entry = entries.find((one) => sourceOf(one) === source) ?? entries.at(0);
  const runs = (all ?? []).filter((run) => entry && (run.file ?? run.pipeline) === sourceOf(entry));
  const run = runs.find(({ id }) => id === runId) ?? runs.at(0);
  return (
    <Modal title="Pipelines" width={1240} onClose={closeDialog}>
      {entry ? (
        <div className="pipelines">
          <nav className="column">
            <h3 className="section-title">
              <span className="spacer">Files and examples</span>
              <IconButton
                icon={FolderOpen}
                label="Look in another folder…"
                onPress={() => setBrowsing(true)}
              />
            </h3>
            <PipelineList entries={entries} chosen={entry} />
            {runs.length > 0 && <h3 className="section-title">Runs</h3>}
            <RunList runs={runs} chosen={run} />
          </nav>
          <PipelineView entry={entry} run={run} />
        </div>
      ) : (
        <EmptyState title={error?.message ?? 'Loading…'} />
      )}
      {isBrowsing && <FolderDialog onChoose={setDirectory} onClose={() => setBrowsing(false)} />}
    </Modal>
  );
}
